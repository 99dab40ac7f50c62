#pragma once

#include <span>

#include "physics/internal/characters.h"
#include "physics/src/query/colliders.h"

namespace tactus {

inline constexpr Vec3 character_up{0, 1, 0};

inline Vec3 level_part(Vec3 v) { return {v.x, 0, v.z}; }

/// Every length that a character judges by is a share of its radius, so that all sizes behave alike.
struct CharacterMargins {
  explicit CharacterMargins(const CharacterDef& def)
      : footing(def.radius / 15), landing(def.radius / 60), negligible(def.radius / 300) {}

  float footing;     // Ground this near is still stood on.
  float landing;     // A fall ends on ground this near.
  float negligible;  // A gap or an overlap this small is left to the solver.
};

/// The point of a collider that is nearest to a character, or that a cast meets.
struct CharacterContact : SurfacePoint {
  BodyId body;
};

/// The colliders around one character, and what they are to it: ground, stairs or walls. A `center` is a place at
/// which its capsule is tried. A thread has one of these at a time.
class Surroundings {
 public:
  /// Sees what the capsule can meet within `reach` of where it is, and a step above and below that.
  Surroundings(PhysicsWorld& world, const CharacterState& character, float reach);

  /// The nearest points of all that is within `reach`. The list lasts until the next call.
  [[nodiscard]] std::span<const CharacterContact> contacts(Vec3 center, float reach) const;
  [[nodiscard]] std::optional<CharacterContact> sweep(Vec3 center, Vec3 direction, float reach) const;

  /// Light bodies are pushed aside, not climbed.
  [[nodiscard]] bool pushable(BodyId id) const;
  /// The height of the tread, if a steep contact is a stair: walkable just beyond it, no higher than `highest`, with
  /// ground no more than a step below.
  [[nodiscard]] std::optional<float> tread_height(const CharacterContact& contact, float highest) const;
  /// Whether a contact that is not level is on an edge of a static or kinematic body, and not on a face.
  [[nodiscard]] bool on_edge(const CharacterContact& contact) const;
  /// What holds it up, of all that is within `reach`: the most level ground or stair's edge, or else steep faces that
  /// it is wedged between, with the direction of their joint push as the normal.
  [[nodiscard]] std::optional<CharacterContact> foothold(Vec3 center, float reach) const;

 private:
  [[nodiscard]] std::optional<CharacterContact> ray_down(Vec3 from, float reach) const;
  [[nodiscard]] std::optional<CharacterContact> wedge(std::span<const CharacterContact> contacts) const;

  PhysicsWorld& world_;
  const CharacterDef& def_;
  const Geometry* capsule_;
  std::vector<Collider>& colliders_;
};

/// Whether a face is no steeper than the character's `max_slope`.
bool walkable(const CharacterDef& def, Vec3 normal);

/// The plane that it walks in. Perched on a stair's edge, that is level.
inline Vec3 walking_plane(const CharacterState& character) {
  return walkable(character.def, character.ground_normal) ? character.ground_normal : character_up;
}

/// `level`, with the rise or fall that keeps it in the plane.
inline Vec3 along_plane(Vec3 level, Vec3 normal) { return {level.x, -glm::dot(level, normal) / normal.y, level.z}; }

}  // namespace tactus
