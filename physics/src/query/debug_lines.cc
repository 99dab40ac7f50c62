#include "physics/internal/debug_lines.h"

#include <tactus/core/elementary.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/src/collision/proximity.h"
#include "physics/src/world/world.h"

namespace tactus {
namespace {

/// Draws in one colour, in the space of one thing.
class Pen {
 public:
  Pen(std::vector<DebugSegment>& out, Vec3 color, const Mat3& basis = Mat3(1), Vec3 origin = Vec3(0))
      : out_(out), color_(color), basis_(basis), origin_(origin) {}

  void line(Vec3 from, Vec3 to) { out_.push_back({origin_ + basis_ * from, origin_ + basis_ * to, color_, on_top_}); }
  /// From now on, what is in front hides its lines.
  void lower() { on_top_ = false; }

  /// From `center + start`, by way of `center + middle`, to the opposite side.
  void half_circle(Vec3 center, Vec3 start, Vec3 middle) {
    constexpr int pieces = 12;
    Vec3 last = center + start;
    for (int i = 1; i <= pieces; ++i) {
      const Vec3 next = center + start * tactus::cos(pi * i / pieces) + middle * tactus::sin(pi * i / pieces);
      line(std::exchange(last, next), next);
    }
  }

  void box(const Bounds& box) {
    const auto corner = [&](int i) { return glm::mix(box.min, box.max, glm::bvec3(i & 1, i & 2, i & 4)); };
    for (int i = 0; i < 8; ++i) {
      for (const int axis : {1, 2, 4}) {
        if ((i & axis) == 0) line(corner(i), corner(i | axis));
      }
    }
  }

