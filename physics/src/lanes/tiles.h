#pragma once

#include "core/internal/wide.h"
#include "physics/src/lanes/vectors.h"

// Matrices of three by three doubles, a column to a vector. As in vectors.h, both widths give the same bits.
namespace tactus::sim::TACTUS_LANES {

#if defined(TACTUS_EIGHT_LANES)
/// Three doubles.
using Column = TACTUS_VECTOR(double, 4);

inline Column column_of(Wide values) { return _mm256_cvtps_pd(values); }
#elif defined(__wasm_simd128__)
// It becomes two vectors of two. g++ would pass such a type through memory.
using Column = TACTUS_VECTOR(double, 4);

inline Column column_of(Wide values) { return Column{values[0], values[1], values[2], values[3]}; }
#else
using Column = glm::dvec3;

inline Column column_of(Wide values) { return unpacked(values); }
#endif

struct alignas(32) Tile {
  Column x{}, y{}, z{};
};

inline Tile operator+(const Tile& a, const Tile& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Tile operator-(const Tile& a, const Tile& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }

/// `tile` times the diagonal matrix of `factors`.
inline Tile scaled(const Tile& tile, const glm::dvec3& factors) {
  return {tile.x * factors.x, tile.y * factors.y, tile.z * factors.z};
}

/// `a` times the transpose of `b`.
inline Tile outer(const Tile& a, const Tile& b) {
  const auto column = [&](int i) { return a.x * b.x[i] + a.y * b.y[i] + a.z * b.z[i]; };
  return {column(0), column(1), column(2)};
}

inline glm::dvec3 operator*(const Tile& tile, const glm::dvec3& v) {
  const Column sum = tile.x * v.x + tile.y * v.y + tile.z * v.z;
  return {sum[0], sum[1], sum[2]};
}

/// The transpose of `tile` times `v`.
inline glm::dvec3 into(const Tile& tile, const glm::dvec3& v) {
  const auto along = [&](const Column& column) { return column[2] * v.z + column[1] * v.y + column[0] * v.x; };
  return {along(tile.x), along(tile.y), along(tile.z)};
}

inline Tile tile_of_rows(Wide a, Wide b, Wide c) {
  const Wide low = shuffled<0, 4, 1, 5>(a, b), high = shuffled<2, 6, 3, 7>(a, b);
  return {column_of(shuffled<0, 1, 4, 7>(low, c)), column_of(shuffled<2, 3, 5, 7>(low, c)),
          column_of(shuffled<0, 1, 6, 7>(high, c))};
}

}  // namespace tactus::sim::TACTUS_LANES
