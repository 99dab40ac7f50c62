// The solver again, for AVX2. All that it shares with other files is included first, and so is compiled for any
// processor: with a compiler flag instead, the linker could pick this file's copy of an inline function for them too.

#include "core/internal/compiler/avx2.h"
#include "physics/src/solver/solver.h"

#ifdef TACTUS_BEGIN_AVX2

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>

#include "core/internal/compiler/vectors.h"
#include "core/internal/share_out.h"
#include "physics/src/solver/band_order.h"
#include "physics/src/solver/chain_row.h"
#include "physics/src/world/joint_geometry.h"

TACTUS_BEGIN_AVX2
#define TACTUS_EIGHT_LANES
#include "physics/src/solver/lanes/substep_solver.h"
TACTUS_END_AVX2

#endif

namespace tactus::sim {

std::unique_ptr<Solver> make_eight_lane_solver() {
#ifdef TACTUS_EIGHT_LANES
  if (processor_has_avx2()) return std::make_unique<eight_lanes::SubstepSolver>();
#endif
  return nullptr;
}

}  // namespace tactus::sim
