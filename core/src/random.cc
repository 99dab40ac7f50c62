#include <tactus/core/random.h>
#include <tactus/core/state.h>

#include <bit>
#include <cmath>

#include "core/internal/checks.h"

namespace tactus {

Random::Random(std::uint64_t seed) {
  // SplitMix64 spreads the seed, so that neighbouring seeds share nothing.
  for (std::uint64_t& word : words_) {
    word = seed += 0x9E3779B97F4A7C15;
    word = (word ^ (word >> 30U)) * 0xBF58476D1CE4E5B9;
    word = (word ^ (word >> 27U)) * 0x94D049BB133111EB;
    word ^= word >> 31U;
  }
}

std::uint64_t Random::bits() {
  const auto [a, b, c, d] = words_;
  words_ = {a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17U), std::rotl(b ^ d, 45)};
  return std::rotl(b * 5, 7) * 9;
}

float Random::uniform() { return static_cast<float>(bits() >> 40U) * 0x1p-24f; }

float Random::range(float low, float high) {
  require_not_negative("Random::range: high - low", high - low);
  const float value = low + (high - low) * uniform();
  return value < high ? value : low;  // The sum can round up to `high`.
}

int Random::integer(int low, int high) {
  if (low > high) fail("Random::integer: low (", low, ") is above high (", high, ")");
  const auto span = static_cast<std::uint64_t>(std::int64_t{high} - low) + 1;
  const std::uint64_t uneven = (0 - span) % span;
  std::uint64_t draw = bits();
  while (draw < uneven) draw = bits();
  return static_cast<int>(low + static_cast<std::int64_t>(draw % span));
}

bool Random::chance(float probability) { return uniform() < probability; }

Vec3 Random::in_box(Vec3 low, Vec3 high) {
  require_not_negative("Random::in_box: high - low", high - low);
  Vec3 point;
  for (int axis = 0; axis < 3; ++axis) point[axis] = range(low[axis], high[axis]);
  return point;
}

Vec3 Random::in_sphere(float radius) {
  require_not_negative("Random::in_sphere: radius", radius);
  for (;;) {
    const Vec3 point = in_box(Vec3(-1), Vec3(1));
    if (glm::dot(point, point) <= 1) return point * radius;
  }
}

Vec3 Random::direction() {
  for (;;) {
    const Vec3 point = in_sphere();
    if (glm::dot(point, point) > 1e-4f) return glm::normalize(point);
  }
}

Quat Random::rotation() {
  for (;;) {
    const Vec3 vector = in_box(Vec3(-1), Vec3(1));
    const Quat turn(range(-1, 1), vector);
    const float squared = glm::dot(turn, turn);
    if (squared <= 1 && squared > 1e-4f) return turn / std::sqrt(squared);
  }
}

void Random::state(State& state) {
  state("words", words_);
  // From there it would give zeros for ever, and the functions that draw until they like the result would not return.
  if (words_ == decltype(words_){}) fail("the saved state of a random source is all zeros");
}

}  // namespace tactus
