// The characters' state: its one list of fields.

#include "core/internal/checks.h"
#include "core/internal/state_fields.h"
#include "physics/internal/characters.h"
#include "physics/src/world/fields.h"

namespace tactus {
namespace {

void character_fields(auto& fields, auto& character) {
  auto& def = character.def;
  fields.plain("body", character.body);
  fields.plain("radius", def.radius);
  fields.plain("height", def.height);
  fields.plain("mass", def.mass);
  fields.plain("max_slope", def.max_slope);
  fields.plain("step_height", def.step_height);
  fields.plain("acceleration", def.acceleration);
  fields.plain("air_acceleration", def.air_acceleration);
  fields.plain("swing_acceleration", def.swing_acceleration);
  fields.plain("push_force", def.push_force);
  filter_fields(fields, def.filter);
  sim::axes_fields(fields, "lock_position", def.lock_position);
  fields.plain("walk", character.walk);
  fields.plain("ground", character.ground);
  fields.plain("ground_point", character.ground_point);
  fields.plain("ground_normal", character.ground_normal);
  fields.plain("ground_velocity", character.ground_velocity);
  fields.plain("stepped_to", character.stepped_to);
  fields.plain("hand_joint", character.hand_joint);
  fields.plain("passed_through", character.passed_through);
}

}  // namespace

void Characters::hash(Hasher& hasher) const {
  HashedFields fields(hasher);
  fields.list("characters", states_, [&](const CharacterState& character) { character_fields(fields, character); });
}

void Characters::state(NamedFields& fields) {
  const auto label = [&](std::size_t at) { return concat("character ", states_[at].body.index); };
  fields.list("characters", states_, label, [&](CharacterState& character) { character_fields(fields, character); });
  if (!fields.restoring()) return;
  for (std::size_t at = 0; at < states_.size(); ++at) {
    const CharacterState& character = states_[at];
    validate(character.def);
    for (const Vec3 vector : {character.walk, character.ground_point, character.ground_normal,
                              character.ground_velocity, character.stepped_to}) {
      require_finite("in the saved state, a character's motion", vector);
    }
    if (at > 0 && states_[at - 1].body >= states_[at].body) fail("in the saved state, the characters are out of order");
  }
}

std::size_t Characters::bytes() const {
  std::size_t total = states_.size() * sizeof(CharacterState);
  for (const CharacterState& character : states_) total += character.passed_through.size() * sizeof(BodyId);
  return total;
}

}  // namespace tactus
