#include "scene/src/sim/rope_builder.h"

#include <algorithm>
#include <cmath>

#include "core/internal/checks.h"
#include "physics/internal/queries.h"
#include "physics/internal/surface_checks.h"
#include "scene/src/sim/add_node.h"

namespace tactus {
namespace {

constexpr int most_rope_links = 1000;
constexpr float usual_link_length = 0.25f;

Vec3 rope_end_point(const SceneGraph& graph, const RopeEnd& end, const std::string& field) {
  if (end.node && end.loose) fail(field, " is both loose and tied to a node");
  if (end.node && !graph.contains(end.node)) fail(field, ".node has been removed");
  if (end.node && !graph.node(end.node.index).body)
    fail(field, ".node has no body to tie to; give it one, or tie to a point");
  if (!end.node && !end.point) fail(field, " needs a node or a point");
  const Vec3 point = end.point ? *end.point : graph.transform(end.node.index).current.position;
  require_finite(field + ".point", point);
  return point;
}

/// Turns the plane vector `v` by the unit one `by`, as complex numbers multiply.
glm::dvec2 turned(glm::dvec2 v, glm::dvec2 by) { return {v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x}; }

/// The joints of `links` equal chords of an arc from `from` to `to` that bulges towards `down`, by bisection. It
/// uses no sines, whose last bits differ between machines.
std::vector<Vec3> rope_layout(Vec3 from, Vec3 to, int links, double link_length, Vec3 down) {
  const double span = glm::distance(glm::dvec3(from), glm::dvec3(to));
  // n chords of length l that each turn by 2a span l·sin(na)/sin(a). `half` is (cos a, sin a).
  glm::dvec2 half(1, 0);
  if (span < links * link_length * (1 - 1e-6)) {
    double low = 0, high = 1;
    for (int round = 0; round < 50; ++round) {
      const double sine = (low + high) / 2;
      half = {std::sqrt(1 - sine * sine), sine};
      glm::dvec2 total = half;
      for (int i = 1; i < links && total.y > 0; ++i) total = turned(total, half);
      (link_length * total.y > span * sine ? low : high) = sine;
    }
  }

  const glm::dvec3 along = span > 0 ? (glm::dvec3(to) - glm::dvec3(from)) / span : glm::dvec3(1, 0, 0);
  glm::dvec3 sag(0);
  for (const glm::dvec3 wish : {glm::dvec3(down), glm::dvec3(1, 0, 0), glm::dvec3(0, 0, 1)}) {
    if (glm::length(sag) < 1e-3) sag = wish - along * glm::dot(wish, along);
  }
  sag = glm::normalize(sag);
  glm::dvec2 heading(1, 0), at(0);
  for (int i = 1; i < links; ++i) heading = turned(heading, half);
  const glm::dvec2 back = turned({half.x, -half.y}, {half.x, -half.y});
  std::vector<Vec3> joints{from};
  for (int i = 1; i < links; ++i) {
    at += heading * link_length;
    heading = turned(heading, back);
    joints.emplace_back(glm::dvec3(from) + along * at.x + sag * at.y);
  }
  joints.push_back(to);
  return joints;
}

/// Checks `def`, and returns how many links it has and how long each is.
std::pair<int, float> rope_links(const RopeDef& def, float span) {
  const float length = def.length.value_or(span);
  if (!def.length && span == 0) fail("rope.from and rope.to are at one point, so rope.length must be given");
  require_positive("rope.length", length);
  require_between("rope.length", length, 0.001f, 100000);
  if (length < span * 0.9999f) fail("rope.length is ", length, ", but its ends are ", span, " m apart");
  require_between("rope.radius", def.radius, 0.0001f, 100);
  require_between("rope.link_mass", def.link_mass, least_mass, greatest_mass);
  require_not_negative("rope.damping", def.damping);
  if (!(def.break_force > 0)) fail("rope.break_force must be positive, not ", def.break_force);
  if (def.from.node && def.from.node == def.to.node && def.links == 1) fail("rope.links must be at least 2 for a loop");

  const bool sags = length > span * 1.0001f;
  const int usual = static_cast<int>(std::lround(length / std::max(usual_link_length, 3 * def.radius)));
  const int links = def.links.value_or(std::clamp(usual, sags ? 2 : 1, most_rope_links));
  if (links < 1 || links > most_rope_links) fail("rope.links must be from 1 to ", most_rope_links, ", not ", links);
  if (links == 1 && sags)
    fail("rope.links must be at least 2 for a rope that is longer than the distance between its ends");
  const float link_length = std::max(length, span) / links;
  // Otherwise every link would overlap the next but one.
  if (link_length < 2.2f * def.radius) {
    fail("rope.radius is ", def.radius, ", too thick for links of ", link_length,
         " m; use fewer links or a thinner rope");
  }
  return {links, link_length};
}

/// An end is often inside what it is tied to. The links that start there would push on it for ever.
void pass_through_mounts(const SceneGraph& graph, PhysicsWorld& physics, const std::vector<NodeId>& links,
                         const RopeEnd& end, Vec3 point, bool from_last) {
  if (end.loose) return;
  std::vector<BodyId> mounts;
  if (end.node) mounts.push_back(graph.node(end.node.index).body);
  for (const BodyRef& near : overlap(physics, sphere_shape(0.01f), {point})) {
    if (physics.body(near.body).kind() == BodyKind::fixed) mounts.push_back(near.body);
  }
  for (std::size_t i = 0; i < links.size() && !mounts.empty(); ++i) {
    const Body link = physics.body(graph.node(links[from_last ? links.size() - 1 - i : i].index).body);
    const std::vector<BodyRef> around = overlap(physics, link.shape(), link.pose());
    std::erase_if(mounts, [&](BodyId mount) {
      return std::none_of(around.begin(), around.end(), [&](const BodyRef& other) { return other.body == mount; });
    });
    for (const BodyId mount : mounts) physics.set_ignored(link.id(), mount, true);
  }
}

void add_rope_links(SceneGraph& graph, BodySync& bodies, const RopeDef& def, const std::vector<Vec3>& joints,
                    RopeData& rope) {
  const BodyDef body =
      dynamic_body(def.link_mass, {.shape = capsule_shape(def.radius, rope.link_length + 2 * def.radius),
                                   .surface = def.surface,
                                   .filter = def.filter,
                                   .linear_damping = def.damping,
                                   .angular_damping = def.damping});
  const Quat quarter_turn = glm::normalize(Quat(1, 0, 1, 0));
  Quat rotation = no_rotation;
  for (std::size_t i = 0; i + 1 < joints.size(); ++i) {
    // Each link is turned from the one before, so that a chain does not twist where it bends.
    rotation = glm::normalize(rotation_between(rotation * Vec3(0, 1, 0), joints[i + 1] - joints[i]) * rotation);
    rope.links.push_back(add_node(graph, bodies,
                                  {.name = concat(def.name, " ", i),
                                   .position = (joints[i] + joints[i + 1]) * 0.5f,
                                   .rotation = i % 2 == 1 ? rotation * quarter_turn : rotation,
                                   .mesh = def.link_mesh,
                                   .material = rope.material,
                                   .body = body,
                                   .tag = def.tag}));
  }
}

void tie_rope_links(const SceneGraph& graph, PhysicsWorld& physics, const RopeDef& def, const std::vector<Vec3>& joints,
                    RopeData& rope) {
  const auto body_of = [&](NodeId node) { return node ? graph.node(node.index).body : BodyId{}; };
  const auto tie = [&](NodeId a, NodeId b, Vec3 anchor) {
    return physics.add_joint(body_of(a), body_of(b),
                             ball_joint({.anchor = anchor, .options = {.break_force = def.break_force}}));
  };
  rope.joints.push_back(def.from.loose ? JointId{} : tie(rope.links.front(), def.from.node, joints.front()));
  for (std::size_t i = 1; i < rope.links.size(); ++i)
    rope.joints.push_back(tie(rope.links[i], rope.links[i - 1], joints[i]));
  rope.joints.push_back(def.to.loose ? JointId{} : tie(rope.links.back(), def.to.node, joints.back()));
  pass_through_mounts(graph, physics, rope.links, def.from, joints.front(), false);
  pass_through_mounts(graph, physics, rope.links, def.to, joints.back(), true);
}

}  // namespace

RopeData build_rope(SceneGraph& graph, BodySync& bodies, PhysicsWorld& physics, const RopeDef& def) {
  const Vec3 from = rope_end_point(graph, def.from, "rope.from");
  const Vec3 to = rope_end_point(graph, def.to, "rope.to");
  const auto [links, link_length] = rope_links(def, glm::distance(from, to));
  require_valid("rope.surface", def.surface);
  const Vec3 gravity = physics.gravity();
  const std::vector<Vec3> joints =
      rope_layout(from, to, links, link_length, gravity == Vec3(0) ? Vec3(0, -1, 0) : glm::normalize(gravity));

  RopeData rope{.link_length = link_length,
                .radius = def.radius,
                .tube = !def.link_mesh,
                .material = def.material ? *def.material : material({.color = rgb(0xb98d4f), .roughness = 0.9f})};
  try {
    add_rope_links(graph, bodies, def, joints, rope);
    tie_rope_links(graph, physics, def, joints, rope);
  } catch (const Error&) {
    for (const NodeId link : rope.links) bodies.remove(link.index);
    throw;
  }
  return rope;
}

}  // namespace tactus
