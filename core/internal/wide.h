#pragma once

#include <tactus/core/math.h>

#include <cstdint>

// Four floats at once, through the compiler's vector extensions. Every operation here is one that IEEE 754 rounds
// exactly, so each lane gets the bits that scalar code would, on any CPU.
namespace tactus {

using Wide = float __attribute__((vector_size(16)));
inline constexpr std::uint32_t lanes = 4;

inline Wide all(float value) { return Wide{value, value, value, value}; }
inline Wide larger(Wide a, Wide b) { return a > b ? a : b; }
inline Wide smaller(Wide a, Wide b) { return a < b ? a : b; }
/// 1 / `value`, or zero where that is not positive.
inline Wide reciprocal(Wide value) { return value > 1e-20f ? 1 / larger(value, all(1e-20f)) : Wide{}; }

inline Wide root(Wide value) {
#ifdef __SSE__
  return __builtin_ia32_sqrtps(value);
#else
  return Wide{std::sqrt(value[0]), std::sqrt(value[1]), std::sqrt(value[2]), std::sqrt(value[3])};
#endif
}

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
  const Wide low_ab = __builtin_shufflevector(a, b, 0, 4, 1, 5);
  const Wide low_cd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
  const Wide high_ab = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  const Wide high_cd = __builtin_shufflevector(c, d, 2, 6, 3, 7);
  return {__builtin_shufflevector(low_ab, low_cd, 0, 1, 4, 5), __builtin_shufflevector(low_ab, low_cd, 2, 3, 6, 7),
          __builtin_shufflevector(high_ab, high_cd, 0, 1, 4, 5)};
}

/// The reverse. It writes `a` last, so that it wins where they are the same place.
inline void transpose_into(const WideVec& v, Wide& a, Wide& b, Wide& c, Wide& d) {
  const Wide low_xy = __builtin_shufflevector(v.x, v.y, 0, 4, 1, 5);
  const Wide high_xy = __builtin_shufflevector(v.x, v.y, 2, 6, 3, 7);
  const Wide low_z = __builtin_shufflevector(v.z, Wide{}, 0, 4, 1, 5);
  const Wide high_z = __builtin_shufflevector(v.z, Wide{}, 2, 6, 3, 7);
  d = __builtin_shufflevector(high_xy, high_z, 2, 3, 6, 7);
  c = __builtin_shufflevector(high_xy, high_z, 0, 1, 4, 5);
  b = __builtin_shufflevector(low_xy, low_z, 2, 3, 6, 7);
  a = __builtin_shufflevector(low_xy, low_z, 0, 1, 4, 5);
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
