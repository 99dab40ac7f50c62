#include "physics/src/step/narrowphase.h"

#include <algorithm>
#include <cmath>

#include "physics/src/engine/step_rules.h"
#include "physics/src/engine/surface_rules.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {

// One pair in one step. Points are found in a space whose origin is at A, so that they keep their precision far from
// the world's origin. Its axes are the world's, or those of a mesh.
struct Narrowphase::Meeting {
  const Proxy& a;
  const Proxy& b;
  Vec3 origin{0};  // A's, which on a mesh is what rounding has left over.
  Vec3 anchor{0};  // Where that space is in a mesh.
  Vec3 travel;     // Of A against B.
  float margin;
  float range;
  Hint hint{};
  bool known;   // They had points in the last step.
  bool loaded;  // They touched in it.

  [[nodiscard]] bool on_mesh() const { return b.geometry->triangles != nullptr; }
  // A length that is small for the thinner proxy.
  [[nodiscard]] float resolution() const {
    const float thickness = a.geometry->inner_radius;
    return 0.01f * (is_convex(b.shape) ? glm::min(thickness, b.geometry->inner_radius) : thickness);
  }

  // Conservative advancement: moves `moving` along its travel until it is a little way into `fixed`, or as close as it
  // gets. Taking the points there, rather than where the step starts, keeps a body from hitting what it only flies
  // past. Returns false if they stay out of range. Lowers `clearance` to their gap at the start.
  bool approach(Convex& moving, const Convex& fixed, Gap& gap, float& time, float& clearance) const {
    const Vec3 start = moving.origin;
    const float length = glm::length(travel);
    const float depth = margin / 2;
    time = 0;
    for (int i = 0;; ++i) {
      gap = gap_between(moving, fixed, range + length, i == 0 ? hint : Hint{gap.normal, gap.features});
      if (i == 0) clearance = glm::min(clearance, gap.distance);
      const float closing = -glm::dot(gap.normal, travel);
      const float rest = positive_part(closing * (1 - time));
      if (gap.distance > range + rest) return false;
      const bool resting = loaded && i == 0 && gap.distance < margin;
      if (resting || rest <= glm::max(gap.distance, 0.01f * margin) || gap.distance < -depth / 2 || i == 8) return true;
      time = glm::min(time + (gap.distance + depth) / closing, 1 + 2 * depth / length);
      moving.origin = start + travel * time;
    }
  }

  // Makes the patch, with its gaps as they are at the start of the step.
  void take_points(const Convex& moving, const Convex& fixed, const Gap& gap, Found& found) const {
    const float closing = -glm::dot(gap.normal, travel);
    make_patch(moving, fixed, gap, range + positive_part(closing * (1 - found.time)), found.patch);
    found.lips.count = 0;
    if (found.time == 0) return;
    for (std::uint32_t i = 0; i < found.patch.count; ++i) found.patch.points[i].gap += closing * found.time;
  }
};

namespace {

// How far two proxies may move against each other and keep their points, in margins.
constexpr float kept_margins = 5;

RelativePose relative_pose(const BodyData& a, const BodyData& b, float margin) {
  RelativePose pose{into(b.basis, offset_between(a, b)), Vec3(0),
                    glm::conjugate(b.motion.pose.rotation) * a.motion.pose.rotation};
  if (squared(pose.offset) < 2.5e7f * margin * margin) return pose;
  using Exact = glm::dvec3;
  const Exact apart = Exact(a.motion.center) - Exact(b.motion.center) + Exact(a.motion.remainder - b.motion.remainder);
  const Exact offset = apart * glm::dmat3(b.basis);
  pose.offset = offset;
  pose.remainder = offset - Exact(pose.offset);
  return pose;
}

// The share of the usual motion over which a patch stays right.
float staying_power(const Patch& patch, const Lips& lips, ShapeKind a, ShapeKind b) {
  // A point that lagged behind on a rim would make it roll.
  const auto rolls = [](ShapeKind kind) { return kind == ShapeKind::cylinder || kind == ShapeKind::cone; };
  if (rolls(a) || rolls(b)) return 0.004f;
  if (lips.count > 0) return patch.least_gap() > 0 ? 0 : 0.04f;
  return patch.on_face || (a > ShapeKind::capsule && b > ShapeKind::capsule) ? 1 : 0.2f;
}

}  // namespace

