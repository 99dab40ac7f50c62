#include "physics/src/character/character_motion.h"

#include <algorithm>
#include <cmath>

#include "core/internal/exact_math.h"
#include "physics/internal/physics_world.h"
#include "physics/src/query/colliders.h"
#include "physics/src/world/bodies.h"

namespace tactus {
namespace {

constexpr Vec3 character_up{0, 1, 0};
constexpr float footing_gap = 0.02f;  // Metres. Ground this near is stood on.
constexpr float launch_speed = 0.5f;  // M/s. A push that parts it from the ground faster than this throws it.
constexpr float most_jolt = 50;       // M/s. Ground whose speed changes by more in one step leaves it behind.

Vec3 level_part(Vec3 v) { return {v.x, 0, v.z}; }

Vec3 approach(Vec3 from, Vec3 to, float most) {
  const float distance = glm::distance(from, to);
  return distance <= most ? to : from + (to - from) * (most / distance);
}

/// One character among the colliders around it, for one call.
class Walker {
 public:
  Walker(PhysicsWorld& world, Characters::Entry& entry)
      : world_(world),
        entry_(entry),
        def_(entry.def),
        body_(world.body(entry.body)),
        capsule_{ShapeData::of(body_.shape()).leaves[0].geometry.get(), Mat3(1), world.pose(entry.body).position},
        least_ground_y_((rotation_by({0, 0, def_.max_slope}) * character_up).y - 1e-4f) {}

  void steer(float dt) {
    const Vec3 velocity = body_.linear_velocity();
    if (entry_.ground && (ground_is_gone(dt) || was_teleported(entry_, capsule_.origin) ||
                          glm::dot(velocity - entry_.ground_velocity, slope_normal()) > launch_speed)) {
      entry_.ground = {};
    }
    if (entry_.ground) return walk(velocity, dt);
    Vec3 steered = level_part(velocity);
    if (const float wish = glm::length(entry_.walk); wish > 0 && entry_.grip) {
      steered += entry_.walk * (def_.swing_acceleration * dt / wish);
    } else if (wish > 0) {
      // It keeps whatever speed it has beyond the wish, so that letting go of a rope carries it far.
      const Vec3 goal = entry_.walk * std::max(1.0f, glm::dot(steered, entry_.walk) / (wish * wish));
      const Vec3 before = steered;
      look_around(glm::length(velocity) * dt + footing_gap);
      steered = approach(steered, goal, def_.air_acceleration * dt);
      for (const Touch& touch : touches()) {
        // Steering into a steep slope would hold it there, or push it up.
        const Vec3 away = level_part(touch.normal);
        if (walkable(touch.normal) || glm::length(away) < 0.1f) continue;
        steered -= away * (std::min(0.0f, glm::dot(steered - before, away)) / glm::dot(away, away));
      }
    }
    if (steered != level_part(velocity)) body_.set_linear_velocity({steered.x, velocity.y, steered.z});
  }

  void settle() {
    const bool was_standing = static_cast<bool>(entry_.ground);
    entry_.ground = {};
    if (!entry_.grip) {
      look_around(footing_gap + (was_standing ? def_.step_height : 0));
      if (was_standing) drop_to_ground();
      stand(was_standing);
    }
    entry_.settled_at = capsule_.origin;
  }

 private:
  struct Touch : SurfacePoint {
    BodyId body;
  };

  // Scratch, which holds nothing from one call to the next.
  static std::vector<Collider>& colliders() {
    thread_local std::vector<Collider> list;
    return list;
  }

  [[nodiscard]] bool walkable(Vec3 normal) const { return normal.y >= least_ground_y_; }
  [[nodiscard]] float feet_height() const { return capsule_.origin.y - def_.height / 2; }
  /// The plane that it walks in. Perched on a stair's edge, that is level.
  [[nodiscard]] Vec3 slope_normal() const {
    return walkable(entry_.ground_normal) ? entry_.ground_normal : character_up;
  }

  /// Light bodies are pushed aside, not climbed.
  [[nodiscard]] bool pushable(BodyId id) const {
    const Body other = world_.body(id);
    return other.kind() == BodyKind::dynamic && other.mass() < def_.mass;
  }

  void look_around(float reach) {
    reach_ = reach;
    const Bounds box = capsule_.bounds();
    const Vec3 around = Vec3(reach + 0.2f) + Vec3(0, def_.step_height, 0);
    find_colliders(world_, {box.min - around, box.max + around}, Vec3(0), colliders());
    std::erase_if(colliders(), [&](const Collider& collider) {
      return collider.trigger || collider.body.body == entry_.body || !collider.filter.accepts(filter_) ||
             sim::kept_apart(world_.data(), entry_.body.index, collider.body.body.index);
    });
  }

