#include "scene/src/gltf/clip.h"

#include <tactus/core/elementary.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace tactus {
namespace {

Quat rotation_key(const float* xyzw) { return unit_rotation({xyzw[0], xyzw[1], xyzw[2], xyzw[3]}); }

void write_rotation(Quat rotation, std::span<float> out) {
  std::copy_n(std::array{rotation.x, rotation.y, rotation.z, rotation.w}.begin(), 4, out.begin());
}

/// Sums of keys are made in double precision, where no finite keys overflow, and brought back into range.
float narrowed(double value) { return static_cast<float>(std::clamp(value, -3e38, 3e38)); }

}  // namespace

void Track::sample(float time, std::span<float> out) const {
  const bool cubic = interpolation == Interpolation::cubic;
  const auto value_of = [&](std::size_t key) { return &values[(cubic ? key * 3 + 1 : key) * width]; };
  const auto next = static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
  const float* from = value_of(next == 0 ? 0 : next - 1);

  if (next == 0 || next == times.size() || interpolation == Interpolation::step) {
    std::copy_n(from, width, out.begin());
  } else {
    const float* to = value_of(next);
    const double span = static_cast<double>(times[next]) - times[next - 1];
    const double t = (static_cast<double>(time) - times[next - 1]) / span;
    if (!cubic && property == Property::rotation) {
      return write_rotation(blend_rotations(rotation_key(from), rotation_key(to), static_cast<float>(t)), out);
    }
    const double arrived = cubic ? t * t * (3 - 2 * t) : t;
    for (std::size_t part = 0; part < width; ++part) {
      double value = from[part] + (static_cast<double>(to[part]) - from[part]) * arrived;
      if (cubic) value += span * t * (1 - t) * ((1 - t) * (from + width)[part] - t * (to - width)[part]);
      out[part] = narrowed(value);
    }
  }
  if (property == Property::rotation) write_rotation(rotation_key(out.data()), out);
}

bool Clip::moves(const Track& like) const {
  const auto before = [](const Track& a, const Track& b) {
    return std::tie(a.node, a.property) < std::tie(b.node, b.property);
  };
  return std::binary_search(tracks.begin(), tracks.end(), like, before);
}

bool Clip::overlaps(const Clip& other) const {
  return std::any_of(tracks.begin(), tracks.end(), [&](const Track& track) { return other.moves(track); });
}

Quat blend_rotations(Quat from, Quat to, float fraction) { return glm::normalize(tactus::slerp(from, to, fraction)); }

Quat unit_rotation(Vec4 xyzw) {
  const glm::dvec4 wide(xyzw);
  const double length = glm::length(wide);
  if (length == 0) return no_rotation;
  const Vec4 unit(wide / length);
  return {unit.w, unit.x, unit.y, unit.z};
}

}  // namespace tactus
