#include "physics/src/character/stride.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "physics/internal/physics_world.h"
#include "physics/src/character/half_spaces.h"
#include "physics/src/character/surroundings.h"

// The capsule is tried where it would end up, and what it overlaps there either raises it or becomes a wall. Planes
// taken where it starts would also stop it at edges that it only passes, such as the seams of a wall. A long stride is
// planned in legs of half a radius, so each leg meets one stair and jumps over nothing.
namespace tactus {
namespace {

constexpr int most_legs = 64;
constexpr int most_tries = 8;  // For each leg.

class StridePlanner {
 public:
  StridePlanner(PhysicsWorld& world, const CharacterState& character, Vec3 wish, Vec3 last_pace, float dt)
      : world_(world),
        character_(character),
        def_(character.def),
        margins_(def_),
        wish_(wish),
        last_pace_(last_pace),
        dt_(dt),
        legs_wanted_(std::ceil(glm::length(along_plane(wish, plane_)) * dt / (def_.radius / 2))),
        legs_(static_cast<int>(std::clamp<float>(legs_wanted_, 1, most_legs))),
        leg_time_(dt / std::max(legs_wanted_, 1.0f)),
        around_(world, character, legs_ * def_.radius / 2 + (legs_ - 1) * def_.step_height) {}

  Stride plan() {
    // An edge's normal turns under it during the step, so pressing on one would speed it up or slow it.
    climbs_ = around_.on_edge({{character_.ground_point, character_.ground_normal}, character_.ground});
    Vec3 paces(0);
    for (int leg = 1; leg <= legs_; ++leg) paces += walk_leg(leg * leg_time_);
    Stride stride{.pace = paces / static_cast<float>(legs_)};
    if (!climbs_) return stride;
    // With room to spare the solver does not meet the stair at all, so its own margins cannot hold up a slow walk.
    // Those include one step's fall.
    const float needed = top_ - start_.y;
    const float spare = margins_.footing + 2 * glm::length(world_.gravity()) * dt_ * dt_;
    const auto ceiling = around_.sweep(start_, character_up, needed + spare);
    stride.lift = needed + (ceiling ? std::max(ceiling->distance - needed, 0.0f) : spare) / 2;
    return stride;
  }

 private:
  struct Climb {
    float rise = 0;
    float floor = 0;  // The height of what it gets onto.
  };

  [[nodiscard]] Vec3 lower_cap(Vec3 center) const { return center - character_up * (def_.height / 2 - def_.radius); }

  /// Moves `center_` on by one leg, which ends `elapsed` into the step, and returns its pace.
  Vec3 walk_leg(float elapsed) {
    std::array<HalfSpace, most_tries> walls;
    std::size_t wall_count = 0;
    Vec3 pace = wish_;
    Climb climb{.floor = floor_};
    const auto end_of_leg = [&] { return center_ + along_plane(pace, plane_) * leg_time_ + character_up * climb.rise; };

    for (int tries = 0; tries < most_tries; ++tries) {
      const Vec3 end = end_of_leg();
      Climb more;
      std::optional<HalfSpace> worst;
      float most_excess = 1e-4f * glm::length(wish_);
      for (const CharacterContact& contact : around_.contacts(end, margins_.landing)) {
        // How the gap changes with the pace, for a walk that keeps to its plane. This is what makes a wall of a
        // shallow ceiling, and lets it walk along a groove that rises.
        const Vec3 gradient = level_part(contact.normal) - level_part(plane_) * (contact.normal.y / plane_.y);
        const bool closes = glm::length(gradient) > 1e-3f && glm::dot(gradient, pace) < 0;
        const std::optional<Climb> over =
            closes || walkable(def_, contact.normal) ? climb_over(contact, end, closes) : std::nullopt;
        if (over && over->rise > more.rise) more = *over;
        if (over || !closes) continue;
        const HalfSpace wall = wall_at(contact, gradient, pace, elapsed);
        if (const float excess = wall.least - glm::dot(wall.normal, pace); excess > most_excess) {
          most_excess = excess;
          worst = wall;
        }
      }
      if (more.rise > 0) {
        climb = {climb.rise + more.rise, std::max(climb.floor, more.floor)};
      } else if (worst) {
        walls[wall_count++] = *worst;
        pace = nearest_within({walls.data(), wall_count}, wish_);
      } else {
        break;
      }
    }

    center_ = end_of_leg();
    top_ = std::max(top_, center_.y);
    floor_ = std::max(climb.floor, center_.y - def_.height / 2);
    if (climb.rise > 0) {
      climbs_ = true;
      plane_ = character_up;
    }
    return pace;
  }

