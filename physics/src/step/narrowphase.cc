#include "physics/src/step/narrowphase.h"

#include <algorithm>
#include <cmath>

#include "physics/src/world/bodies.h"

namespace tactus::sim {

// One pair in one step. Points are found in a space near the two, so that they keep their precision far from the
// world's origin.
struct Narrowphase::Meeting {
  const BodyData& body_a;
  const BodyData& body_b;
  Mat3 basis;  // The space's axes and origin.
  Vec3 origin;
  Vec3 travel;       // Of A against B, in that space.
  float range;       // The widest gap that could close without that travel.
  float resolution;  // A length that is small for the smaller proxy.
  Vec3 hint;
  bool loaded;  // They pushed on each other in the last step.

  // Moves `a` along its travel until it is a little way into `b`, or as close as it gets. Taking the points there,
  // rather than where the step starts, keeps a body from hitting what it only flies past, or the seam between two
  // floor tiles. Returns false if they stay out of range.
  bool approach(Convex& a, const Convex& b, Gap& gap, float& time) const {
    const Vec3 start = a.origin;
    const float length = glm::length(travel);
    const float depth = glm::min(0.003f, 20 * resolution);
    time = 0;
    for (int i = 0;; ++i) {
      gap = gap_between(a, b, range + length, i == 0 ? hint : gap.normal);
      const float closing = -glm::dot(gap.normal, travel);
      const float rest = positive_part(closing * (1 - time));
      if (gap.distance > range + rest) return false;
      const bool resting = loaded && i == 0 && gap.distance < contact_margin;
      if (resting || rest <= glm::max(gap.distance, 1e-5f) || gap.distance < -depth / 2 || i == 8) return true;
      time = glm::min(time + (gap.distance + depth) / closing, 1 + 2 * depth / length);
      a.origin = start + travel * time;
    }
  }

  // Makes the patch, with its gaps as they are at the start of the step.
  void take_points(const Convex& a, const Convex& b, const Gap& gap, Found& found) const {
    const float closing = -glm::dot(gap.normal, travel);
    make_patch(a, b, gap, range + positive_part(closing * (1 - found.time)), found.patch);
    if (found.time == 0) return;
    for (std::uint32_t i = 0; i < found.patch.count; ++i) {
      float& point_gap = found.patch.points[i].gap;
      point_gap = glm::max(point_gap + closing * found.time, 0.0f);
    }
  }
};

namespace {

Convex seen_from(const Proxy& proxy, const Proxy& space) {
  return {proxy.geometry,
          Mat3(into(space.basis, proxy.basis[0]), into(space.basis, proxy.basis[1]), into(space.basis, proxy.basis[2])),
          into(space.basis, proxy.origin - space.origin)};
}

bool is_curved(const Geometry& geometry) {
  return is_convex(geometry.kind) && geometry.kind != ShapeKind::box && geometry.kind != ShapeKind::hull;
}

// Leaves that have hardly moved against each other keep their points, which is cheaper and steadier than finding them
// again. Returns false if they have moved too far.
bool follow(World& world, const Pair& pair, float allowance, float size) {
  const BodyData& a = world.bodies[world.proxies[pair.a].body];
  const BodyData& b = world.bodies[world.proxies[pair.b].body];
  const Manifold& first = world.manifolds[pair.first].manifold;
  allowance -= first.drift + a.swing + b.swing;
  if (allowance < 0 || squared(a.travel - b.travel) > allowance * allowance) return false;

  const Vec3 offset = into(b.basis, a.motion.center - b.motion.center);
  const Quat turn = glm::conjugate(b.motion.pose.rotation) * a.motion.pose.rotation;
  const Quat change = turn * glm::conjugate(first.turn);
  const Vec3 slide = offset - first.offset;
  const Vec3 roll = Vec3(change.x, change.y, change.z) * (change.w < 0 ? -2.0f : 2.0f);
  const float drift = glm::length(slide + glm::cross(roll, first.points[0])) + glm::length(roll) * size;
  if (drift > allowance || std::abs(change.w) < 0.9f) return false;

  for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) {
    Manifold& manifold = world.manifolds[index].manifold;
    const float lift = glm::dot(manifold.normal, slide);
    const Vec3 tilt = glm::cross(manifold.normal, roll);
    for (std::uint32_t i = 0; i < manifold.count; ++i) manifold.gaps[i] += lift + glm::dot(tilt, manifold.points[i]);
    manifold.offset = offset;
    manifold.turn = turn;
    manifold.drift += drift;
  }
  return true;
}

// Each old point hands its force to the nearest new one, so the solver starts with the load that it ended with.
void inherit_forces(const Manifold& old, std::span<Manifold> fresh, bool a_is_smaller) {
  Manifold* heir = nullptr;
  float most = 0.9f;
  for (Manifold& manifold : fresh) {
    if (const float alike = glm::dot(manifold.normal, old.normal); alike > most) {
      most = alike;
      heir = &manifold;
    }
  }
  if (heir == nullptr) return;
  heir->friction_force += old.friction_force;
  heir->friction_torque += old.friction_torque;
  // Points go along with the smaller of the two.
  const Vec3 carried = a_is_smaller ? Vec3(0) : old.offset - heir->offset;
  for (std::uint32_t i = 0; i < old.count; ++i) {
    const auto distance = [&](std::uint32_t k) { return squared(old.points[i] + carried - heir->points[k]); };
    std::uint32_t nearest = 0;
    for (std::uint32_t k = 1; k < heir->count; ++k) nearest = distance(k) < distance(nearest) ? k : nearest;
    heir->forces[nearest] += old.forces[i];
  }
}

}  // namespace