  /// The nearest points of all that is within reach. The list lasts until the next call.
  [[nodiscard]] std::span<const Touch> touches() const {
    thread_local std::vector<SurfacePoint> points;
    thread_local std::vector<Touch> list;
    list.clear();
    for (const Collider& collider : colliders()) {
      points.clear();
      find_near_points(capsule_, reach_, collider.placed, points);
      for (const SurfacePoint& point : points) list.push_back({point, collider.body.body});
    }
    return list;
  }

  template <class Cast>
  [[nodiscard]] std::optional<Touch> nearest(Cast cast) const {
    std::optional<Touch> best;
    for (const Collider& collider : colliders()) {
      const std::optional<SurfacePoint> hit = cast(collider.placed);
      if (hit && (!best || hit->distance < best->distance)) best = Touch{*hit, collider.body.body};
    }
    return best;
  }
  [[nodiscard]] std::optional<Touch> ray_down(Vec3 from, float reach) const {
    return nearest([&](const PlacedGeometry& target) { return cast_ray({from, -character_up}, reach, target); });
  }
  [[nodiscard]] std::optional<Touch> sweep(Vec3 direction, float reach) const {
    return nearest([&](const PlacedGeometry& target) { return cast_convex(capsule_, direction, reach, target); });
  }

  /// The height of the tread, if a steep touch is a stair: walkable just beyond it, no higher than `ceiling`, with
  /// ground no more than a step below.
  [[nodiscard]] std::optional<float> stair_height(const Touch& touch, float ceiling) const {
    if (touch.normal.y < -0.01f || touch.point.y > ceiling || def_.step_height == 0) return std::nullopt;
    const Vec3 away = glm::normalize(level_part(touch.normal));
    // The second depth gets past a rounded or bevelled nose.
    for (const float depth : {0.01f, 0.08f}) {
      const Vec3 above = level_part(touch.point - away * depth) + Vec3(0, ceiling, 0);
      const std::optional<Touch> tread = ray_down(above, ceiling - touch.point.y + 0.005f);
      if (!tread || !walkable(tread->normal)) continue;
      const Vec3 before = level_part(touch.point + away * 0.01f) + Vec3(0, tread->point.y, 0);
      if (ray_down(before, def_.step_height + footing_gap)) return std::max(tread->point.y, touch.point.y);
    }
    return std::nullopt;
  }

  [[nodiscard]] bool bears(const Touch& touch) const {
    if (walkable(touch.normal)) return true;
    return touch.normal.y > 0.01f && !pushable(touch.body) && stair_height(touch, touch.point.y + 0.1f);
  }

  void shift_up(float distance) {
    capsule_.origin.y += distance;
    world_.teleport(entry_.body, {capsule_.origin, world_.pose(entry_.body).rotation});
  }

  /// The velocity of the ground under it. On a turntable this follows the chord, or it would creep outwards.
  [[nodiscard]] Vec3 carrying_velocity(float dt) const {
    const Body ground = world_.body(entry_.ground);
    const Vec3 velocity = ground.velocity_at(entry_.ground_point);
    return velocity + glm::cross(ground.angular_velocity(), velocity - ground.linear_velocity()) * (dt / 2);
  }

  [[nodiscard]] bool ground_is_gone(float dt) const {
    return !world_.contains(entry_.ground) || !world_.body(entry_.ground).enabled() ||
           !(glm::distance(carrying_velocity(dt), entry_.ground_velocity) < most_jolt);
  }

  /// How far it must rise to move by `stride` over a stair's edge, or nothing if the touch is no stair to climb.
  [[nodiscard]] std::optional<float> rise_over(const Touch& touch, Vec3 stride) const {
    if (pushable(touch.body)) return std::nullopt;
    const std::optional<float> tread = stair_height(touch, entry_.ground_point.y + def_.step_height + 0.005f);
    if (!tread) return std::nullopt;
    const float gap =
        std::max(0.0f, glm::dot(capsule_.origin + stride - touch.point, glm::normalize(level_part(touch.normal))));
    if (gap >= def_.radius) return 0;
    const float rise = *tread + std::sqrt(def_.radius * def_.radius - gap * gap) - (feet_height() + def_.radius);
    if (rise <= 0) return 0;
    return sweep(character_up, rise) ? std::nullopt : std::optional(rise);
  }

  /// How far it must rise to move by `stride` onto ground that is steeper than what it stands on. Left to the solver,
  /// the foot of a ramp or a low kerb would cost it speed.
  [[nodiscard]] float rise_onto(const Touch& touch, Vec3 stride) const {
    const float rise = -(glm::dot(stride, touch.normal) + std::max(touch.distance, 0.0f)) / touch.normal.y;
    const float rise_anyway = -glm::dot(stride, slope_normal()) / slope_normal().y;
    return rise > std::max(rise_anyway, 0.0f) + 0.001f && !pushable(touch.body) && !sweep(character_up, rise) ? rise
                                                                                                              : 0;
  }

