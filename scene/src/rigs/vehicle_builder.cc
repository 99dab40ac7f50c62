#include "scene/src/rigs/vehicle_builder.h"

#include "core/internal/exact_math.h"
#include "scene/src/sim/add_node.h"

namespace tactus {
namespace {

constexpr float usual_sag = 0.4f;  // Of the travel.

// At rest their hubs are level with the underside.
std::vector<WheelDef> wheels_to_fit(const Bounds& body) {
  if (body.empty()) fail("its body has no shape for the wheels to fit; give it one, or give VehicleDef::wheels");
  const Vec3 size = body.size(), middle = body.center();
  const float radius = std::min(0.2f * size.x, 0.12f * size.z), travel = 0.8f * radius;
  std::vector<WheelDef> wheels;
  for (const float end : {-1.0f, 1.0f}) {
    for (const float side : {-1.0f, 1.0f}) {
      const Vec3 hub(middle.x + side * size.x / 2, body.min.y + (1 - usual_sag) * travel,
                     middle.z + end * 0.32f * size.z);
      wheels.push_back({.position = hub, .radius = radius, .travel = travel, .steers = end<0, .handbrake = end> 0});
    }
  }
  return wheels;
}

VehicleModel model_of(const VehicleDef& def, std::span<const WheelDef> wheels) {
  VehicleModel model{{}, def.acceleration, def.top_speed, def.braking, def.coasting, def.max_steer, def.steer_time,
                     0,  def.damping,      def.anti_roll, def.tipping, def.tyre,     def.assists};
  float travel = 0;
  for (const WheelDef& wheel : wheels) {
    model.wheels.push_back({wheel.position, wheel.radius, wheel.travel, wheel.steers, wheel.driven, wheel.handbrake});
    travel += wheel.travel / wheels.size();
  }
  model.frequency = def.frequency.value_or(std::sqrt(9.81f / (usual_sag * travel)) / (2 * pi));
  lay_out(model);
  return model;
}

// Its rim has spokes, so that it is seen to turn.
Mesh tyre_mesh(float radius) {
  constexpr int sides = 20;
  // Across and out, in radii.
  constexpr std::array<Vec2, 10> outline{
      Vec2(-0.34f, 0), Vec2(-0.26f, 0.6f), Vec2(-0.38f, 0.66f), Vec2(-0.38f, 0.88f), Vec2(-0.26f, 1),
      Vec2(0.26f, 1),  Vec2(0.38f, 0.88f), Vec2(0.38f, 0.66f),  Vec2(0.26f, 0.6f),   Vec2(0.34f, 0)};
  const auto turn = [](int side) { return rotation_by({2 * pi * (side % sides) / sides, 0, 0}); };
  MeshData data;
  for (int side = 0; side < sides; ++side) {
    for (std::size_t ring = 0; ring + 1 < outline.size(); ++ring) {
      const Vec2 from = outline[ring], to = outline[ring + 1], out = glm::normalize(Vec2(from.y - to.y, to.x - from.x));
      const bool rim = std::min(from.y, to.y) == 0;
      const Vec4 color(Vec3(rim && side % 4 < 2 ? 0.75f : (rim ? 0.06f : 0.025f)), 1);
      const auto first = static_cast<std::uint32_t>(data.positions.size());
      for (const auto& [point, edge] : {std::pair(from, side), {from, side + 1}, {to, side + 1}, {to, side}}) {
        data.positions.push_back(turn(edge) * Vec3(point * radius, 0));
        data.normals.push_back(turn(edge) * Vec3(out, 0));
        data.colors.push_back(color);
      }
      data.indices.insert(data.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
  }
  return make_mesh(std::move(data));
}

}  // namespace

VehicleSetup build_vehicle(SceneGraph& graph, BodySync& bodies, Slot chassis, const VehicleDef& def) {
  const Vec3 scale = graph.transform(chassis).current.scale;
  if (scale != Vec3(scale.x)) fail("its scale is ", scale, ", which would shear its wheels; size its mesh instead");
  require_depth(graph.node(chassis).depth + 1);
  const std::vector<WheelDef> wheels =
      def.wheels.empty() ? wheels_to_fit(bodies.body(chassis).shape().bounds()) : def.wheels;
  VehicleSetup setup{model_of(def, wheels), {}};
  const Material plain = material({.color = Vec3(1), .roughness = 0.7f});
  Mesh tyre;
  for (std::size_t at = 0; at < wheels.size(); ++at) {
    const WheelDef& wheel = wheels[at];
    if (!wheel.mesh && (!tyre || wheel.radius != wheels[at - 1].radius || wheels[at - 1].mesh))
      tyre = tyre_mesh(wheel.radius);
    const Transform place = hub_transform(setup.model.wheels[at], {.compression = usual_sag * wheel.travel}, scale);
    setup.hubs.push_back(add_node(graph, bodies,
                                  {.name = concat("wheel ", at),
                                   .parent = graph.id(chassis),
                                   .position = place.position,
                                   .scale = place.scale,
                                   .mesh = wheel.mesh.value_or(tyre),
                                   .material = wheel.material.value_or(plain),
                                   .tag = graph.node(chassis).tag}));
  }
  return setup;
}

}  // namespace tactus
