#pragma once

#include <tactus/core/math.h>

#include <cstdint>
#include "core/internal/compiler/vectors.h"

// Four floats at once. Every operation here is one that IEEE 754 rounds
// exactly, so each lane gets the bits that scalar code would, on any CPU.
namespace tactus {

inline constexpr std::uint32_t lanes = 4;

inline Wide all(float value) { return Wide{value, value, value, value}; }
inline Wide larger(Wide a, Wide b) { return a > b ? a : b; }
inline Wide smaller(Wide a, Wide b) { return a < b ? a : b; }

/// One vector in the first three lanes, and zero in the last.
inline Wide packed(Vec3 v) { return Wide{v.x, v.y, v.z, 0}; }
inline Vec3 unpacked(Wide v) { return {v[0], v[1], v[2]}; }
inline float sum_of_three(Wide v) { return v[0] + v[1] + v[2]; }

/// Four vectors.
struct WideVec {
  Wide x{}, y{}, z{};

  [[nodiscard]] Vec3 lane(std::uint32_t i) const { return {x[i], y[i], z[i]}; }
};

inline WideVec operator+(const WideVec& a, const WideVec& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline WideVec operator-(const WideVec& a, const WideVec& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline WideVec operator*(const WideVec& a, const WideVec& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline WideVec operator*(const WideVec& a, Wide b) { return {a.x * b, a.y * b, a.z * b}; }
inline Wide dot(const WideVec& a, const WideVec& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline WideVec cross(const WideVec& a, const WideVec& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Four matrices, by column.
struct WideMat {
  WideVec x, y, z;
};

inline WideVec operator*(const WideMat& m, const WideVec& v) { return m.x * v.x + m.y * v.y + m.z * v.z; }
inline WideVec into(const WideMat& m, const WideVec& v) { return {dot(m.x, v), dot(m.y, v), dot(m.z, v)}; }

/// Four packed vectors as one WideVec.
inline WideVec transposed(Wide a, Wide b, Wide c, Wide d) {
  const Wide low_ab = shuffled<0, 4, 1, 5>(a, b);
  const Wide low_cd = shuffled<0, 4, 1, 5>(c, d);
  const Wide high_ab = shuffled<2, 6, 3, 7>(a, b);
  const Wide high_cd = shuffled<2, 6, 3, 7>(c, d);
  return {shuffled<0, 1, 4, 5>(low_ab, low_cd), shuffled<2, 3, 6, 7>(low_ab, low_cd),
          shuffled<0, 1, 4, 5>(high_ab, high_cd)};
}

inline Wide combine_lanes(float a, float b, float c, float d) { return Wide{a, b, c, d}; }
inline WideVec combine_lanes(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  return {Wide{a.x, b.x, c.x, d.x}, Wide{a.y, b.y, c.y, d.y}, Wide{a.z, b.z, c.z, d.z}};
}
inline WideMat combine_lanes(const Mat3& a, const Mat3& b, const Mat3& c, const Mat3& d) {
  return {combine_lanes(a[0], b[0], c[0], d[0]), combine_lanes(a[1], b[1], c[1], d[1]),
          combine_lanes(a[2], b[2], c[2], d[2])};
}

/// `get(lane)` of each lane: a float, a Vec3 or a Mat3.
template <class Get>
auto each_lane(const Get& get) {
  return combine_lanes(get(0U), get(1U), get(2U), get(3U));
}

}  // namespace tactus
