// Scene: water and blasts.

#include "core/internal/checks.h"
#include "scene/internal/simulation.h"
#include "scene/src/api/writable.h"
#include "scene/src/rigs/ragdoll_set.h"
#include "scene/src/rigs/water_set.h"

namespace tactus {
namespace {

void validate(const Blast& blast) {
  require_finite("Scene::blast: center", blast.center);
  require_between("Scene::blast: radius", blast.radius, 0.001f, 1e5f);
  require_between("Scene::blast: impulse", blast.impulse, -1e15f, 1e15f);
  require_not_negative("Scene::blast: max_speed", blast.max_speed);
  require_between("Scene::blast: lift", blast.lift, -1e5f, 1e5f);
}

// From just beside the centre, so that a blast on a floor or a wall is not stopped by that.
bool is_sheltered(const Scene& scene, const Blast& blast, Vec3 target) {
  const Vec3 way = target - blast.center;
  const float distance = glm::length(way), gap = 0.01f * std::min(blast.radius, 1.0f);
  if (!blast.shielded || distance <= gap) return false;
  const Ray ray{blast.center + way * (gap / distance), way};
  return std::ranges::any_of(scene.raycast_all(ray, {.max_distance = distance - gap, .layers = blast.layers}),
                             [&](const Hit& hit) { return scene.body(hit.node).kind() != BodyKind::dynamic; });
}

}  // namespace

NodeId Scene::add_water(const WaterDef& def) {
  wall_.check_simulation_write("Scene::add_water");
  const Liquid liquid{.density = def.density, .drag = def.drag, .form_drag = def.form_drag, .flow = def.flow};
  require_positive("water.size", def.size);
  validate(liquid);
  const auto clear_blue = [] {
    return tactus::material({.color = rgb(0x2a8fc4), .opacity = 0.6f, .roughness = 0.12f});
  };
  const NodeId node = add({.name = def.name,
                           .position = def.position,
                           .mesh = box(def.size),
                           .material = def.material ? *def.material : clear_blue(),
                           .body = static_body({.trigger = true}),
                           .tag = def.tag});
  simulation_.waters().add(node, def.size, liquid);
  return node;
}

std::vector<BodyRef> Scene::blast(const Blast& blast) {
  wall_.check_simulation_write("Scene::blast");
  validate(blast);
  std::vector<BodyRef> pushed;
  for (const BodyRef& near : overlap(sphere_shape(blast.radius), {blast.center}, {.layers = blast.layers})) {
    Body target = body(near.node);
    const Vec3 center = target.center_of_mass();
    const float share = 1 - glm::distance(center, blast.center) / blast.radius;
    if (target.kind() != BodyKind::dynamic || share <= 0 || is_sheltered(*this, blast, center)) continue;
    const Vec3 away = center - blast.center + Vec3(0, blast.lift, 0);
    const float part = simulation_.ragdolls().share_of_mass(simulation_, near.node);
    const float most = blast.max_speed * target.mass();
    const Vec3 impulse = (glm::length(away) > 1e-6f ? glm::normalize(away) : Vec3(0, 1, 0)) *
                         std::clamp(blast.impulse * share * part, -most, most);
    // Half way to the side that faces it, so that a lift also sets things tumbling.
    const Bounds around = target.bounds();
    target.apply_impulse(impulse,
                         blast.lift == 0 ? center : (center + glm::clamp(blast.center, around.min, around.max)) / 2.0f);
    pushed.push_back(near);
  }
  return pushed;
}

}  // namespace tactus
