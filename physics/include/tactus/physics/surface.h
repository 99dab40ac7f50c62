#pragma once

#include <tactus/core/error.h>
#include <tactus/core/math.h>

#include <cstdint>
#include <initializer_list>
#include <type_traits>

namespace tactus {

/// How the values of two touching surfaces become one. If their rules differ, the one listed first wins.
enum class Combine : std::uint8_t {
  average,   ///< Halfway between the two.
  minimum,   ///< The smaller.
  maximum,   ///< The larger.
  multiply,  ///< The product.
  /// Yields to any other rule. Sliding friction takes the geometric mean, so ice is slippery under everything;
  /// the other values take the larger, so a rubber ball bounces on everything.
  automatic,
};

/// How a collider grips and bounces.
struct Surface {
  float friction = 0.5f;        ///< Sliding: the most tangential force per unit of normal force.
  float rolling_friction = 0;   ///< The most torque against rolling per unit of normal force, in metres.
  float spinning_friction = 0;  ///< The most torque about the normal per unit of normal force, in metres.
  float restitution = 0;        ///< Speed of parting over speed of approach, from 0 to 1.
  Combine friction_combine = Combine::automatic;     ///< The rule for the three frictions.
  Combine restitution_combine = Combine::automatic;  ///< The rule for restitution.
  /// Makes it a conveyor: it drags what touches it as if it slid along at this velocity; m/s, in the body's axes.
  Vec3 velocity{0};
  /// Unless zero, makes it a one-way platform: solid only to what comes from the side that this points to, such as
  /// `{0, 1, 0}`, in the body's axes.
  Vec3 one_way{0};

  /// Exact equality.
  friend bool operator==(const Surface&, const Surface&) = default;
};

/// What holds where `a` touches `b`. The order of the two does not matter. It is no conveyor, and not one-way.
Surface combined(const Surface& a, const Surface& b);

/// A set of up to 64 collision layers. Make one from enumerators of your own, numbered from 0:
///
///     enum class Layer { world, player, debris };
///     Filter debris{.layers = Layer::debris, .collides_with = ~Layers{Layer::player, Layer::debris}};
class Layers {
 public:
  /// How many layers there are.
  static constexpr int capacity = 64;

  /// No layer.
  constexpr Layers() = default;

  /// The layer of one enumerator.
  template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
  constexpr Layers(Enum layer) : Layers(numbered(static_cast<std::int64_t>(layer))) {}

  /// The layers of several enumerators.
  template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
  constexpr Layers(std::initializer_list<Enum> layers) {
    for (const Enum layer : layers) bits_ |= Layers(layer).bits_;
  }

  /// Every layer.
  static constexpr Layers all() { return ~Layers(); }
  /// No layer.
  static constexpr Layers none() { return {}; }
  /// The layer with this number. Throws unless it is from 0 to 63.
  static constexpr Layers numbered(std::int64_t number) {
    if (number < 0 || number >= capacity) fail("a collision layer must be from 0 to 63, not ", number);
    return from_bits(std::uint64_t{1} << number);
  }
  /// The layers whose bits are set.
  static constexpr Layers from_bits(std::uint64_t bits) {
    Layers layers;
    layers.bits_ = bits;
    return layers;
  }

  /// One bit a layer.
  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  /// Whether the two sets share a layer.
  [[nodiscard]] constexpr bool intersects(Layers other) const { return (bits_ & other.bits_) != 0; }

  /// Names its value to a State.
  template <class Visitor>
  void state(Visitor& state) {
    state("bits", bits_);
  }

  /// The layers in either.
  friend constexpr Layers operator|(Layers a, Layers b) { return from_bits(a.bits_ | b.bits_); }
  /// The layers in both.
  friend constexpr Layers operator&(Layers a, Layers b) { return from_bits(a.bits_ & b.bits_); }
  /// All the other layers.
  friend constexpr Layers operator~(Layers a) { return from_bits(~a.bits_); }
  /// Whether they are the same set.
  friend constexpr bool operator==(Layers, Layers) = default;

 private:
  std::uint64_t bits_ = 0;
};

/// What a collider is, and what it collides with. Two collide only if each names a layer of the other.
struct Filter {
  Layers layers = Layers::numbered(0);   ///< The layers that it is on.
  Layers collides_with = Layers::all();  ///< The layers that it collides with.

  /// Whether both sides agree to collide.
  [[nodiscard]] constexpr bool accepts(const Filter& other) const {
    return collides_with.intersects(other.layers) && other.collides_with.intersects(layers);
  }
  /// Equality of both sets.
  friend constexpr bool operator==(const Filter&, const Filter&) = default;
};

}  // namespace tactus
