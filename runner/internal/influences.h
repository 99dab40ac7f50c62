#pragma once

#include <tactus/core/id.h>
#include <tactus/core/math.h>
#include <tactus/core/time.h>

#include <string>
#include <vector>

namespace tactus {

/// One thing that changed a body's motion in one step.
struct Influence {
  enum class Kind : std::uint8_t {
    contact,
    joint,
    parting,  ///< A contact ended or a joint broke, and the body began to move.
    force,    ///< From here to `placed`, the app's doing.
    impulse,
    velocity,
    created,
    steered,
    placed,
    gravity,
    rest,  ///< What the others leave unexplained: friction, damping and locks.
  };

  Kind kind = Kind::contact;
  NodeId giver{};        ///< The other body, if there is one.
  std::string source{};  ///< That body's label, or the callback, event or input that it came from.
  Vec3 impulse{0};       ///< N·s.
  Vec3 twist{0};         ///< N·m·s, where it is known.
  /// How much faster it left the body along its direction; m/s. Zero for what only stops, bounces or holds it.
  float gain = 0;

  [[nodiscard]] bool by_app() const { return kind >= Kind::force && kind <= Kind::placed; }
};

/// Such as "Contact" or "Velocity set".
std::string_view name_of(Influence::Kind kind);

/// All that changed one body's motion in one step.
struct StepAccount {
  StepIndex step = 0;
  std::vector<Influence> influences{};
  Vec3 velocity_change{0};  ///< M/s. Times the mass, it is the sum of the impulses.
  bool was_moving = false;
  bool moves = false;
};

}  // namespace tactus
