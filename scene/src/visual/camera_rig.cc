#include "scene/src/visual/camera_rig.h"

#include <tactus/core/elementary.h>

#include <cmath>

#include "physics/internal/physics_world.h"
#include "physics/internal/queries.h"
#include "scene/src/drawn/drawn_poses.h"

namespace tactus {
namespace {

constexpr float radians_per_point = 0.006f;
constexpr float steepest_pitch = degrees(89);

Quat yaw_pitch(float yaw, float pitch) { return rotation_about({0, 1, 0}, yaw) * rotation_about({1, 0, 0}, -pitch); }

// What is worth looking at: everything, but of a wide static floor only the part around the rest.
Bounds subject_of(const SceneGraph& graph, const PhysicsWorld& physics) {
  Bounds ground;
  Bounds rest;
  for (Slot slot = 0; slot < graph.slots(); ++slot) {
    if (!graph.live(slot) || !graph.node(slot).shown) continue;
    const BodyId body = graph.node(slot).body;
    const Bounds bounds = graph.mesh_bounds(slot);
    const Vec3 size = bounds.size();
    const bool flat = size.y < 0.06f * std::min(size.x, size.z);
    (flat && body && physics.kind(body) == BodyKind::fixed ? ground : rest).include(bounds);
  }
  if (rest.empty() || ground.empty()) return rest.empty() ? ground : rest;
  rest.include({rest.center().x, ground.max.y, rest.center().z});
  const Vec3 size = rest.size();
  const float margin = std::max(size.y * 0.75f, std::max(size.x, size.z) * 0.15f);
  const Bounds around{glm::max(ground.min, rest.min - margin), glm::min(ground.max, rest.max + margin)};
  if (!around.empty()) rest.include(around);
  return rest;
}

// How far back from `target` a camera must be for every corner to show.
float distance_to_fit(const Bounds& subject, Vec3 target, Quat rotation, float fov, float aspect) {
  const float slope = tactus::tan(fov / 2) / 1.08f;
  float distance = 0;
  for (unsigned corner = 0; corner < 8; ++corner) {
    const glm::bvec3 high((corner & 1U) != 0, (corner & 2U) != 0, (corner & 4U) != 0);
    const Vec3 seen = glm::conjugate(rotation) * (glm::mix(subject.min, subject.max, high) - target);
    distance = std::max(distance, seen.z + std::max(std::abs(seen.y), std::abs(seen.x) / aspect) / slope);
  }
  return distance > 0 ? distance : 1;
}

}  // namespace

const View& CameraRig::view() {
  if (!placed_) update({}, 0);
  return imposed_ ? *imposed_ : view_;
}

void CameraRig::set_view(const View& view) {
  view_ = view;
  controller_ = Fixed{};
  focus_distance_ = 0;
  automatic_ = false;
}

void CameraRig::orbit(const Orbit& orbit) {
  controller_ = orbit;
  placed_ = false;
  automatic_ = !orbit.target && !orbit.distance;
}

void CameraRig::fly(const Fly& fly) {
  set_view(view_);
  controller_ = fly;
}

void CameraRig::follow(const Follow& follow) {
  const Follow* old = std::get_if<Follow>(&controller_);
  placed_ = placed_ && old != nullptr && old->node == follow.node;
  controller_ = follow;
  automatic_ = false;
}

void CameraRig::look_through(NodeId node) {
  set_view(view_);
  controller_ = Riding{node};
  placed_ = false;
}

void CameraRig::choose(const Choice& choice) {
  // One that goes on following the same node must not jump at every rollback.
  if (const Follow* wanted = std::get_if<Follow>(&choice.controller)) return follow(*wanted);
  controller_ = choice.controller;
  view_.pose = choice.view.pose;
  automatic_ = choice.automatic;
  focus_distance_ = 0;
  placed_ = false;
}

bool CameraRig::scene_cleared() {
  Orbit* orbit = std::get_if<Orbit>(&controller_);
  if (!automatic_ || orbit == nullptr) return false;
  orbit->target.reset();
  orbit->distance.reset();
  placed_ = false;
  return true;
}

void CameraRig::update(const Input& input, float dt) {
  std::visit([&](auto& controller) { drive(controller, input, dt); }, controller_);
}

void CameraRig::drive(Orbit& orbit, const Input& input, float /*dt*/) {
  const Vec2 window = glm::max(window_ * share_, Vec2(1));
  Camera& lens = view_.camera;
  if (!orbit.target || !orbit.distance) {
    const Bounds subject = subject_of(graph_, physics_);
    if (subject.empty()) {
      // The choice stays open until there is something to frame.
      const Quat rotation = yaw_pitch(orbit.yaw, orbit.pitch);
      view_.pose = {orbit.target.value_or(Vec3(0)) + rotation * Vec3(0, 0, orbit.distance.value_or(10)), rotation};
      return;
    }
    orbit.target = orbit.target.value_or(subject.center());
    if (!orbit.distance) {
      orbit.distance =
          distance_to_fit(subject, *orbit.target, yaw_pitch(orbit.yaw, orbit.pitch), lens.fov, window.x / window.y);
      if (lens.projection == Projection::orthographic) lens.height = 2 * *orbit.distance * tactus::tan(lens.fov / 2);
    }
  }
  const bool flat = lens.projection == Projection::orthographic;
  const Vec2 drag = input.motion();
  if (input.held(Key::mouse_middle)) {
    const float metres_per_point = (flat ? lens.height : 2 * *orbit.distance * tactus::tan(lens.fov / 2)) / window.y;
    *orbit.target += view_.pose.rotation * Vec3(-drag.x, drag.y, 0) * metres_per_point;
  } else if (input.held(Key::mouse_right) || (orbit.left_button && input.held(Key::mouse_left))) {
    orbit.yaw -= drag.x * radians_per_point;
    orbit.pitch = glm::clamp(orbit.pitch + drag.y * radians_per_point, -steepest_pitch, steepest_pitch);
  }
  if (input.wheel().y != 0) {
    float& zoomed = flat ? lens.height : *orbit.distance;
    zoomed = glm::clamp(zoomed * tactus::pow(0.88f, input.wheel().y), 1e-4f, 1e7f);
  }
  const Quat rotation = yaw_pitch(orbit.yaw, orbit.pitch);
  view_.pose = {*orbit.target + rotation * Vec3(0, 0, *orbit.distance), rotation};
  focus_distance_ = *orbit.distance;
  placed_ = true;
}

void CameraRig::drive(Fly& fly, const Input& input, float dt) {
  Pose& pose = view_.pose;
  if (input.motion() != Vec2(0) && (input.held(Key::mouse_right) || cursor_captured_)) {
    const Vec3 back = pose.rotation * Vec3(0, 0, 1);
    const Vec2 turn = input.motion() * (radians_per_point / 2);
    const float pitch = tactus::asin(glm::clamp(back.y, -1.0f, 1.0f)) + turn.y;
    pose.rotation =
        yaw_pitch(tactus::atan2(back.x, back.z) - turn.x, glm::clamp(pitch, -steepest_pitch, steepest_pitch));
  }
  const Vec3 heading = pose.rotation * Vec3(input.axis(Key::a, Key::d), 0, input.axis(Key::w, Key::s)) +
                       Vec3(0, input.axis(Key::q, Key::e), 0);
  const float speed = fly.speed * (input.held(Key::left_shift) || input.held(Key::right_shift) ? 4.0f : 1.0f);
  pose.position += heading * (speed * dt / std::max(1.0f, glm::length(heading)));
}

void CameraRig::drive(Follow& follow, const Input& /*input*/, float dt) {
  if (!graph_.contains(follow.node)) return;
  const Transform node = drawn_.transform(follow.node.index);
  const Quat turn = turn_of(follow, node.rotation);
  const float closed = placed_ && follow.lag > 0 ? 1 - tactus::exp(-dt / follow.lag) : 1;
  followed_point_ = glm::mix(followed_point_, node.position + turn * follow.aim, closed);
  free_eye_ = glm::mix(free_eye_, node.position + turn * follow.offset, closed);
  const Vec3 eye = kept_clear(follow, node.position, dt);
  focus_distance_ = glm::distance(eye, followed_point_);
  view_.pose = {eye, focus_distance_ > 1e-6f ? looking_along(followed_point_ - eye) : view_.pose.rotation};
  placed_ = true;
}

// A node whose nose points nearly up or down has no heading to speak of, so the last one stays.
Quat CameraRig::turn_of(const Follow& follow, Quat node) {
  if (!follow.turns || !follow.level) return follow.turns ? node : no_rotation;
  const Vec3 ahead = node * Vec3(0, 0, -1) * Vec3(1, 0, 1);
  if (glm::length(ahead) > 0.3f) heading_ = looking_along(ahead);
  return heading_;
}

// It comes in at once, and goes out again slowly. It does so towards a point over the node, since an aim that is ahead
// of that may be inside a wall.
Vec3 CameraRig::kept_clear(const Follow& follow, Vec3 node, float dt) {
  constexpr float recovery_seconds = 0.35f;
  if (follow.clearance == 0) return free_eye_;
  const auto room_along = [&](const Ray& way, float most) {
    return room_among_scenery(physics_, follow.clearance, way, most, {.layers = follow.layers, .ignore = follow.node});
  };
  const Ray rise{node, {0, 1, 0}};
  const Vec3 subject = follow.aim.y > 0 && is_finite(node) ? rise.at(room_along(rise, follow.aim.y)) : node;
  const float distance = glm::distance(subject, free_eye_);
  if (!(distance > 1e-6f && distance < 1e6f)) return free_eye_;
  const Ray way{subject, (free_eye_ - subject) / distance};
  const float room = room_along(way, distance);
  const float eased = placed_ ? glm::mix(1.0f, drawn_in_, tactus::exp(-dt / recovery_seconds)) : 1;
  drawn_in_ = std::min(eased, room / distance);
  return way.at(distance * drawn_in_);
}

void CameraRig::drive(Riding& riding, const Input& /*input*/, float /*dt*/) {
  if (!graph_.contains(riding.node)) return;
  view_ = {drawn_.transform(riding.node.index).pose(), graph_.extras(riding.node.index).camera.value_or(view_.camera)};
  placed_ = true;
}

}  // namespace tactus