void Narrowphase::collide(World& world, std::uint32_t pair_index) {
  const Pair& pair = world.pairs[pair_index];
  const Proxy& a = world.proxies[pair.a];
  const Proxy& b = world.proxies[pair.b];
  const BodyData& body_a = world.bodies[a.body];
  const BodyData& body_b = world.bodies[b.body];
  const bool on_mesh = b.geometry->triangles != nullptr;
  float thickness = a.geometry->inner_radius;
  if (is_convex(b.geometry->kind)) thickness = glm::min(thickness, b.geometry->inner_radius);

  Vec3 hint{0};
  bool loaded = false;
  if (pair.first != none) {
    // A point that lagged behind on a curved surface would make it roll.
    const bool curved = is_curved(*a.geometry) || is_curved(*b.geometry);
    const float allowance = glm::min(0.002f, thickness * (curved ? 5e-4f : 0.02f));
    if (follow(world, pair, allowance, glm::min(a.geometry->outer_radius, b.geometry->outer_radius))) return;
    const Manifold& last = world.manifolds[pair.first].manifold;
    if (last.drift < outdated) hint = body_b.basis * last.normal;
    loaded = pair.touching;
  }

  const Vec3 travel = body_a.travel - body_b.travel;
  const Meeting meeting{.body_a = body_a,
                        .body_b = body_b,
                        .basis = on_mesh ? b.basis : Mat3(1),
                        .origin = on_mesh ? b.origin : body_a.motion.center,
                        .travel = on_mesh ? into(b.basis, travel) : travel,
                        .range = contact_margin + glm::max(body_a.fall, body_b.fall) + body_a.swing + body_b.swing,
                        .resolution = 0.01f * thickness,
                        .hint = hint,
                        .loaded = loaded};
  found_count_ = 0;
  if (on_mesh) {
    find_on_mesh(world, pair, meeting);
  } else {
    find_convex(world, pair, meeting);
  }
  if (found_count_ > 0 || pair.first != none) store(world, pair_index, meeting);
}

void Narrowphase::find_convex(const World& world, const Pair& pair, const Meeting& meeting) {
  const Proxy& proxy_a = world.proxies[pair.a];
  const Proxy& proxy_b = world.proxies[pair.b];
  Convex a{proxy_a.geometry, proxy_a.basis, proxy_a.origin - meeting.origin};
  const Convex b{proxy_b.geometry, proxy_b.basis, proxy_b.origin - meeting.origin};
  Gap gap;
  if (!meeting.approach(a, b, gap, found_[0].time)) return;
  meeting.take_points(a, b, gap, found_[0]);
  found_count_ = found_[0].patch.count > 0 ? 1 : 0;
}

