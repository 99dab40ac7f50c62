#pragma once

#include <tactus/core/math.h>

#include <array>
#include <cstdint>
#include <cstring>

#include "core/internal/compiler/vectors.h"

// Vectors, quaternions and matrices of several bodies at once, one to a lane. A source file that defines
// TACTUS_EIGHT_LANES, and enables AVX2, gets eight lanes; any other gets four. Every operation is one that IEEE 754
// rounds exactly and no lane affects another, so both widths give the same bits.
#ifdef TACTUS_EIGHT_LANES
#define TACTUS_LANES eight_lanes
#else
#define TACTUS_LANES four_lanes
#endif

namespace tactus::sim::TACTUS_LANES {

#ifdef TACTUS_EIGHT_LANES
inline constexpr std::uint32_t width = 8;
#else
inline constexpr std::uint32_t width = 4;
#endif

using Floats = TACTUS_VECTOR(float, width);
/// What a comparison gives.
using Mask = TACTUS_VECTOR(std::int32_t, width);
using Slots = std::array<std::uint32_t, width>;

/// Four floats from each lane's own memory.
struct Quats {
  Floats x{}, y{}, z{}, w{};
};

#ifdef TACTUS_EIGHT_LANES
inline Floats every(float value) { return _mm256_set1_ps(value); }
inline Floats max(Floats a, Floats b) { return _mm256_max_ps(a, b); }
inline Floats min(Floats a, Floats b) { return _mm256_min_ps(a, b); }
inline Floats sqrt(Floats value) { return _mm256_sqrt_ps(value); }
inline bool any(Mask mask) { return _mm256_movemask_ps(reinterpret_cast<Floats>(mask)) != 0; }
inline Floats low_pairs(Floats a, Floats b) { return _mm256_unpacklo_ps(a, b); }
inline Floats high_pairs(Floats a, Floats b) { return _mm256_unpackhi_ps(a, b); }
inline Floats low_halves(Floats a, Floats b) { return _mm256_shuffle_ps(a, b, 0x44); }
inline Floats high_halves(Floats a, Floats b) { return _mm256_shuffle_ps(a, b, 0xee); }
template <class At>
Floats read_row(const At& at, std::uint32_t row) {
  return _mm256_loadu2_m128(reinterpret_cast<const float*>(at(row + 4)), reinterpret_cast<const float*>(at(row)));
}
template <class At>
void write_row(const At& at, std::uint32_t row, Floats values) {
  _mm256_storeu2_m128(reinterpret_cast<float*>(at(row + 4)), reinterpret_cast<float*>(at(row)), values);
}
template <class Get>
Floats each(const Get& get) {
  return Floats{get(0U), get(1U), get(2U), get(3U), get(4U), get(5U), get(6U), get(7U)};
}
#else
inline Floats every(float value) { return Floats{value, value, value, value}; }
inline Floats max(Floats a, Floats b) { return lane_max(a, b); }
inline Floats min(Floats a, Floats b) { return lane_min(a, b); }
inline Floats sqrt(Floats value) { return root(value); }
inline bool any(Mask mask) { return lane_bits(mask) != 0; }
inline Floats low_pairs(Floats a, Floats b) { return shuffled<0, 4, 1, 5>(a, b); }
inline Floats high_pairs(Floats a, Floats b) { return shuffled<2, 6, 3, 7>(a, b); }
inline Floats low_halves(Floats a, Floats b) { return shuffled<0, 1, 4, 5>(a, b); }
inline Floats high_halves(Floats a, Floats b) { return shuffled<2, 3, 6, 7>(a, b); }
template <class At>
Floats read_row(const At& at, std::uint32_t row) {
  Floats values;
  std::memcpy(&values, static_cast<const void*>(at(row)), sizeof(values));
  return values;
}
template <class At>
void write_row(const At& at, std::uint32_t row, Floats values) {
  std::memcpy(static_cast<void*>(at(row)), &values, sizeof(values));
}
/// The float that `get(lane)` gives for each lane.
template <class Get>
Floats each(const Get& get) {
  return Floats{get(0U), get(1U), get(2U), get(3U)};
}
#endif

inline Floats abs(Floats value) { return reinterpret_cast<Floats>(reinterpret_cast<Mask>(value) & 0x7fffffff); }
inline Floats clamp(Floats value, Floats low, Floats high) { return min(max(value, low), high); }
inline Floats positive(Floats value) { return max(value, Floats{}); }
/// 1 / `value`, or zero where that is not positive.
inline Floats inverse(Floats value) { return value > 1e-30f ? 1 / max(value, every(1e-30f)) : Floats{}; }
/// To the nearest whole number, below 2²².
inline Floats rounded(Floats value) { return (value + 12582912.0f) - 12582912.0f; }

struct Vecs {
  Floats x{}, y{}, z{};

