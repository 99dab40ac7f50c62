#include <tactus/scene/rope.h>

#include <algorithm>

#include "core/internal/checks.h"
#include "scene/src/api/scene_data.h"

namespace tactus {
namespace {

template <class IdType>
IdType rope_item(const Scene& scene, const std::vector<IdType>& items, int index, std::string_view what) {
  if (index < 0 || index >= std::ssize(items)) fail(what, " must be from 0 to ", items.size() - 1, ", not ", index);
  return scene.contains(items[index]) ? items[index] : IdType{};
}

/// Calls `visit` with each joint that still holds.
template <class Visit>
void for_each_rope_joint(SceneData& data, RopeId id, Visit visit) {
  for (const JointId joint : data.ropes.record(data, id).joints) {
    if (data.physics.contains(joint)) visit(data.physics.joint(joint));
  }
}

}  // namespace

RopeId Scene::add_rope(const RopeDef& def) {
  data_.wall.check_simulation_write("Scene::add_rope");
  return data_.ropes.add(data_, def);
}

void Scene::remove(RopeId rope) {
  data_.wall.check_simulation_write("Scene::remove");
  data_.ropes.remove(data_, rope);
}

bool Scene::contains(RopeId rope) const { return data_.ropes.contains(data_, rope); }
Rope Scene::rope(RopeId rope) { return data_.ropes.handle(data_, rope); }

int Rope::link_count() const { return static_cast<int>(scene_->ropes.record(*scene_, id_).links.size()); }
float Rope::length() const { return scene_->ropes.record(*scene_, id_).link_length * link_count(); }

NodeId Rope::link(int index) const {
  return rope_item(scene_->scene, scene_->ropes.record(*scene_, id_).links, index, "a rope's link");
}

JointId Rope::joint(int index) const {
  return rope_item(scene_->scene, scene_->ropes.record(*scene_, id_).joints, index, "a rope's joint");
}

float Rope::stretch() const {
  float gaps = 0;
  for_each_rope_joint(*scene_, id_, [&](const Joint& joint) { gaps += joint.position(); });
  return gaps / length();
}

float Rope::tension() const {
  float most = 0;
  for_each_rope_joint(*scene_, id_, [&](const Joint& joint) { most = std::max(most, glm::length(joint.force())); });
  return most;
}

bool Rope::intact() const {
  const std::vector<JointId>& joints = scene_->ropes.record(*scene_, id_).joints;
  return std::all_of(joints.begin(), joints.end(),
                     [&](JointId joint) { return !joint || scene_->physics.contains(joint); });
}

NodeId Rope::nearest_link(Vec3 point, float reach) const {
  require_finite("Rope::nearest_link: point", point);
  if (!(reach >= 0)) fail("Rope::nearest_link: reach must be zero or more, not ", reach);
  NodeId nearest;
  for (const NodeId link : scene_->ropes.record(*scene_, id_).links) {
    if (!scene_->scene.contains(link)) continue;
    const float distance = glm::distance(scene_->scene.world_position(link), point);
    if (nearest ? distance < reach : distance <= reach) {
      nearest = link;
      reach = distance;
    }
  }
  return nearest;
}

void Rope::cut(int joint) {
  scene_->wall.check_simulation_write("Rope::cut");
  scene_->scene.remove(this->joint(joint));
}

bool Rope::cut_near(Vec3 point) {
  scene_->wall.check_simulation_write("Rope::cut_near");
  require_finite("Rope::cut_near: point", point);
  JointId nearest;
  float least = unlimited;
  for_each_rope_joint(*scene_, id_, [&](const Joint& joint) {
    if (const float distance = glm::distance(joint.world_frames().a.position, point); distance < least) {
      nearest = joint.id();
      least = distance;
    }
  });
  scene_->scene.remove(nearest);
  return static_cast<bool>(nearest);
}

}  // namespace tactus