// Persistent contacts: proxies that have hardly moved against each other keep their points, which is cheaper and
// steadier than finding them again. Returns false if they have moved too far, or may do in this step.
bool Narrowphase::follow_points(World& world, const Pair& pair) {
  const Proxy &a = world.proxies[pair.a], &b = world.proxies[pair.b];
  Manifold& first = world.manifolds[pair.first].manifold;
  const float margin = margin_of(a, b);
  const float allowance = kept_margins * margin - first.drift - a.swing - b.swing - glm::length(a.travel - b.travel);
  if (!(allowance > 0)) return false;

  const Geometry &shape_a = *a.geometry, &shape_b = *b.geometry;
  const bool on_mesh = b.shape > ShapeKind::plane;
  const bool one_ball = a.shape != b.shape && (a.shape == ShapeKind::sphere || b.shape == ShapeKind::sphere);
  const FollowedShapes shapes{shape_a.skin(), shape_b.skin(),
                              one_ball || on_mesh ? 0 : glm::min(shape_a.outer_radius, shape_b.outer_radius)};
  const RelativePose now = relative_pose(world.bodies[a.body], world.bodies[b.body], margin);
  float turned = 0;
  if (on_mesh) {
    // Points on a mesh are expensive enough to ask how the turn suits the shape: a log that rolls moves little.
    const Quat change = now.turn * glm::conjugate(first.turn);
    const Vec3 turn = into(a.basis, world.bodies[b.body].basis * Vec3(change.x, change.y, change.z) * 2.0f);
    turned = shape_a.swing(turn);
  }
  float drift = 0;
  for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) {
    drift = glm::max(drift, follow(world.manifolds[index].manifold, now, shapes));
  }
  first.drift += drift + turned;
  return drift + turned < allowance;
}

bool Narrowphase::find_points(World& world, std::uint32_t pair_index) {
  Pair& pair = world.pairs[pair_index];
  const Proxy &a = world.proxies[pair.a], &b = world.proxies[pair.b];
  Meeting meeting{.a = a,
                  .b = b,
                  .travel = a.travel - b.travel,
                  .margin = margin_of(a, b),
                  .range = range_of(a, b),
                  .known = pair.first != none,
                  .loaded = pair.first != none && pair.touching};
  found_count_ = 0;
  float clearance = 0;
  if (meeting.on_mesh()) {
    using Exact = glm::dvec3;
    const Exact place = (Exact(a.origin) - Exact(b.origin) + Exact(a.remainder - b.remainder)) * glm::dmat3(b.basis);
    meeting.anchor = place;
    meeting.origin = place - Exact(meeting.anchor);
    meeting.travel = into(b.basis, meeting.travel);
    clearance = find_on_mesh(meeting);
  } else {
    if (meeting.known && world.manifolds[pair.first].manifold.drift < outdated) {
      const Manifold& last = world.manifolds[pair.first].manifold;
      meeting.hint = {world.bodies[b.body].basis * last.normal, last.features};
    }
    clearance = find_convex(meeting);
  }
  if (found_count_ > 0 && (world.bodies[a.body].one_way || world.bodies[b.body].one_way)) keep_solid(world, meeting);
  if (found_count_ > 0 || meeting.known) store(world, pair_index, meeting);
  if (found_count_ > 0) return true;
  const float size = a.geometry->outer_radius + (b.shape == ShapeKind::plane ? 0 : b.geometry->outer_radius);
  const Vec3 apart = magnitude(a.origin - b.origin);
  pair.clearance = a.odometer + b.odometer + clearance - 2e-6f * (size + apart.x + apart.y + apart.z);
  return false;
}

float Narrowphase::find_convex(const Meeting& meeting) {
  const Convex start{meeting.a.geometry, meeting.a.basis, Vec3(0)};
  const Convex b{meeting.b.geometry, meeting.b.basis, offset_between(meeting.b, meeting.a)};
  Convex a = start;
  Found& found = found_[0];
  Gap gap;
  float clearance = HUGE_VALF;
  if (!meeting.approach(a, b, gap, found.time, clearance)) return clearance;
  meeting.take_points(a, b, gap, found);
  const Patch& patch = found.patch;
  if (patch.count == 0) return clearance;
  found_count_ = 1;
  unseen_ = patch.least_omitted;
  features_ = gap.features;
  const auto [point, point_gap] = patch.points[0];
  const bool loose = meeting.b.kind == BodyKind::dynamic;
  if (has_corners(b.kind())) {
    find_lips(start, b, {patch.normal, point - meeting.travel * found.time, point_gap, false, loose}, found.lips);
  }
  if (has_corners(a.kind()) && loose) find_lips(b, start, {-patch.normal, point, point_gap, true, true}, found.lips);
  return clearance;
}

