#include "physics/src/engine/sweeper.h"

namespace tactus::sim {

// Calls `visit(moving, piece, travel)` for each convex piece of `proxy` near the way, all in the proxy's space.
template <class Visit>
void Sweeper::for_each_piece(const Proxy& moving, Vec3 travel, const Proxy& proxy, const Visit& visit) {
  const Convex start = seen_from(moving, proxy);
  travel = into(proxy.basis, travel);
  if (proxy.geometry->triangles == nullptr) return visit(start, Convex{proxy.geometry}, travel);
  proxy.geometry->triangles->find_along(start.geometry->bounds_at(start.basis, start.origin), travel, triangles_);
  for (const std::uint32_t index : triangles_) {
    visit(start, Convex::triangle(proxy.geometry->triangles->corners(index)), travel);
  }
}

bool Sweeper::overlap(const Proxy& a, const Proxy& b, Vec3 travel) {
  bool found = false;
  for_each_piece(a, -travel, b, [&](const Convex& moving, const Convex& piece, Vec3 way) {
    found =
        found || (way == Vec3(0) ? gap_between(moving, piece, 0).distance < 0 : first_touch(moving, piece, way) < 1);
  });
  return found;
}

float Sweeper::sweep_ball(const Proxy& moving, Vec3 travel, const Proxy& proxy, float least_share) {
  const float radius = swept_radius(moving);
  Geometry ball;
  const auto resize = [&](float size) { ball.radius = ball.inner_radius = size; };
  resize(radius);
  Proxy inside;
  inside.geometry = &ball;
  inside.origin = center_of(moving);
  float first = 2;
  for_each_piece(inside, travel, proxy, [&](const Convex& start, const Convex& piece, Vec3 way) {
    resize(radius);
    const float room = gap_between(start, piece, radius).distance + radius;
    if (room <= 1e-3f * radius) return;
    if (room < 1.1f * radius) resize(room / 2);
    const float touch = first_touch(start, piece, way);
    first = glm::min(first, touch < 1 && room < least_share * radius ? 0 : touch);
  });
  return first;
}

}  // namespace tactus::sim