void Narrowphase::find_on_mesh(const World& world, const Pair& pair, const Meeting& meeting) {
  const Triangles& mesh = *world.proxies[pair.b].geometry->triangles;
  const Convex start = seen_from(world.proxies[pair.a], world.proxies[pair.b]);
  const Bounds box = grown(start.geometry->bounds_at(start.basis, start.origin), meeting.range);
  if (squared(meeting.travel) > start.geometry->outer_radius * start.geometry->outer_radius) {
    mesh.find_along(box, meeting.travel, triangles_);
  } else {
    mesh.find(swept(box, meeting.travel), triangles_);
  }

  const Vec3 center = start.center();
  Found found;
  for (const std::uint32_t index : triangles_) {
    Convex a = start;
    const Convex b = Convex::triangle(mesh.corners(index));
    Gap gap;
    if (!meeting.approach(a, b, gap, found.time)) continue;
    const Vec3 up = glm::dot(center - b.basis[0], b.origin) < 0 ? -b.origin : b.origin;
    if (glm::dot(gap.normal, up) < 0.999999f) {
      Vec3 smoothed = smoothed_normal(mesh.at(index), gap.point, gap.normal);
      if (glm::dot(smoothed, gap.normal) < 0.9999f) {
        // The point is on an edge that a neighbour covers. Only what lies over this triangle is left to it.
        gap.has_point = false;
        if (glm::dot(smoothed, up) < 0) smoothed = up;
      }
      gap.normal = smoothed;
    }
    meeting.take_points(a, b, gap, found);
    if (found.patch.count > 0) merge(found, meeting);
  }
}

// Triangles that face the same way share a manifold. When there are too many, the farthest goes.
void Narrowphase::merge(const Found& found, const Meeting& meeting) {
  const auto copy = [&](Found& into) {
    into.time = found.time;
    into.patch.normal = found.patch.normal;
    into.patch.count = found.patch.count;
    std::copy_n(found.patch.points.begin(), found.patch.count, into.patch.points.begin());
  };
  Found* farthest = found_.data();
  for (Found& kept : std::span(found_.data(), found_count_)) {
    if (glm::dot(kept.patch.normal, found.patch.normal) > 0.999f) {
      if (found.patch.least_gap() < kept.patch.least_gap()) kept.patch.normal = found.patch.normal;
      if (kept.patch.count + found.patch.count > Patch::capacity) kept.patch.reduce(meeting.resolution);
      for (std::uint32_t i = 0; i < found.patch.count; ++i) {
        kept.patch.add(found.patch.points[i].position + meeting.travel * (kept.time - found.time),
                       found.patch.points[i].gap);
      }
      return;
    }
    if (found_count_ == max_manifolds && kept.patch.least_gap() > farthest->patch.least_gap()) farthest = &kept;
  }
  if (found_count_ < max_manifolds) {
    copy(found_[found_count_++]);
  } else if (found.patch.least_gap() < farthest->patch.least_gap()) {
    copy(*farthest);
  }
}