float Narrowphase::find_on_mesh(const Meeting& meeting) {
  const Triangles& mesh = *meeting.b.geometry->triangles;
  Convex start = seen_from(meeting.a, meeting.b);
  start.origin = meeting.origin;
  const float size = start.geometry->outer_radius;
  const float stride = glm::length(meeting.travel);
  // For as far as the points may be kept, or else the pair left alone, unless it is too fast for either.
  const float lookout = meeting.known ? (stride < kept_margins * meeting.margin ? kept_margins * meeting.margin : 0)
                                      : glm::min(0.1f * size + 2 * stride, 2 * size);
  float clearance = near_.find(mesh, meeting.anchor, start, meeting.travel, meeting.range, lookout);
  unseen_ = clearance;
  features_ = no_features;

  const Vec3 center = start.center();
  Found found;
  for (const auto& [index, b] : near_.found()) {
    Convex a = start;
    Gap gap;
    if (!meeting.approach(a, b, gap, found.time, clearance)) {
      unseen_ = glm::min(unseen_, gap.distance);
      continue;
    }
    const Vec3 up = glm::dot(center - b.basis[0], b.origin) < 0 ? -b.origin : b.origin;
    bool open = false;
    if (gap.normal != up) {
      Vec3 smoothed = up;
      if (glm::dot(gap.normal, up) < 0.999999f) {
        Triangle triangle = mesh.at(index);
        triangle.corners = {b.basis[0], b.basis[1], b.basis[2]};
        open = std::ranges::count(triangle.neighbor_normals, Vec3(0)) > 0;
        smoothed = smoothed_normal(triangle, gap.point, gap.normal, 2 * meeting.margin);
      }
      if (glm::dot(smoothed, gap.normal) < 0.9999f) {
        // The point is on an edge that a neighbour covers. Only what lies over this triangle is left to it.
        gap.has_point = false;
        gap.features = no_features;
        if (glm::dot(smoothed, up) < 0) smoothed = up;
      } else {
        // A point that was left a hair ahead of a wheel's lowest one would kick it up.
        gap.point += (gap.normal - smoothed) * a.geometry->radius;
      }
      gap.normal = smoothed;
    }
    meeting.take_points(a, b, gap, found);
    unseen_ = glm::min(unseen_, found.patch.least_omitted);
    if (found.patch.count == 0) continue;
    find_lips(start, b, open, near_.found(), found.patch.normal, found.lips);
    merge(found, meeting);
  }
  return clearance;
}

// Drops the patches at which a one-way surface lets the other through.
void Narrowphase::keep_solid(const World& world, const Meeting& meeting) {
  const Proxy &a = meeting.a, &b = meeting.b;
  const auto passes = [&](const Found& found) {
    const Vec3 normal = meeting.on_mesh() ? b.basis * found.patch.normal : found.patch.normal;
    const float footing = one_way_footing * touching_size(world.bodies[a.body], world.bodies[b.body]);
    const bool too_deep = !meeting.loaded && found.patch.least_gap() < -footing;
    return !is_solid_to(solid_side(world, b), normal, too_deep) ||
           !is_solid_to(solid_side(world, a), -normal, too_deep);
  };
  found_count_ = std::remove_if(found_.begin(), found_.begin() + found_count_, passes) - found_.begin();
}