  /// What it takes for the capsule at `center` to clear a contact. Nothing if that is no ramp or stair, or if there is
  /// no room overhead.
  [[nodiscard]] std::optional<Climb> climb_over(const CharacterContact& contact, Vec3 center, bool closes) const {
    // The solver stops whatever ends a step touching, so it keeps this far from what it is heading for.
    const float skin = closes ? margins_.landing : 0;
    Climb climb{.floor = contact.point.y};
    if (walkable(def_, contact.normal)) {
      // Left to the solver, the foot of a ramp or a low kerb would cost it speed.
      const float depth = skin - contact.distance - sunk_;
      if (depth < margins_.negligible || around_.pushable(contact.body)) return climb;
      climb.rise = depth / contact.normal.y;
    } else {
      if (around_.pushable(contact.body)) return std::nullopt;
      const std::optional<float> tread = around_.tread_height(contact, floor_ + def_.step_height + margins_.landing);
      if (!tread) return std::nullopt;
      const float radius = def_.radius + skin;
      const float from_edge = std::min(glm::length(level_part(center - contact.point)), radius);
      const float over_tread = std::sqrt((radius - from_edge) * (radius + from_edge));
      climb = {std::max(*tread + over_tread - lower_cap(center).y, 0.0f) + margins_.negligible, *tread};
    }
    const float lift = center.y + climb.rise - start_.y;
    return lift > 0 && around_.sweep(start_, character_up, lift) ? std::nullopt : std::optional(climb);
  }

  /// The paces that keep it out of a contact that it overlaps at `pace`. The solver would turn speed into a steep
  /// slope into a climb, wedge it under a ceiling, and shove a body with all its acceleration.
  [[nodiscard]] HalfSpace wall_at(const CharacterContact& contact, Vec3 gradient, Vec3 pace, float elapsed) const {
    const Body obstacle = world_.body(contact.body);
    const Vec3 away = glm::normalize(gradient);
    const float parting = glm::dot(character_.ground_velocity - obstacle.velocity_at(contact.point), contact.normal);
    float least = glm::dot(pace, away) - (contact.distance + parting * elapsed) / (glm::length(gradient) * leg_time_);
    if (obstacle.kind() == BodyKind::dynamic) {
      least = std::min(least, glm::dot(last_pace_, away) - def_.push_force / def_.mass * dt_);
    }
    return {away, std::min(least, 0.0f)};
  }

  PhysicsWorld& world_;
  const CharacterState& character_;
  const CharacterDef& def_;
  CharacterMargins margins_;
  Vec3 wish_, last_pace_;
  float dt_;

  // Where the legs so far have brought it.
  Vec3 start_ = world_.pose(character_.body).position;
  Vec3 center_ = start_;
  Vec3 plane_ = walking_plane(character_);
  float floor_ = character_.ground_point.y;
  float top_ = start_.y;
  bool climbs_ = false;

  // How far the solver has let it into the ground, which is no reason to rise.
  float sunk_ =
      std::clamp(def_.radius - glm::dot(lower_cap(start_) - character_.ground_point, character_.ground_normal), 0.0f,
                 margins_.footing);

  float legs_wanted_;
  int legs_;
  float leg_time_;
  Surroundings around_;
};

}  // namespace

Stride plan_stride(PhysicsWorld& world, const CharacterState& character, Vec3 wish, Vec3 last_pace, float dt) {
  return wish == Vec3(0) ? Stride{} : StridePlanner(world, character, wish, last_pace, dt).plan();
}

}  // namespace tactus
