#include "physics/src/solver/lanes/substep_solver.h"

namespace tactus::sim {

std::unique_ptr<Solver> make_four_lane_solver() { return std::make_unique<four_lanes::SubstepSolver>(); }

}  // namespace tactus::sim
