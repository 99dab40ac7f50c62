#include <tactus/core/elementary.h>
#include <tactus/core/state.h>
#include <tactus/render/camera.h>

#include <cmath>

#include "core/internal/checks.h"

namespace tactus {
namespace {

bool has_area(Vec2 window) { return window.x > 0 && window.y > 0; }

/// Half of what is seen across and up: in metres, or for a perspective camera in metres at 1 m.
Vec2 half_extent(const Camera& camera, Vec2 window) {
  const float up = camera.projection == Projection::perspective ? tactus::tan(camera.fov / 2) : camera.height / 2;
  return {has_area(window) ? up * window.x / window.y : up, up};
}

}  // namespace

void Camera::state(State& state) {
  state("projection", projection);
  state("fov", fov);
  state("height", height);
  state("near_plane", near_plane);
  state("far_plane", far_plane);
}

Ray View::ray(Vec2 point, Vec2 window) const {
  const Vec2 centered = has_area(window) ? (point / window - 0.5f) * Vec2(2, -2) : Vec2(0);
  const Vec2 offset = centered * half_extent(camera, window);
  if (camera.projection == Projection::orthographic) return {pose.apply({offset, 0}), pose.rotation * Vec3(0, 0, -1)};
  return {pose.position, glm::normalize(pose.rotation * Vec3(offset, -1))};
}

std::optional<Vec2> View::project(Vec3 world, Vec2 window) const {
  const Vec3 local = glm::conjugate(pose.rotation) * (world - pose.position);
  Vec2 centered = Vec2(local) / half_extent(camera, window);
  if (camera.projection == Projection::perspective) {
    if (!(local.z < 0)) return std::nullopt;
    centered /= -local.z;
  }
  return (centered * Vec2(0.5f, -0.5f) + 0.5f) * window;
}

View look_at(Vec3 eye, Vec3 target, const Camera& camera) {
  require_finite("look_at: eye", eye);
  require_finite("look_at: target", target);
  if (eye == target) fail("look_at: eye and target are both at ", eye, "; move one");
  validate(camera);
  return {{eye, looking_along(target - eye)}, camera};
}

void validate(const Camera& camera) {
  if (camera.projection != Projection::perspective && camera.projection != Projection::orthographic) {
    fail("camera.projection is not one of Projection's values");
  }
  if (!(camera.fov > 0 && camera.fov < pi)) {
    fail("camera.fov is in radians and must be between 0 and pi, not ", camera.fov, "; see tactus::degrees()");
  }
  require_positive("camera.height", camera.height);
  require_not_negative("camera.near_plane", camera.near_plane);
  require_not_negative("camera.far_plane", camera.far_plane);
  if (camera.far_plane > 0 && camera.far_plane <= camera.near_plane) {
    fail("camera.far_plane, ", camera.far_plane, ", must be beyond near_plane, ", camera.near_plane, ", or 0");
  }
}

}  // namespace tactus
