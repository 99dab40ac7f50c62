#include "render/internal/culler.h"

#include <cmath>

#include "render/src/assets/view_setup.h"

namespace tactus {
namespace {

template <int Count>
void set_plane(Culler::Planes<Count>& planes, int index, Vec4 plane) {
  planes.x[index] = plane.x;
  planes.y[index] = plane.y;
  planes.z[index] = plane.z;
  planes.w[index] = plane.w;
}

/// Whether the box is wholly behind a plane; with `half` negated, whether any of it is.
template <int Count>
bool excludes_box(const Culler::Planes<Count>& planes, Vec3 center, Vec3 half) {
  int outside = 0;
  for (int i = 0; i < Count; ++i) {
    const float distance = planes.x[i] * center.x + planes.y[i] * center.y + planes.z[i] * center.z + planes.w[i];
    const float reach =
        std::abs(planes.x[i]) * half.x + std::abs(planes.y[i]) * half.y + std::abs(planes.z[i]) * half.z;
    outside |= static_cast<int>(distance < -reach);
  }
  return outside != 0;
}

/// A swept convex solid is bounded by its faces that the sweep moves away from, and by a plane along each edge
/// between such a face and another. Here that is at most 5 and 6.
Culler::Planes<12> sweep_towards_sun(const ViewSetup& setup) {
  std::array<Vec4, 6> faces = setup.planes;
  const float eye_depth = glm::dot(setup.forward, setup.eye);
  faces[4].w = -eye_depth - setup.shadow_begin;
  faces[5].w = eye_depth + setup.shadow_end;

  Culler::Planes<12> swept;
  int count = 0;
  const auto along = [&](int face) { return glm::dot(Vec3(faces[face]), setup.to_sun); };
  const auto add_edge = [&](int a, int b) {
    if ((along(a) >= 0) == (along(b) >= 0)) return;
    // The blend of the two faces that is parallel to the sun's rays.
    const Vec4 plane = faces[a] * std::abs(along(b)) + faces[b] * std::abs(along(a));
    const float length = glm::length(Vec3(plane));
    if (length > 1e-6f && count < 12) set_plane(swept, count++, plane / length);
  };
  for (int face = 0; face < 6; ++face) {
    if (along(face) >= 0) set_plane(swept, count++, faces[face]);
  }
  for (int side = 0; side < 4; ++side) {
    add_edge(side, (side + 1) % 4);
    add_edge(side, 4);
    add_edge(side, 5);
  }
  return swept;
}

}  // namespace

Culler::Culler(const DrawList& list, PixelSize size) {
  const ViewSetup setup(list, size);
  for (int i = 0; i < 6; ++i) set_plane(view_, i, setup.planes[i]);
  sun_shadow_ = setup.sun_shadow;
  if (sun_shadow_) sun_ = sweep_towards_sun(setup);
  spot_count_ = setup.shadow_spot_count;
  for (int i = 0; i < spot_count_; ++i) spots_[i] = sphere_around(*setup.shadow_spots[i], list.environment.exposure);
}

Visibility Culler::box(const Bounds& bounds) const {
  if (bounds.empty()) return Visibility::hidden;
  const Vec3 center = bounds.center();
  const Vec3 half = bounds.size() * 0.5f;
  if (!excludes_box(view_, center, half)) return Visibility::in_view;
  if (sun_shadow_ && !excludes_box(sun_, center, half)) return Visibility::shadow_only;
  return spot_count_ > 0 && near_spot(center, glm::length(half)) ? Visibility::shadow_only : Visibility::hidden;
}

bool Culler::contains(const Bounds& bounds) const {
  // The unused planes are all zero, and so exclude nothing here either.
  return !bounds.empty() && !excludes_box(view_, bounds.center(), bounds.size() * -0.5f);
}

bool Culler::all_casts(const Bounds& bounds) const {
  return sun_shadow_ && !bounds.empty() && !excludes_box(sun_, bounds.center(), bounds.size() * -0.5f);
}

bool Culler::near_spot(Vec3 center, float radius) const {
  for (int i = 0; i < spot_count_; ++i) {
    const Vec3 apart = center - Vec3(spots_[i]);
    const float touching = radius + spots_[i].w;
    if (glm::dot(apart, apart) <= touching * touching) return true;
  }
  return false;
}

}  // namespace tactus
