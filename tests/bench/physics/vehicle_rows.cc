#include <tactus/core/elementary.h>

#include "scene/internal/scene_owner.h"
#include "tests/bench/physics/vehicles.h"

namespace tactus::bench {
namespace {

class TactusFleet : public Workload {
 public:
  explicit TactusFleet(const Fleet& fleet) {
    Scene& scene = owner_.scene();
    scene.add({.body = static_body({.shape = mesh_shape(fleet.points, fleet.indices)})});
    VehicleDef def{.max_steer = degrees(30)};
    for (const Vec3 corner : {Vec3(-1, 1, -1), Vec3(1, 1, -1), Vec3(-1, 1, 1), Vec3(1, 1, 1)}) {
      def.wheels.push_back({.position = corner * Fleet::wheel, .steers = corner.z < 0});
    }
    for (int car = 0; car < Fleet::cars; ++car) {
      cars_.push_back(
          scene.add({.position = Fleet::start(car), .mesh = box(Fleet::body), .body = dynamic_body(Fleet::mass)}));
      scene.add_vehicle(cars_.back(), def);
    }
  }

  void run() override {
    owner_.simulation().begin_step();
    for (const NodeId node : cars_) {
      Vehicle car = owner_.scene().vehicle(node);
      car.drive(Fleet::throttle(car.speed()), Fleet::steer);
    }
    owner_.simulation().step_physics();
    owner_.simulation().end_step();
  }

  std::vector<Measure> measure() override {
    float sum = 0;
    for (const NodeId node : cars_) sum += glm::length(owner_.scene().body(node).linear_velocity());
    return Fleet::measures(sum);
  }

 private:
  SceneOwner owner_{{.rate = 120}};
  std::vector<NodeId> cars_;
};

Fleet fleet_on_hills() {
  HeightFieldDef hills{.columns = 151, .rows = 151, .spacing = Vec2(2)};
  for (int z = 0; z < hills.rows; ++z) {
    for (int x = 0; x < hills.columns; ++x) {
      hills.heights.push_back(static_cast<float>(0.3 * tactus::sin(x * 0.5) * tactus::cos(z * 0.4)));
    }
  }
  const Mesh mesh = height_field_mesh(hills);
  return {mesh.data().positions, mesh.data().indices};
}

const bool added_vehicles =
    add_row({.name = "Vehicles/100",
             .subject = {"Tactus", [] { return std::make_unique<TactusFleet>(fleet_on_hills()); }},
             .peers = {{.name = "Jolt", .make = [] { return make_jolt_fleet(fleet_on_hills()); }, .costs_at_most = 1}},
             .warm_up = 600,
             .runs_per_round = 60});

}  // namespace
}  // namespace tactus::bench
