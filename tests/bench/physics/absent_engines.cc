#include "tests/bench/physics/engine.h"
#include "tests/bench/physics/vehicles.h"

namespace tactus::bench {

#ifndef TACTUS_BENCH_JOLT
std::unique_ptr<PhysicsEngine> make_jolt(const PhysicsScene& /*scene*/, const EngineOptions& /*options*/) {
  return nullptr;
}
std::unique_ptr<Workload> make_jolt_fleet(const Fleet& /*fleet*/) { return nullptr; }
#endif

#ifndef TACTUS_BENCH_BOX3D
std::unique_ptr<PhysicsEngine> make_box3d(const PhysicsScene& /*scene*/, const EngineOptions& /*options*/) {
  return nullptr;
}
#endif

}  // namespace tactus::bench
