#include "scene/src/rigs/water_set.h"

#include "core/internal/checks.h"
#include "core/internal/state_fields.h"
#include "scene/src/graph/scene_graph.h"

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
  });
}

}  // namespace

void WaterSet::step(const SceneGraph& graph, PhysicsWorld& physics, float dt) {
  for (Water& water : waters_) {
    Bounds box;
    if (graph.contains(water.node)) {
      const Transform place = graph.world_transform(water.node.index);
      const Vec3 half = glm::abs(place.scale) * water.size / 2.0f;
      box = {place.position - half, place.position + half};
    }
    if (box != water.liquid.box) {
      for (const Bounds& changed : {box, water.liquid.box}) {
        if (!changed.empty()) wake_within(physics, changed);
      }
      water.liquid.box = box;
    }
    if (!box.empty()) immerse(physics, water.liquid, dt);
  }
  std::erase_if(waters_, [&](const Water& water) { return !graph.contains(water.node); });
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
    validate(water.liquid);
  }
}

}  // namespace tactus
