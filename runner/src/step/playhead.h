#pragma once

#include "runner/src/recording/recorder.h"
#include "runner/src/step/app_instance.h"
#include "runner/src/step/feed.h"

namespace tactus {

/// Moves the simulation along its history, in both directions. Every step runs through it, so it is what tells the
/// recorder, the replay and the timeline of each new state. It knows no host time.
class Playhead {
 public:
  enum class Runs { once, twice };  ///< Each step; twice for Config::check_determinism.

  Playhead(AppInstance& app, Feed& feed, Timeline& timeline, Recorder& recorder, Runs runs);

  /// The present state is step 0 of a new history: that of the replay's present take, if there is one.
  void begin_take();
  /// Runs the next step.
  void advance();
  /// Runs the next step, which has run before, outside the ledger.
  void rerun();
  /// Goes back, or ahead, to `keyframe`.
  void jump_to(const Keyframe& keyframe) { app_.stepper().restore(keyframe); }
  /// To just before `target`, which is on the timeline.
  void seek(StepIndex target);
  /// The next step, which has run before, gets other arrivals. Later ones keep theirs.
  void amend(const Arrivals& arrivals);
  /// The steps from here on are new ones.
  void branch();

  /// The status that a step has finished the run with since the last call, if one has. A rollback's steps count.
  [[nodiscard]] std::optional<int> take_finish_status() { return std::exchange(finish_status_, std::nullopt); }
  [[nodiscard]] StepIndex rerun_steps() const { return rerun_steps_; }

 private:
  [[nodiscard]] StepIndex step() const { return app_.clock().step(); }
  void account_for_state(bool record);

  AppInstance& app_;
  Feed& feed_;
  Timeline& timeline_;
  Recorder& recorder_;
  Runs runs_;
  std::optional<int> finish_status_;
  StepIndex first_unseen_ = 0;  // Steps before this one have run already.
  StepIndex rerun_steps_ = 0;
};

}  // namespace tactus
