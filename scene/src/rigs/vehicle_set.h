#pragma once

#include <tactus/scene/vehicle.h>

#include <memory>
#include <vector>

#include "physics/internal/vehicles.h"

namespace tactus {

class BodySync;
class Hasher;
class NamedFields;
class SceneGraph;

/// What never changes about a vehicle.
struct VehicleSetup {
  VehicleModel model;
  std::vector<NodeId> hubs;  // By wheel.
};

struct VehicleData {
  NodeId chassis;
  std::shared_ptr<const VehicleSetup> setup;
  VehicleMotion motion;
};

/// The nodes that have wheels. One whose body has been taken away waits for another. It is a plain value, so a copy is
/// a snapshot.
class VehicleSet {
 public:
  /// It has none yet.
  void add(NodeId chassis, VehicleSetup setup);
  void remove(NodeId chassis);
  /// Null if there is none.
  [[nodiscard]] VehicleData* find(NodeId chassis);

  void before_physics(const SceneGraph& graph, PhysicsWorld& physics, float dt);
  /// Puts the wheels' nodes in place.
  void after_physics(const SceneGraph& graph, BodySync& bodies, const PhysicsWorld& physics, float dt);

  /// None adds nothing.
  void hash(Hasher& hasher) const;
  void state(NamedFields& fields);
  [[nodiscard]] std::size_t bytes() const;

 private:
  std::vector<VehicleData> vehicles_;  // By chassis.
};

/// The transform of a wheel's node, under a chassis of that scale.
Transform hub_transform(const WheelModel& model, const WheelMotion& motion, Vec3 scale);

}  // namespace tactus