  void walk(Vec3 velocity, float dt) {
    const Vec3 carried = carrying_velocity(dt);
    const Vec3 before = level_part(velocity - entry_.ground_velocity);
    Vec3 pace = approach(before, entry_.walk, def_.acceleration * dt);
    entry_.ground_velocity = carried;

    float rise = 0;
    look_around(glm::length(pace) * dt + footing_gap);
    for (const Touch& touch : touches()) {
      const float steepness = glm::length(level_part(touch.normal));
      if (walkable(touch.normal)) rise = std::max(rise, rise_onto(touch, pace * dt));
      if (walkable(touch.normal) || steepness < 0.1f) continue;
      const Vec3 away = level_part(touch.normal) / steepness;
      if (glm::dot(pace, away) >= 0) continue;
      if (const std::optional<float> needed = rise_over(touch, pace * dt)) {
        rise = std::max(rise, *needed);
        continue;
      }
      // The solver would turn speed into a steep slope into a climb, and shove a body with all its acceleration.
      const Body obstacle = world_.body(touch.body);
      float least =
          glm::dot(obstacle.velocity_at(touch.point) - carried, away) - std::max(touch.distance, 0.0f) / steepness / dt;
      if (obstacle.kind() == BodyKind::dynamic)
        least = std::min(least, glm::dot(before, away) - def_.push_force / def_.mass * dt);
      pace += away * std::max(0.0f, std::min(least, 0.0f) - glm::dot(pace, away));
    }

    const Vec3 slope = slope_normal();
    if (rise > 0) {
      shift_up(rise);
    } else {
      pace.y = -glm::dot(pace, slope) / slope.y;
    }
    // It has no friction, so cancel the part of gravity that would slide it. The rest is its weight on the ground.
    const Vec3 fall = world_.gravity() * (gravity_factor_ * dt);
    const Vec3 slide = fall - entry_.ground_normal * glm::dot(fall, entry_.ground_normal);
    body_.set_linear_velocity(carried + pace - (walkable(entry_.ground_normal) ? slide : fall));
  }

  /// Follows the ground over a crest or down a stair.
  void drop_to_ground() {
    const std::optional<Touch> below = sweep(-character_up, def_.step_height + footing_gap);
    if (below && below->distance > 0.002f && bears(*below)) shift_up(-below->distance);
  }

  void stand(bool was_standing) {
    reach_ = footing_gap;
    Vec3 velocity = body_.linear_velocity();
    std::optional<Touch> best;
    for (const Touch& touch : touches()) {
      if ((best && touch.normal.y <= best->normal.y) || !bears(touch)) continue;
      const float parting = glm::dot(velocity - world_.body(touch.body).velocity_at(touch.point), touch.normal);
      // It has landed once the solver has stopped its fall, and not if it is on its way up.
      if (was_standing || (touch.distance < 0.005f && parting < 0.1f)) best = touch;
    }
    if (!best) return;
    entry_.ground = best->body;
    entry_.ground_point = best->point;
    entry_.ground_normal = best->normal;
    entry_.ground_velocity = world_.body(best->body).velocity_at(best->point);
    const Vec3 slope = slope_normal();
    const float parting = glm::dot(velocity - entry_.ground_velocity, slope);
    // A fall that the solver has yet to stop stays, so that the ground feels it.
    if (parting < 0 && !was_standing) return;
    velocity.y -= parting / slope.y;
    body_.set_linear_velocity(velocity);
  }

  PhysicsWorld& world_;
  Characters::Entry& entry_;
  const CharacterDef& def_;
  Body body_;
  PlacedGeometry capsule_;
  float least_ground_y_;
  Filter filter_ = body_.filter();
  float gravity_factor_ = body_.def().gravity_factor;
  float reach_ = 0;
};

}  // namespace

void steer_character(PhysicsWorld& world, Characters::Entry& character, float dt) {
  Walker(world, character).steer(dt);
}

void settle_character(PhysicsWorld& world, Characters::Entry& character) { Walker(world, character).settle(); }

bool still_passing_through(PhysicsWorld& world, const Characters::Entry& character) {
  const Bounds box = world.body(character.body).bounds();
  const Bounds around{box.min - 0.1f, box.max + 0.1f};
  return std::any_of(character.passed_through.begin(), character.passed_through.end(),
                     [&](BodyId id) { return world.contains(id) && world.body(id).bounds().overlaps(around); });
}

}  // namespace tactus
