#include "tests/bench/physics/engine.h"

namespace tactus::bench {

#ifndef TACTUS_BENCH_JOLT
std::unique_ptr<PhysicsEngine> make_jolt(const PhysicsScene& /*scene*/, const EngineOptions& /*options*/) {
  return nullptr;
}
#endif

#ifndef TACTUS_BENCH_BOX3D
std::unique_ptr<PhysicsEngine> make_box3d(const PhysicsScene& /*scene*/, const EngineOptions& /*options*/) {
  return nullptr;
}
#endif

}  // namespace tactus::bench
