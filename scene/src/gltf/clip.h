#pragma once

#include <tactus/core/math.h>
#include <tactus/core/state_io.h>

#include <cstdint>
#include <span>
#include <vector>

namespace tactus {

/// A position in a model's list of nodes.
using NodeIndex = std::uint32_t;
inline constexpr NodeIndex no_node = UINT32_MAX;

inline constexpr float longest_clip_seconds = 1e9f;

/// The keys of one property of one node. Saves hold the numbers of its enums.
struct Track {
  enum class Property : std::uint8_t { translation, rotation, scale, weights };
  enum class Interpolation : std::uint8_t { step, linear, cubic };

  /// Writes the `width` numbers of the value at `time`. A rotation is x, y, z and w, at unit length.
  void sample(float time, std::span<float> out) const;

  NodeIndex node = no_node;
  Property property = Property::translation;
  Interpolation interpolation = Interpolation::linear;
  std::size_t width = 0;
  std::vector<float> times;   // Seconds; at least one, and never falling.
  std::vector<float> values;  // A cubic key is its in-tangent, value and out-tangent.
};

/// One animation.
struct Clip {
  /// Whether it has a track for the same property of the same node.
  [[nodiscard]] bool moves(const Track& like) const;
  /// Whether the two move the same property of the same node.
  [[nodiscard]] bool overlaps(const Clip& other) const;

  std::vector<Track> tracks;  // By node, then property.
  float seconds = 0;
};

/// The rotation `fraction` of the short way from `from` to `to`, at even speed.
Quat blend_rotations(Quat from, Quat to, float fraction);

/// A unit rotation from x, y, z and w. Files round them, and some write zeros for no rotation.
Quat unit_rotation(Vec4 xyzw);

}  // namespace tactus
