#include "scene/src/rigs/water_set.h"

#include "core/internal/checks.h"
#include "core/internal/state_fields.h"
#include "scene/src/graph/scene_graph.h"
#include "scene/src/rigs/skeleton.h"

namespace tactus {
namespace {

void waters_fields(auto& fields, auto& waters) {
  fields.list("waters", waters, [&](auto& water) {
    fields.plain("node", water.node);
    fields.plain("size", water.size);
    fields.plain("min", water.liquid.box.min);
    fields.plain("max", water.liquid.box.max);
    fields.plain("density", water.liquid.density);
    fields.plain("drag", water.liquid.drag);
    fields.plain("form_drag", water.liquid.form_drag);
    fields.plain("flow", water.liquid.flow);
    fields.plain("heading", water.liquid.heading);
    fields.list("floaters", water.floaters, [&](auto& floater) {
      fields.plain("body", floater.body);
      fields.plain("velocity", floater.velocity);
      fields.plain("angular_momentum", floater.angular_momentum);
    });
  });
}

}  // namespace

void WaterSet::step(const SceneGraph& graph, PhysicsWorld& physics, float dt) {
  thread_local std::vector<Liquid> liquids;
  liquids.clear();
  for (Water& water : waters_) {
    const Liquid before = water.liquid;
    Liquid& now = water.liquid;
    now.box = {};
    if (graph.contains(water.node)) {
      const Transform place = graph.world_transform(water.node.index);
      const Vec3 half = glm::abs(place.scale) * water.size / 2.0f;
      now.box = {place.position - half, place.position + half};
      now.heading = heading_of(place.rotation);
      liquids.push_back(now);
    }
    const bool moved = now.box != before.box || now.heading != before.heading;
    for (const Liquid& either : {now, before}) {
      if (moved && !either.box.empty()) wake_within(physics, either.reach());
    }
    if (!now.box.empty()) immerse(physics, liquids, water.floaters, dt);
  }
  std::erase_if(waters_, [&](const Water& water) { return !graph.contains(water.node); });
}

std::size_t WaterSet::bytes() const {
  std::size_t bytes = 0;
  for (const Water& water : waters_) bytes += sizeof(Water) + water.floaters.size() * sizeof(Floater);
  return bytes;
}

void WaterSet::hash(Hasher& hasher) const {
  HashedFields fields(hasher);
  if (!waters_.empty()) waters_fields(fields, waters_);
}

void WaterSet::state(NamedFields& fields) {
  waters_fields(fields, waters_);
  for (const Water& water : waters_) {
    require_positive("in the saved state, water.size", water.size);
    for (const Vec3 corner : {water.liquid.box.min, water.liquid.box.max})
      require_finite("in the saved state, a water's corner", corner);
    require_unit("in the saved state, a water's heading", water.liquid.heading);
    validate(water.liquid);
    for (const Floater& floater : water.floaters) {
      for (const Vec3 motion : {floater.velocity, floater.angular_momentum})
        require_finite("in the saved state, a float's motion", motion);
    }
  }
}

}  // namespace tactus
