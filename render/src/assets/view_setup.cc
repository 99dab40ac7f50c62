#include "render/src/assets/view_setup.h"

#include <tactus/core/elementary.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace tactus {
namespace {

float distance_to(const Bounds& bounds, Vec3 point) {
  return glm::distance(point, glm::clamp(point, bounds.min, bounds.max));
}

float farthest_distance(const Bounds& bounds, Vec3 point) {
  return glm::length(glm::max(glm::abs(bounds.min - point), glm::abs(bounds.max - point)));
}

Bounds bounds_or_unit_box(const DrawList& list) {
  // Something that has fallen for ever must not overflow the squares that follow.
  constexpr float most = 1e12f;
  const Bounds& bounds = list.bounds;
  if (bounds.empty() || std::isnan(glm::dot(bounds.min - bounds.max, Vec3(1)))) return {Vec3(-1), Vec3(1)};
  return {glm::clamp(bounds.min, -most, most), glm::clamp(bounds.max, -most, most)};
}

}  // namespace

float round_up_in_steps(float value, float steps) {
  return tactus::pow(2.0f, std::ceil(tactus::log(std::max(value, 1e-9f)) / tactus::log(2.0f) * steps) / steps);
}

float reach_of(const Light& light, float exposure) {
  constexpr float faintest_lux = 0.004f;  // Moves a mid grey by less than one sRGB step, and black by about two.
  const float candela = light.intensity * std::max({light.color.r, light.color.g, light.color.b});
  return light.range > 0 ? light.range : std::sqrt(candela * exposure / faintest_lux);
}

Vec4 sphere_around(const PlacedLight& placed, float exposure) {
  const float reach = reach_of(placed.light, exposure);
  if (placed.light.kind != LightKind::spot) return {placed.pose.position, reach};
  const float angle = placed.light.outer_angle;
  const float ahead = angle < pi / 4 ? reach / (2 * tactus::cos(angle)) : reach * tactus::cos(angle);
  return {placed.pose.apply({0, 0, -ahead}), angle < pi / 4 ? ahead : reach * tactus::sin(angle)};
}

ViewSetup::ViewSetup(const DrawList& list, PixelSize size) {
  const Camera& camera = list.view.camera;
  const Mat3 axes = glm::mat3_cast(glm::normalize(list.view.pose.rotation));
  eye = list.view.pose.position;
  right = axes[0];
  up = axes[1];
  forward = -axes[2];
  perspective = camera.projection == Projection::perspective;
  const float aspect = size.empty() ? 1 : static_cast<float>(size.width) / size.height;
  half_extent = Vec2(aspect, 1) * (perspective ? tactus::tan(camera.fov / 2) : camera.height / 2);

  choose_depths(list);
  make_planes();
  choose_sun(list);
  if (sun_shadow) choose_shadow_depths(list);
  choose_shadow_spots(list);
}

void ViewSetup::choose_depths(const DrawList& list) {
  const Camera& camera = list.view.camera;
  const Bounds bounds = bounds_or_unit_box(list);
  const float extent = glm::length(bounds.size());
  // With no hint, a viewer inside a large scene is taken to be about a person's size, or to look down at it.
  subject_depth = list.focus_distance > 0 ? list.focus_distance
                                          : std::max({distance_to(bounds, eye), std::min(extent, 15.0f),
                                                      std::min(eye.y - std::max(bounds.min.y, 0.0f), extent), 1e-3f});
  if (perspective) {
    // 24 bits of depth then tell surfaces 0.001% apart at the subject, and 0.1% apart a hundred times as far away.
    near_depth = camera.near_plane > 0 ? camera.near_plane : subject_depth / 200;
    far_depth = camera.far_plane > 0 ? camera.far_plane : std::numeric_limits<float>::infinity();
    near_depth = std::min(near_depth, camera.near_plane > 0 ? near_depth : far_depth / 100);
  } else {
    near_depth = camera.near_plane;
    // The margin is for lines and the grid, which are not in the bounds.
    const float beyond = 2 * farthest_distance(bounds, eye) + 20 * camera.height;
    far_depth = camera.far_plane > 0 ? camera.far_plane : near_depth + beyond;
  }
}

void ViewSetup::make_planes() {
  const auto side = [&](Vec3 outward, float extent) {
    if (!perspective) return Vec4(-outward, glm::dot(outward, eye) + extent);
    const Vec3 normal = glm::normalize(forward * extent - outward);
    return Vec4(normal, -glm::dot(normal, eye));
  };
  const float eye_depth = glm::dot(forward, eye);
  planes = {side(-up, half_extent.y),
            side(right, half_extent.x),
            side(up, half_extent.y),
            side(-right, half_extent.x),
            Vec4(forward, -eye_depth - near_depth),
            Vec4(-forward, eye_depth + far_depth)};
}