  [[nodiscard]] Floats operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
  /// With no negative zero, which would show whether other lanes had caused zeros to be added.
  [[nodiscard]] Vec3 lane(std::uint32_t i) const { return {x[i] + 0.0f, y[i] + 0.0f, z[i] + 0.0f}; }
};

inline Vecs every(Vec3 v) { return {every(v.x), every(v.y), every(v.z)}; }
inline Vecs operator+(const Vecs& a, const Vecs& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vecs operator-(const Vecs& a, const Vecs& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vecs operator*(const Vecs& a, const Vecs& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Vecs operator*(const Vecs& a, Floats b) { return {a.x * b, a.y * b, a.z * b}; }
inline Vecs operator*(const Vecs& a, float b) { return a * every(b); }
inline void operator+=(Vecs& a, const Vecs& b) { a = a + b; }
inline void operator-=(Vecs& a, const Vecs& b) { a = a - b; }
inline Floats dot(const Vecs& a, const Vecs& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Floats length(const Vecs& v) { return sqrt(dot(v, v)); }
inline Vecs cross(const Vecs& a, const Vecs& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline Vecs select(Mask mask, const Vecs& a, const Vecs& b) {
  return {mask ? a.x : b.x, mask ? a.y : b.y, mask ? a.z : b.z};
}

/// By column.
struct Mats {
  Vecs x, y, z;

  [[nodiscard]] const Vecs& operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
};

inline Vecs operator*(const Mats& m, const Vecs& v) { return m.x * v.x + m.y * v.y + m.z * v.z; }
/// The transpose of `m` times `v`.
inline Vecs into(const Mats& m, const Vecs& v) { return {dot(m.x, v), dot(m.y, v), dot(m.z, v)}; }

inline Vecs xyz(const Quats& q) { return {q.x, q.y, q.z}; }
inline Quats with_w(const Vecs& v, Floats w = Floats{}) { return {v.x, v.y, v.z, w}; }
inline Quats conjugate(const Quats& q) { return {-q.x, -q.y, -q.z, q.w}; }
inline Quats scaled(const Quats& q, Floats by) { return with_w(xyz(q) * by, q.w * by); }
inline Quats normalized(const Quats& q) { return scaled(q, 1 / sqrt(dot(xyz(q), xyz(q)) + q.w * q.w)); }
inline Quats operator*(const Quats& p, const Quats& q) {
  return with_w(xyz(q) * p.w + xyz(p) * q.w + cross(xyz(p), xyz(q)), p.w * q.w - dot(xyz(p), xyz(q)));
}
inline Vecs operator*(const Quats& q, const Vecs& v) {
  const Vecs twice = cross(xyz(q), v + v);
  return v + twice * q.w + cross(xyz(q), twice);
}
inline Mats matrix_of(const Quats& q) {
  const Vecs d = xyz(q) + xyz(q);
  const Floats xx = d.x * q.x, yy = d.y * q.y, zz = d.z * q.z, xy = d.x * q.y, xz = d.x * q.z, yz = d.y * q.z;
  const Vecs w = d * q.w;
  return {
      {1 - (yy + zz), xy + w.z, xz - w.y}, {xy - w.z, 1 - (xx + zz), yz + w.x}, {xz + w.y, yz - w.x, 1 - (xx + yy)}};
}

inline Quats transposed(Floats a, Floats b, Floats c, Floats d) {
  const Floats low_ab = low_pairs(a, b), low_cd = low_pairs(c, d), high_ab = high_pairs(a, b),
               high_cd = high_pairs(c, d);
  return {low_halves(low_ab, low_cd), high_halves(low_ab, low_cd), low_halves(high_ab, high_cd),
          high_halves(high_ab, high_cd)};
}

/// The sixteen bytes at `at(lane)`, for each lane. So a Vec3 must have another member after it.
template <class At>
Quats gather(const At& at) {
  return transposed(read_row(at, 0), read_row(at, 1), read_row(at, 2), read_row(at, 3));
}
template <class At>
Vecs gather_vec(const At& at) {
  return xyz(gather(at));
}
/// From a Quat at `at(lane)`, however GLM has been told to lay it out.
template <class At>
Quats gather_quat(const At& at) {
  const Quats raw = gather(at);
  return offsetof(Quat, w) == 0 ? Quats{raw.y, raw.z, raw.w, raw.x} : raw;
}

template <class At>
void scatter(const Quats& values, const At& at) {
  const Quats rows = transposed(values.x, values.y, values.z, values.w);
  write_row(at, 0, rows.x);
  write_row(at, 1, rows.y);
  write_row(at, 2, rows.z);
  write_row(at, 3, rows.w);
}

struct SineCosine {
  Floats sine, cosine;
};

/// Taylor series of a quarter of the angle, doubled twice. Good to about 4e-7.
inline SineCosine sine_cosine(Floats angle) {
  const Floats x = (angle - rounded(angle * (0.5f / pi)) * (2 * pi)) * 0.25f;
  const Floats s = x * x;
  SineCosine result{x * (1 - s * (1.0f / 6 - s * (1.0f / 120 - s * (1.0f / 5040 - s * (1.0f / 362880))))),
                    1 - s * (0.5f - s * (1.0f / 24 - s * (1.0f / 720 - s * (1.0f / 40320))))};
  for (int i = 0; i < 2; ++i) result = {2 * result.sine * result.cosine, 1 - 2 * result.sine * result.sine};
  return result;
}

/// As std::atan2, to about 2e-7. Above tan(π/8) the series measures from the diagonal.
inline Floats angle_of(Floats y, Floats x) {
  const Floats low = min(abs(x), abs(y)), high = max(max(abs(x), abs(y)), every(1e-30f));
  const Mask steep = low > 0.41421356f * high;
  const Floats t = (steep ? low - high : low) / (steep ? low + high : high);
  const Floats s = t * t;
  const Floats tail = 1.0f / 9 - s * (1.0f / 11 - s * (1.0f / 13 - s * (1.0f / 15)));
  Floats angle = t * (1 - s * (1.0f / 3 - s * (1.0f / 5 - s * (1.0f / 7 - s * tail))));
  angle = steep ? angle + pi / 4 : angle;
  angle = abs(y) > abs(x) ? pi / 2 - angle : angle;
  angle = x < 0 ? pi - angle : angle;
  return y < 0 ? -angle : angle;
}

}  // namespace tactus::sim::TACTUS_LANES