// Triangles that face the same way share a manifold. When there are too many, the farthest goes.
void Narrowphase::merge(const Found& found, const Meeting& meeting) {
  const auto copy = [&](Found& into) {
    into.time = found.time;
    into.lips = found.lips;
    into.patch.take_normal(found.patch);
    into.patch.count = found.patch.count;
    std::copy_n(found.patch.points.begin(), found.patch.count, into.patch.points.begin());
  };
  Found* farthest = found_.data();
  for (Found& kept : std::span(found_.data(), found_count_)) {
    if (glm::dot(kept.patch.normal, found.patch.normal) > 0.999f) {
      if (found.patch.least_gap() < kept.patch.least_gap()) kept.patch.take_normal(found.patch);
      if (found.lips.count == 0) kept.lips.count = 0;
      if (kept.patch.count + found.patch.count > Patch::capacity) kept.patch.reduce(meeting.resolution());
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
  const Proxy &a = meeting.a, &b = meeting.b;
  const std::span fresh(fresh_.data(), found_count_);
  if (!fresh.empty()) {
    const BodyData &body_a = world.bodies[a.body], &body_b = world.bodies[b.body];
    const bool on_mesh = meeting.on_mesh();
    const auto to_world = [&](Vec3 v) { return on_mesh ? b.basis * v : v; };
    const auto to_b = [&](Vec3 v) { return on_mesh && b.centered ? v : into(body_b.basis, to_world(v)); };
    const Vec3 arm = arm_of(a, body_a);
    const Vec3 center = meeting.origin - (on_mesh ? into(b.basis, arm) : arm);
    const RelativePose pose = relative_pose(body_a, body_b, meeting.margin);
    ContactMaterial material;
    if (meeting.known && world.manifolds[pair.first].manifold.drift < outdated) {
      material = world.manifolds[pair.first].manifold.material;
    } else {
      const Surface surface = combined(surface_of(world, a), surface_of(world, b));
      material = {surface.friction, surface.rolling_friction, surface.spinning_friction, surface.restitution};
    }

    float power = 1;
    for (std::uint32_t i = 0; i < found_count_; ++i) {
      auto& [patch, time, lips] = found_[i];
      patch.reduce(meeting.resolution());
      if (a.shape == ShapeKind::sphere) patch.count = glm::min(patch.count, 1U);
      const Vec3 ahead = meeting.travel * time;
      Manifold& manifold = fresh[i] = {.offset = time > 0 ? pose.offset + to_b(ahead) : pose.offset,
                                       .remainder = pose.remainder,
                                       .turn = pose.turn,
                                       .normal = to_b(patch.normal),
                                       .features = features_,
                                       .normal_on_a = static_cast<std::uint16_t>(patch.normal_on_a),
                                       .count = patch.count,
                                       .material = material};
      for (std::uint32_t k = 0; k < patch.count; ++k) {
        manifold.points[k] = to_b(patch.points[k].position - center - ahead);
        manifold.gaps[k] = patch.points[k].gap;
      }
      power = glm::min(power, time > 0 ? 0 : staying_power(patch, lips, a.shape, b.shape));
      for (const Lip& lip : std::span(lips.items.data(), lips.count)) {
        append(seams_, {pair_index, i, {to_world(lip.up), lip.height, lip.on_a}});
      }
    }
    const float most = kept_margins * meeting.margin;
    // Drift is measured at one point, and another may be twice the size away. In a heap a margin of overlap that is
    // seen late does not show.
    const float room = b.kind == BodyKind::dynamic ? unseen_ / 2 + meeting.margin : unseen_ / 2;
    fresh[0].drift = power > 0 ? most - glm::min(most * power, room) : outdated / 2;
  }

  for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) {
    inherit_forces(world.manifolds[index].manifold, fresh, a.geometry->outer_radius <= b.geometry->outer_radius);
  }
  std::uint32_t index = pair.first;
  for (const Manifold& manifold : fresh) {
    if (index == none) {
      append(spilled_, {pair_index, manifold});
    } else {
      world.manifolds[index].manifold = manifold;
      index = world.manifolds[index].next;
    }
  }
  if (index != none) append(shrunk_, pair_index);
  for (; index != none; index = world.manifolds[index].next) world.manifolds[index].manifold.count = 0;
}

void Narrowphase::commit(World& world, std::vector<Seam>& seams) {
  for (const std::uint32_t pair : shrunk_) release_manifolds(world, world.pairs[pair], false);
  shrunk_.clear();
  for (const Spilled& spilled : spilled_) {
    const std::uint32_t index = world.manifolds.add({spilled.manifold});
    ++world.additions;
    std::uint32_t* end = &world.pairs[spilled.pair].first;
    while (*end != none) end = &world.manifolds[*end].next;
    *end = index;
  }
  spilled_.clear();
  for (const Seam& seam : seams_) append(seams, seam);
  seams_.clear();
}

}  // namespace tactus::sim
