#pragma once

#include <span>

#include "runner/internal/arrival.h"
#include "scene/internal/sim_clock.h"

namespace tactus {

/// An arrival that is tied to a step and not to a time, so that it can be moved.
struct PlayedMove {
  StepIndex step = 0;
  decltype(Arrival::what) what{};
  Source source = Source::script;
  Duration offset{};  ///< From the step's first instant.

  /// Null unless it is input.
  [[nodiscard]] const InputEvent* input() const { return std::get_if<InputEvent>(&what); }
  /// Null unless it is a press or a release.
  [[nodiscard]] const InputEvent* key() const;
  /// Equal for all uses of one key, axis or type of event.
  [[nodiscard]] std::string control() const;
};

/// In order of step.
using Moves = std::vector<PlayedMove>;

PlayedMove move_of(const Arrival& arrival, const SimClock& clock);
/// Replaces `out` with what those of `moves` that are for the clock's step arrive as.
void arrivals_of(std::span<const PlayedMove> moves, const SimClock& clock, Arrivals& out);

/// Puts them in order, and drops each press of a key that is down and each release of one that is not.
void tidy_moves(Moves& moves, std::span<const Key> held_at_start);

}  // namespace tactus
