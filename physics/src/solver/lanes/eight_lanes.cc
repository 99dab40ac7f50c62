// The solver again, for AVX2. All that it shares with other files is included first, and so is compiled for any
// processor: with a compiler flag instead, the linker could pick this file's copy of an inline function for them too.

#include "physics/src/solver/solver.h"

// g++ does not give implicit constructors the target, and fails on those that it has not inlined.
#if defined(__x86_64__) && !defined(__NO_INLINE__)

#include <immintrin.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>

#include "core/internal/share_out.h"
#include "physics/src/solver/band_order.h"
#include "physics/src/solver/chain_row.h"
#include "physics/src/world/joint_geometry.h"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#define TACTUS_EIGHT_LANES
#include "physics/src/solver/lanes/substep_solver.h"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

#endif

namespace tactus::sim {

std::unique_ptr<Solver> make_eight_lane_solver() {
#ifdef TACTUS_EIGHT_LANES
  if (__builtin_cpu_supports("avx2")) return std::make_unique<eight_lanes::SubstepSolver>();
#endif
  return nullptr;
}

}  // namespace tactus::sim
