#pragma once

#include "runner/internal/allowance.h"
#include "runner/internal/shared_run.h"
#include "runner/src/feed/feed.h"

namespace tactus {

/// Turns what happens on this machine into its players' turns, a few steps ahead of the simulation.
class OwnTurns {
 public:
  /// Its first turn is for the step of `clock`. What a script has before that is skipped.
  OwnTurns(Feed& feed, std::vector<PlayerId> players, const SimClock& clock);

  [[nodiscard]] const std::vector<PlayerId>& players() const { return players_; }
  /// The step of the next turn.
  [[nodiscard]] StepIndex end() const { return clock_.step(); }
  /// It may be empty.
  [[nodiscard]] Turn next();
  /// The edits that it has taken for this step or a later one, in order. It forgets earlier ones.
  [[nodiscard]] std::vector<EventData> edits_from(StepIndex step);

 private:
  [[nodiscard]] TurnItem item_of(Arrival& arrival) const;
  void hold_back(const TurnItem& item);

  Feed& feed_;
  std::vector<PlayerId> players_;
  SimClock clock_;
  Arrivals arrivals_;
  std::vector<TurnItem> waiting_;  // For want of room.
  // The latest of each axis and of the mouse, which go out sixty times a second at most.
  std::vector<TurnItem> gliding_;
  std::vector<std::pair<StepIndex, EventData>> sent_edits_;
  StepIndex next_glide_ = 0;
  Allowance bytes_{turn_limits::bytes_a_second, turn_limits::bytes_in_step};  // In simulation time.
};

}  // namespace tactus