void Narrowphase::store(World& world, std::uint32_t pair_index, const Meeting& meeting) {
  const Pair& pair = world.pairs[pair_index];
  const Proxy& a = world.proxies[pair.a];
  const Proxy& b = world.proxies[pair.b];
  const Mat3& basis = meeting.body_b.basis;
  const bool turned = b.geometry->triangles != nullptr;
  const auto to_b = [&](Vec3 v) { return into(basis, turned ? meeting.basis * v : v); };
  const Vec3 center = into(meeting.basis, meeting.body_a.motion.center - meeting.origin);

  const std::span fresh(fresh_.data(), found_count_);
  if (!fresh.empty()) {
    Manifold shared{.offset = into(basis, meeting.body_a.motion.center - meeting.body_b.motion.center),
                    .turn = glm::conjugate(meeting.body_b.motion.pose.rotation) * meeting.body_a.motion.pose.rotation};
    const Manifold* last = pair.first != none ? &world.manifolds[pair.first].manifold : nullptr;
    if (last != nullptr && last->drift < outdated) {
      shared.material = last->material;
    } else {
      const Surface surface = combined(surface_of(world, a), surface_of(world, b));
      shared.material = {surface.friction, surface.rolling_friction, surface.spinning_friction, surface.restitution};
    }
    for (std::uint32_t i = 0; i < found_count_; ++i) {
      Patch& patch = found_[i].patch;
      patch.reduce(meeting.resolution);
      if (a.geometry->kind == ShapeKind::sphere) patch.count = glm::min(patch.count, 1U);
      Manifold& manifold = fresh[i] = shared;
      const Vec3 ahead = meeting.travel * found_[i].time;
      if (found_[i].time > 0) {
        manifold.offset += to_b(ahead);
        fresh[0].drift = outdated / 2;
      }
      manifold.normal = to_b(patch.normal);
      manifold.count = patch.count;
      for (std::uint32_t k = 0; k < patch.count; ++k) {
        manifold.points[k] = to_b(patch.points[k].position - center - ahead);
        manifold.gaps[k] = patch.points[k].gap;
      }
    }
  }

  for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) {
    inherit_forces(world.manifolds[index].manifold, fresh, a.geometry->outer_radius <= b.geometry->outer_radius);
  }
  std::uint32_t used = 0;
  for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) {
    world.manifolds[index].manifold = used < fresh.size() ? fresh[used++] : Manifold{};
  }
  for (; used < fresh.size(); ++used) spilled_.push_back({pair_index, fresh[used]});
}

void Narrowphase::commit(World& world) {
  for (const Spilled& spilled : spilled_) {
    const std::uint32_t index = world.manifolds.add({spilled.manifold});
    std::uint32_t* end = &world.pairs[spilled.pair].first;
    while (*end != none) end = &world.manifolds[*end].next;
    *end = index;
  }
  spilled_.clear();
}

// Calls `visit(moving, piece, travel)` for each convex piece of `proxy` near the way, all in the proxy's space.
template <class Visit>
void Narrowphase::for_each_piece(const Proxy& moving, Vec3 travel, const Proxy& proxy, const Visit& visit) {
  const Convex start = seen_from(moving, proxy);
  travel = into(proxy.basis, travel);
  if (proxy.geometry->triangles == nullptr) return visit(start, Convex{proxy.geometry}, travel);
  proxy.geometry->triangles->find_along(start.geometry->bounds_at(start.basis, start.origin), travel, triangles_);
  for (const std::uint32_t index : triangles_) {
    visit(start, Convex::triangle(proxy.geometry->triangles->corners(index)), travel);
  }
}

bool Narrowphase::overlap(const Proxy& a, const Proxy& b, Vec3 travel) {
  bool found = false;
  for_each_piece(a, -travel, b, [&](const Convex& moving, const Convex& piece, Vec3 way) {
    found = found || (way == Vec3(0) ? gap_between(moving, piece, 0, Vec3(0)).distance < 0
                                     : first_touch(moving, piece, way) < 1);
  });
  return found;
}

float Narrowphase::sweep_ball(Vec3 center, float radius, Vec3 travel, const Proxy& proxy) {
  Geometry ball;
  const auto resize = [&](float size) { ball.radius = ball.inner_radius = size; };
  resize(radius);
  Proxy moving;
  moving.geometry = &ball;
  moving.origin = center;
  float first = 2;
  for_each_piece(moving, travel, proxy, [&](const Convex& start, const Convex& piece, Vec3 way) {
    resize(radius);
    const float room = gap_between(start, piece, radius, Vec3(0)).distance + radius;
    if (room <= 1e-3f * radius) return;
    if (room < 1.1f * radius) resize(room / 2);
    first = glm::min(first, first_touch(start, piece, way));
  });
  return first;
}

}  // namespace tactus::sim
