#include "physics/src/character/surroundings.h"

#include <algorithm>

#include "core/internal/exact_math.h"
#include "physics/internal/physics_world.h"
#include "physics/src/character/half_spaces.h"
#include "physics/src/engine/surface_rules.h"
#include "physics/src/world/bodies.h"

namespace tactus {
namespace {

std::vector<Collider>& collider_scratch() {
  thread_local std::vector<Collider> list;
  return list;
}

template <class Cast>
std::optional<CharacterContact> first_hit(std::span<const Collider> colliders, Cast cast) {
  std::optional<CharacterContact> best;
  for (const Collider& collider : colliders) {
    const std::optional<SurfacePoint> hit = cast(collider.placed);
    if (hit && (!best || hit->distance < best->distance)) best = CharacterContact{*hit, collider.body.body};
  }
  return best;
}

// Whether it is a one-way platform that the capsule is not above.
bool lets_through(const sim::World& world, const Collider& collider, const PlacedGeometry& capsule, float reach) {
  const sim::BodyData& body = world.bodies[collider.body.body.index];
  if (!body.one_way) return false;
  const Vec3 side = sim::solid_side(world, world.proxies[body.proxies[collider.part]]);
  thread_local std::vector<SurfacePoint> points;
  points.clear();
  find_near_points(capsule, reach, collider.placed, points);
  const auto nearest = std::ranges::min_element(points, {}, &SurfacePoint::distance);
  return nearest != points.end() &&
         !sim::is_solid_to(side, nearest->normal, nearest->distance < -sim::one_way_footing * capsule.geometry->radius);
}

}  // namespace

bool walkable(const CharacterDef& def, Vec3 normal) {
  return normal.y >= (rotation_by({0, 0, def.max_slope}) * character_up).y - 1e-4f;
}

Surroundings::Surroundings(PhysicsWorld& world, const CharacterState& character, float reach)
    : world_(world),
      def_(character.def),
      capsule_(ShapeData::of(world.body(character.body).shape()).leaves[0].geometry.get()),
      colliders_(collider_scratch()) {
  const PlacedGeometry capsule{capsule_, Mat3(1), world.pose(character.body).position};
  const Bounds box = capsule.bounds();
  const Vec3 around = Vec3(reach + def_.radius / 2) + character_up * def_.step_height;
  find_colliders(world, {box.min - around, box.max + around}, Vec3(0), colliders_);
  const Filter filter = world.body(character.body).filter();
  std::erase_if(colliders_, [&](const Collider& collider) {
    return collider.trigger || collider.body.body == character.body || !collider.filter.accepts(filter) ||
           sim::kept_apart(world.data(), character.body.index, collider.body.body.index) ||
           lets_through(world.data(), collider, capsule, 2 * around.y);
  });
}

std::span<const CharacterContact> Surroundings::contacts(Vec3 center, float reach) const {
  thread_local std::vector<SurfacePoint> points;
  thread_local std::vector<CharacterContact> list;
  list.clear();
  for (const Collider& collider : colliders_) {
    points.clear();
    find_near_points({capsule_, Mat3(1), center}, reach, collider.placed, points);
    for (const SurfacePoint& point : points) list.push_back({point, collider.body.body});
  }
  return list;
}

std::optional<CharacterContact> Surroundings::sweep(Vec3 center, Vec3 direction, float reach) const {
  const PlacedGeometry capsule{capsule_, Mat3(1), center};
  return first_hit(colliders_,
                   [&](const PlacedGeometry& target) { return cast_convex(capsule, direction, reach, target); });
}

std::optional<CharacterContact> Surroundings::ray_down(Vec3 from, float reach) const {
  return first_hit(colliders_, [&](const PlacedGeometry& target) {
    return cast_ray({from, -character_up}, reach, target);
  });
}

bool Surroundings::pushable(BodyId id) const {
  const Body other = world_.body(id);
  return other.kind() == BodyKind::dynamic && other.mass() < def_.mass;
}

std::optional<float> Surroundings::tread_height(const CharacterContact& contact, float highest) const {
  if (contact.normal.y < -0.01f || contact.point.y > highest || def_.step_height == 0) return std::nullopt;
  const CharacterMargins margins(def_);
  const Vec3 away = glm::normalize(level_part(contact.normal));
  const float beside = def_.radius / 30;
  // The second depth gets past a rounded or bevelled nose.
  for (const float depth : {beside, 8 * beside}) {
    const Vec3 above = level_part(contact.point - away * depth) + character_up * highest;
    const std::optional<CharacterContact> tread = ray_down(above, highest - contact.point.y + margins.landing);
    if (!tread || !walkable(def_, tread->normal)) continue;
    const Vec3 before = level_part(contact.point + away * beside) + character_up * tread->point.y;
    if (ray_down(before, def_.step_height + margins.footing)) return std::max(tread->point.y, contact.point.y);
  }
  return std::nullopt;
}

bool Surroundings::on_edge(const CharacterContact& contact) const {
  const Vec3 downhill = level_part(contact.normal);
  if (glm::length(downhill) < 1e-3f || world_.body(contact.body).kind() == BodyKind::dynamic) return false;
  const float beside = def_.radius / 30;
  const Vec3 above = contact.point + glm::normalize(downhill) * beside + character_up * beside;
  const std::optional<CharacterContact> face = ray_down(above, def_.radius);
  return !face || glm::distance(face->normal, contact.normal) > 0.01f;
}

std::optional<CharacterContact> Surroundings::foothold(Vec3 center, float reach) const {
  const std::span<const CharacterContact> near = contacts(center, reach);
  const auto bears = [&](const CharacterContact& contact) {
    return walkable(def_, contact.normal) || (contact.normal.y > 1e-3f && !pushable(contact.body) &&
                                              tread_height(contact, contact.point.y + def_.radius / 3));
  };
  std::optional<CharacterContact> best;
  for (const CharacterContact& contact : near) {
    if ((!best || contact.normal.y > best->normal.y) && bears(contact)) best = contact;
  }
  return best ? best : wedge(near);
}

std::optional<CharacterContact> Surroundings::wedge(std::span<const CharacterContact> contacts) const {
  if (contacts.size() < 2) return std::nullopt;
  thread_local std::vector<HalfSpace> ways_out;
  ways_out.clear();
  for (const CharacterContact& contact : contacts) ways_out.push_back({contact.normal});
  // What the faces take away from a fall is their push.
  const Vec3 push = nearest_within(ways_out, -character_up) + character_up;
  if (push.y < 1e-4f || !walkable(def_, glm::normalize(push))) return std::nullopt;
  const auto steeper = [](const CharacterContact& a, const CharacterContact& b) { return a.normal.y < b.normal.y; };
  CharacterContact most_level = *std::max_element(contacts.begin(), contacts.end(), steeper);
  most_level.normal = glm::normalize(push);
  return most_level;
}

}  // namespace tactus
