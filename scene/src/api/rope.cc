#include <tactus/scene/rope.h>
#include <tactus/scene/scene.h>

#include <algorithm>

#include "core/internal/checks.h"
#include "core/internal/wall.h"
#include "scene/internal/simulation.h"
#include "scene/src/sim/rope_builder.h"

namespace tactus {
namespace {

template <class IdType>
IdType rope_item(const Scene& scene, const std::vector<IdType>& items, int index, std::string_view what) {
  if (index < 0 || index >= std::ssize(items)) fail(what, " must be from 0 to ", items.size() - 1, ", not ", index);
  return scene.contains(items[index]) ? items[index] : IdType{};
}

/// Calls `visit` with each joint that still holds.
template <class Visit>
void for_each_rope_joint(Scene& scene, const RopeData& rope, Visit visit) {
  for (const JointId joint : rope.joints) {
    if (scene.contains(joint)) visit(scene.joint(joint));
  }
}

}  // namespace

RopeId Scene::add_rope(const RopeDef& def) {
  wall_.check_simulation_write("Scene::add_rope");
  const auto on_world = [](const RopeEnd& end) { return !end.node && !end.loose; };
  if (on_world(def.from) || on_world(def.to)) warn_of_miss("Scene::add_rope");
  return simulation_.ropes().add(build_rope(graph_, simulation_.bodies(), simulation_.physics(), def));
}

void Scene::remove(RopeId rope) {
  wall_.check_simulation_write("Scene::remove");
  for (const NodeId link : simulation_.ropes().remove(rope)) remove(link);
}

bool Scene::contains(RopeId rope) const { return simulation_.ropes().contains(graph_, rope); }

Rope Scene::rope(RopeId rope) { return std::as_const(*this).rope(rope); }

const Rope Scene::rope(RopeId rope) const {
  static_cast<void>(simulation_.ropes().at(graph_, rope));
  return {const_cast<Scene*>(this), rope};  // The handle is const in its turn.
}

const RopeData& Rope::data() const { return scene_->simulation_.ropes().at(scene_->graph_, id_); }

int Rope::link_count() const { return static_cast<int>(data().links.size()); }
float Rope::length() const { return data().link_length * link_count(); }

NodeId Rope::link(int index) const { return rope_item(*scene_, data().links, index, "a rope's link"); }

JointId Rope::joint(int index) const { return rope_item(*scene_, data().joints, index, "a rope's joint"); }

float Rope::stretch() const {
  float gaps = 0;
  for_each_rope_joint(*scene_, data(), [&](const Joint& joint) { gaps += joint.position(); });
  return gaps / length();
}

float Rope::tension() const {
  float most = 0;
  for_each_rope_joint(*scene_, data(), [&](const Joint& joint) { most = std::max(most, glm::length(joint.force())); });
  return most;
}

bool Rope::intact() const {
  const std::vector<JointId>& joints = data().joints;
  return std::all_of(joints.begin(), joints.end(), [&](JointId joint) { return !joint || scene_->contains(joint); });
}

NodeId Rope::nearest_link(Vec3 point, float reach) const {
  require_finite("Rope::nearest_link: point", point);
  if (!(reach >= 0)) fail("Rope::nearest_link: reach must be zero or more, not ", reach);
  NodeId nearest;
  for (const NodeId link : data().links) {
    if (!scene_->contains(link)) continue;
    const float distance = glm::distance(scene_->world_position(link), point);
    if (nearest ? distance < reach : distance <= reach) {
      nearest = link;
      reach = distance;
    }
  }
  return nearest;
}

void Rope::cut(int joint) {
  scene_->wall_.check_simulation_write("Rope::cut");
  scene_->remove(this->joint(joint));
}

bool Rope::cut_near(Vec3 point) {
  scene_->wall_.check_simulation_write("Rope::cut_near");
  require_finite("Rope::cut_near: point", point);
  JointId nearest;
  float least = unlimited;
  for_each_rope_joint(*scene_, data(), [&](const Joint& joint) {
    if (const float distance = glm::distance(joint.world_frames().a.position, point); distance < least) {
      nearest = joint.id();
      least = distance;
    }
  });
  scene_->remove(nearest);
  return static_cast<bool>(nearest);
}

}  // namespace tactus
