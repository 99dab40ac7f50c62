#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "core/internal/compiler/hints.h"

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

// The vector types of g++ and clang, and what their operators do not give. Each function has the same bits on every
// processor, for NaN and signed zeros too.

/// A type with arithmetic, comparisons, `?:` and `[]`, lane by lane.
#define TACTUS_VECTOR(type, count) type __attribute__((vector_size(sizeof(type) * (count))))

namespace tactus {

using Wide = TACTUS_VECTOR(float, 4);
/// What comparing two Wides gives: all ones or zero in each lane.
using LaneFlags = TACTUS_VECTOR(std::int32_t, 4);

/// Picks lanes by number: 0 to 3 are of `a`, and 4 to 7 of `b`.
template <int... Lanes>
TACTUS_ALWAYS_INLINE inline Wide shuffled(Wide a, Wide b) {
  return __builtin_shufflevector(a, b, Lanes...);
}

inline Wide to_floats(LaneFlags whole) { return __builtin_convertvector(whole, Wide); }
/// Towards zero. The values must fit.
inline LaneFlags to_whole(Wide values) { return __builtin_convertvector(values, LaneFlags); }

#if defined(__SSE__)
/// `a > b ? a : b`.
inline Wide lane_max(Wide a, Wide b) { return __builtin_ia32_maxps(a, b); }
/// `a < b ? a : b`.
inline Wide lane_min(Wide a, Wide b) { return __builtin_ia32_minps(a, b); }
inline Wide root(Wide value) { return __builtin_ia32_sqrtps(value); }
/// A bit for each lane that is set.
inline unsigned lane_bits(LaneFlags flags) {
  return static_cast<unsigned>(__builtin_ia32_movmskps(std::bit_cast<Wide>(flags)));
}
#elif defined(__wasm_simd128__)
inline Wide lane_max(Wide a, Wide b) { return __builtin_wasm_pmax_f32x4(b, a); }
inline Wide lane_min(Wide a, Wide b) { return __builtin_wasm_pmin_f32x4(b, a); }
inline Wide root(Wide value) { return __builtin_wasm_sqrt_f32x4(value); }
inline unsigned lane_bits(LaneFlags flags) { return wasm_i32x4_bitmask(flags); }
#else
inline Wide lane_max(Wide a, Wide b) { return a > b ? a : b; }
inline Wide lane_min(Wide a, Wide b) { return a < b ? a : b; }
#if defined(__aarch64__)
inline Wide root(Wide value) { return vsqrtq_f32(value); }
#else
inline Wide root(Wide v) { return Wide{std::sqrt(v[0]), std::sqrt(v[1]), std::sqrt(v[2]), std::sqrt(v[3])}; }
#endif
inline unsigned lane_bits(LaneFlags flags) {
  return static_cast<unsigned>((flags[0] & 1) | (flags[1] & 2) | (flags[2] & 4) | (flags[3] & 8));
}
#endif

}  // namespace tactus