void ViewSetup::choose_sun(const DrawList& list) {
  const Sun& sun = list.environment.sun;
  to_sun = -glm::normalize(sun.direction);
  sun_light = sun.color * sun.intensity;
  sun_casts = sun.casts_shadow;
  const auto node = std::find_if(list.lights.begin(), list.lights.end(),
                                 [](const PlacedLight& placed) { return placed.light.kind == LightKind::directional; });
  if (node != list.lights.end()) {
    sun_node = &*node;
    to_sun = glm::normalize(node->pose.rotation * Vec3(0, 0, 1));
    sun_light = node->light.color * node->light.intensity;
    sun_casts = node->light.casts_shadow;
  }
  sun_casts = sun_casts && sun_light != Vec3(0);
  sun_shadow = sun_casts && !list.bounds.empty();
}

// These depend on where the eye is but not on where it looks, and move in steps, so that shadows do not shimmer.
void ViewSetup::choose_shadow_depths(const DrawList& list) {
  const Bounds bounds = bounds_or_unit_box(list);
  const float asked = list.environment.sun.shadow_distance;
  const float farthest = farthest_distance(bounds, eye);
  const float suited = perspective ? std::max(4 * subject_depth, std::min(20 * subject_depth, 80.0f))
                                   : 2 * subject_depth + 8 * half_extent.y;
  // Shadows fade out over their last tenth, which is to lie beyond a scene that they can cover whole.
  shadow_end = round_up_in_steps(std::min(asked > 0 ? farthest : suited, farthest) * 1.12f, 3);
  shadow_end = std::min({shadow_end, asked > 0 ? asked : shadow_end, far_depth * 1.12f});

  const float nearest = distance_to(bounds, eye);
  const float least_depth = perspective ? nearest / glm::length(Vec3(half_extent, 1))  //
                                        : nearest - glm::length(half_extent);
  shadow_begin = least_depth > shadow_end / 100 ? round_up_in_steps(least_depth, 2) / std::sqrt(2.0f) : 0;
  sun_shadow = shadow_begin < shadow_end;
}

void ViewSetup::choose_shadow_spots(const DrawList& list) {
  const auto nearer = [&](const PlacedLight* a, const PlacedLight* b) {
    return glm::distance(a->pose.position, eye) < glm::distance(b->pose.position, eye);
  };
  for (const PlacedLight& placed : list.lights) {
    if (placed.light.kind != LightKind::spot || !placed.light.casts_shadow) continue;
    const Vec4 sphere = sphere_around(placed, list.environment.exposure);
    if (!(sphere.w > 0) || !sees(sphere)) continue;
    if (shadow_spot_count < max_shadow_spots) {
      shadow_spots[shadow_spot_count++] = &placed;
    } else if (const PlacedLight*& farthest = *std::ranges::max_element(shadow_spots, nearer);
               nearer(&placed, farthest)) {
      farthest = &placed;
    }
  }
}

bool ViewSetup::sees(Vec4 sphere) const {
  return std::none_of(planes.begin(), planes.end(),
                      [&](Vec4 plane) { return glm::dot(Vec3(plane), Vec3(sphere)) + plane.w < -sphere.w; });
}

std::array<Vec3, 4> ViewSetup::corners(float depth) const {
  const Vec2 half = half_extent * (perspective ? depth : 1);
  const Vec3 middle = eye + forward * depth;
  const Vec3 x = right * half.x;
  const Vec3 y = up * half.y;
  return {middle - x - y, middle + x - y, middle + x + y, middle - x + y};
}

Mat4 ViewSetup::view_projection() const {
  Vec4 z;
  Vec4 w(forward, 0);
  if (!perspective) {
    z = Vec4(2.0f * forward, -(far_depth + near_depth)) / (far_depth - near_depth);
    w = {0, 0, 0, 1};
  } else {
    // Infinity maps to just under 1, so that rounding never clips what is far away.
    const float scale = std::isinf(far_depth) ? 1 - 1e-6f : (far_depth + near_depth) / (far_depth - near_depth);
    z = Vec4(forward * scale, -near_depth * (1 + scale));
  }
  return glm::transpose(Mat4(Vec4(right / half_extent.x, 0), Vec4(up / half_extent.y, 0), z, w));
}

}  // namespace tactus
