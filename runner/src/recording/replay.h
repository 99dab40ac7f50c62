#pragma once

#include <tactus/runner/config.h>

#include "runner/src/recording/departure.h"
#include "runner/src/recording/recording_file.h"

namespace tactus {

/// A recording that is being played: which take it is in, and what that take expects.
class Replay {
 public:
  /// Loads `config.replay`, and replaces the settings and flags in `config` with the recording's. Throws a UsageError
  /// if it does not have `config.seek`.
  explicit Replay(Config& config);

  [[nodiscard]] const Recording& recording() const { return recording_; }
  /// What the app is set up with at the recording's launch.
  [[nodiscard]] const RunSettings& launch_settings() const { return launch_settings_; }
  [[nodiscard]] std::size_t take_number() const { return take_; }
  [[nodiscard]] const Take& take() const { return recording_.takes()[take_]; }
  /// Null in the last.
  [[nodiscard]] const Take* take_after() const { return take_ + 1 < recording_.takes().size() ? &take() + 1 : nullptr; }
  void next_take() { ++take_; }
  void rewind() { take_ = 0; }

  [[nodiscard]] const Arrivals& arrivals(StepIndex step) const { return recording_.arrivals(take(), step); }
  [[nodiscard]] std::optional<View> view(StepIndex step) const { return recording_.view(take(), step); }
  /// Compares the state just before the simulation's next step with the recording's, if that has a hash for it. It
  /// returns a departure only if that goes further than those before it.
  [[nodiscard]] std::optional<Departure> check(Simulation& simulation, const StateFunction& app_state);
  /// How far the replay has left the recording, if it has.
  [[nodiscard]] std::optional<Departure::Kind> departed() const { return departed_; }

  /// The step of the latest keyframe at or before `step` that playing would lead to.
  [[nodiscard]] std::optional<StepIndex> keyframe_for(StepIndex step) const;
  /// The one that a take opens with borrows looks, so that a change of those is told like any other.
  [[nodiscard]] StoredRun keyframe(StepIndex step) const;

 private:
  Recording recording_;
  std::size_t take_ = 0;
  bool hashes_apply_;
  bool trusts_keyframes_;
  RunSettings launch_settings_;
  DepartureJudge judge_;
  std::optional<Departure::Kind> departed_;
};

}  // namespace tactus
