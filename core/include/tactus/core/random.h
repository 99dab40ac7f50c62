#pragma once

#include <tactus/core/math.h>
#include <tactus/core/transform.h>

#include <array>
#include <cstdint>
#include <iterator>
#include <utility>

namespace tactus {

class State;

/// A seeded random source (xoshiro256**) that gives the same values with every compiler and standard library.
/// Draw vectors with one call: compilers evaluate `Vec3(r(), r(), r())` in different orders.
class Random {
 public:
  /// Equal seeds give equal sequences.
  explicit Random(std::uint64_t seed = 0);

  /// 64 random bits.
  std::uint64_t bits();
  /// In [0, 1).
  float uniform();
  /// In [low, high).
  float range(float low, float high);
  /// In [low, high], both included, without bias.
  int integer(int low, int high);
  /// True with the given probability.
  bool chance(float probability);
  /// A point in the box between two corners.
  Vec3 in_box(Vec3 low, Vec3 high);
  /// A point in a ball about the origin.
  Vec3 in_sphere(float radius = 1);
  /// A unit vector, every direction as likely.
  Vec3 direction();
  /// A rotation, every one as likely.
  Quat rotation();

  /// Puts a random-access container in a random order.
  template <class Container>
  void shuffle(Container& items) {
    for (int i = static_cast<int>(std::size(items)) - 1; i > 0; --i) std::swap(items[i], items[integer(0, i)]);
  }

  /// Names its state, so that an app can keep sources of its own.
  void state(State& state);

 private:
  std::array<std::uint64_t, 4> words_{};
};

}  // namespace tactus