 private:
  std::vector<DebugSegment>& out_;
  Vec3 color_;
  Mat3 basis_;
  Vec3 origin_;
  bool on_top_ = true;
};

void draw_round(Pen& pen, const Geometry& geometry) {
  const Vec3 x(geometry.radius, 0, 0), y(0, geometry.radius, 0), z(0, 0, geometry.radius);
  const Vec3 top(0, geometry.half_height, 0);
  const bool cone = geometry.kind == ShapeKind::cone, sphere = geometry.kind == ShapeKind::sphere;
  for (const Vec3 across : {x, z}) {
    for (const float sign : {-1.0f, 1.0f}) {
      if (!sphere) pen.line(across * sign - top, cone ? top : across * sign + top);
      if (geometry.kind <= ShapeKind::capsule) pen.half_circle(top * sign, across, y * sign);
    }
  }
  for (const Vec3 side : {z, -z}) {
    pen.half_circle(-top, x, side);
    if (!cone && !sphere) pen.half_circle(top, x, side);
  }
}

void draw_plane(Pen& pen, Vec3 focus) {
  constexpr int reach = 20;
  const Vec3 middle(std::round(focus.x), 0, std::round(focus.z));
  for (int i = -reach; i <= reach; ++i) {
    pen.line(middle + Vec3(i, 0, -reach), middle + Vec3(i, 0, reach));
    pen.line(middle + Vec3(-reach, 0, i), middle + Vec3(reach, 0, i));
  }
}

void draw_triangles(Pen& pen, const Geometry& geometry, Vec3 focus) {
  constexpr float most_triangles = 4000;
  Bounds shown = geometry.bounds;
  if (geometry.triangles->size() > most_triangles) {
    const Vec3 size = shown.size();
    const float side = std::max({size.x, size.y, size.z}) * std::sqrt(most_triangles / geometry.triangles->size());
    // Of a terrain, all heights: the focus may be far above it.
    const Vec3 reach(side / 2, size.y < std::min(size.x, size.z) ? size.y : side / 2, side / 2);
    const Vec3 nearest = glm::clamp(focus, shown.min, shown.max);
    shown = {nearest - reach, nearest + reach};
  }
  thread_local std::vector<std::uint32_t> found;
  geometry.triangles->find(shown, found);
  for (const std::uint32_t index : found) {
    const std::array<Vec3, 3> corners = geometry.triangles->corners(index);
    for (int i = 0; i < 3; ++i) pen.line(corners[i], corners[(i + 1) % 3]);
  }
}

bool is_terrain(const Geometry& geometry) { return geometry.triangles || geometry.kind == ShapeKind::plane; }

void draw_collider(const PlacedGeometry& placed, Vec3 color, Vec3 focus, std::vector<DebugSegment>& out) {
  Pen pen(out, color, placed.basis, placed.origin);
  const Geometry& geometry = *placed.geometry;
  const Vec3 local_focus = (focus - placed.origin) * placed.basis;
  if (is_terrain(geometry)) pen.lower();
  if (geometry.triangles) return draw_triangles(pen, geometry, local_focus);
  if (geometry.kind == ShapeKind::plane) return draw_plane(pen, local_focus);
  if (geometry.polyhedron.edges.empty()) return draw_round(pen, geometry);
  for (const Polyhedron::Edge& edge : geometry.polyhedron.edges) {
    pen.line(geometry.polyhedron.vertices[edge.from], geometry.polyhedron.vertices[edge.to]);
  }
}

Vec3 collider_color(const BodyDef& def, const sim::BodyState& motion) {
  if (motion.disabled) return debug_colors::disabled;
  if (def.trigger) return debug_colors::trigger;
  if (def.kind == BodyKind::fixed) return debug_colors::fixed;
  if (def.kind == BodyKind::kinematic) return debug_colors::kinematic;
  return motion.awake ? debug_colors::awake : debug_colors::asleep;
}

void draw_body(const sim::World& world, std::uint32_t index, Vec3 focus, const DebugLayers& layers,
               std::vector<DebugSegment>& out) {
  const BodyDef& def = world.setups[index].def;
  const sim::BodyState& motion = world.bodies[index].motion;
  if (!def.shape) return;
  Bounds bounds;
  for (const ShapeLeaf& leaf : ShapeData::of(def.shape).leaves) {
    const PlacedGeometry placed = place_leaf(leaf, motion.pose);
    const bool shown = def.trigger ? layers.triggers : is_terrain(*placed.geometry) ? layers.terrain : layers.colliders;
    if (shown) draw_collider(placed, collider_color(def, motion), focus, out);
    bounds.include(placed.bounds());
  }
  if (layers.body_bounds && motion.awake && def.kind == BodyKind::dynamic) Pen(out, debug_colors::bounds).box(bounds);
}

/// The axes of both frames, a line from each to its body's centre, and one across any gap between them.
void draw_joint(const sim::World& world, const sim::JointSetup& joint, std::vector<DebugSegment>& out) {
  Pen pen(out, debug_colors::joint);
  const auto draw_end = [&](BodyId body, Pose frame) {
    if (body) {
      const sim::BodyState& motion = world.bodies[body.index].motion;
      frame = motion.pose * frame;
      pen.line(motion.center, frame.position);
    }
    append_axis_lines(frame, 0.1f, out);
    return frame.position;
  };
  const Vec3 on_a = draw_end(joint.a, joint.frames.a);
  pen.line(on_a, draw_end(joint.b, joint.frames.b));
}

}  // namespace

void append_box_lines(const Bounds& box, Vec3 color, std::vector<DebugSegment>& out) { Pen(out, color).box(box); }

void append_axis_lines(const Pose& frame, float length, std::vector<DebugSegment>& out) {
  const Mat3 axes(1);
  for (int i = 0; i < 3; ++i) Pen(out, axes[i]).line(frame.position, frame.apply(axes[i] * length));
}

void append_debug_lines(const PhysicsWorld& world, Vec3 focus, std::vector<DebugSegment>& out,
                        const DebugLayers& layers) {
  const sim::World& data = world.data();
  for (std::uint32_t i = 0; i < data.body_ids.slots(); ++i) {
    if (data.body_ids.live(i)) draw_body(data, i, focus, layers, out);
  }
  for (std::uint32_t i = 0; layers.joints && i < data.joint_ids.slots(); ++i) {
    if (data.joint_ids.live(i)) draw_joint(data, data.joints[i], out);
  }
  if (!layers.contacts) return;
  constexpr float widest_drawn_gap = 0.006f;  // Metres. Farther points are only speculative.
  Pen pen(out, debug_colors::contact);
  world.visit_contact_points([&](const ContactPoint& contact) {
    if (contact.gap <= widest_drawn_gap) pen.line(contact.point, contact.point + contact.normal * 0.15f);
  });
}

}  // namespace tactus
