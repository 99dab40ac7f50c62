#pragma once

#include "runner/internal/shared_run.h"
#include "runner/src/match/rollback_forecast.h"
#include "runner/src/step/session.h"

namespace tactus {

/// The recent steps of a match: everyone's turns, and states to go back to. It runs the steps, rolls back when a turn
/// comes for one that has run, and hands those that are confirmed to the recording and the cues.
///
/// A prediction is that nobody did anything new, so a step that gets no turn never runs twice for its own sake.
class MatchHistory {
 public:
  MatchHistory(detail::Session& session, const Config& config) : session_(session), config_(config) {}

  /// The present state is confirmed, and no step before `heard` gives a cue. The run may have just finished.
  void begin(StepIndex heard, std::optional<int> finish = {});
  [[nodiscard]] bool begun() const { return !states_.empty(); }
  void add(const Turn& turn);
  void confirm(StepIndex step) { confirmed_ = std::max(confirmed_, step); }
  [[nodiscard]] StepIndex confirmed() const { return confirmed_; }

  /// Rolls back if it must, and settles the steps that are confirmed.
  void update();
  /// The steps before this one have run with all their turns, and been handed on.
  [[nodiscard]] StepIndex settled() const { return states_.begin()->first; }
  [[nodiscard]] Hash settled_hash();
  void at_settled(const std::function<void()>& look) {
    session_.stepper().peek(states_.begin()->second.keyframe, look);
  }
  /// No step from this one on can run now, because one before it has finished the run or it has failed.
  [[nodiscard]] StepIndex barrier() const;
  /// Nothing unless it is there, and that is settled.
  [[nodiscard]] std::optional<RunEnd> end();
  [[nodiscard]] detail::SharedRun::Pace& pace() { return pace_; }
  [[nodiscard]] const detail::SharedRun::Pace& pace() const { return pace_; }

  /// Runs the next step. One that fails is tried again once it is confirmed and the run may end, and only then throws.
  void advance();
  /// Gives up the steps that are not settled.
  void rewind();

  [[nodiscard]] std::vector<StateCheck> take_checks() { return std::exchange(new_checks_, {}); }
  [[nodiscard]] Save save(std::optional<StepIndex> at, Stepper::SetupAssets assets);
  [[nodiscard]] std::vector<Turn> turns_from(StepIndex step) const;
  /// The earliest step for which it still has all turns.
  [[nodiscard]] StepIndex turns_start() const { return turns_start_; }

  struct Counts {
    std::int64_t rollbacks = 0;
    StepIndex rerun_steps = 0;
  };
  [[nodiscard]] const Counts& counts() const { return counts_; }
  [[nodiscard]] StepIndex take_depth() { return std::exchange(depth_, 0); }

 private:
  struct KeptState {
    Keyframe keyframe;
    std::optional<RecordedHashes> hashes{};  // If it is a check's.
  };

  [[nodiscard]] StepIndex step() const { return session_.clock().step(); }
  [[nodiscard]] bool is_check(StepIndex step) const { return step % pace_.between_checks == 0; }
  const Arrivals& arrivals_of(const SimClock& clock);
  /// False if it has failed, and is back before that step.
  bool run_step(bool rerun, bool heard);
  void keep_state();
  void keep_state_if_wanted();
  void roll_back();
  void settle();
  void keep_check(const Keyframe& state);

  detail::Session& session_;
  const Config& config_;
  detail::SharedRun::Pace pace_;
  std::map<StepIndex, std::vector<TurnItem>> turns_;
  StepIndex turns_start_ = 0;
  std::map<StepIndex, KeptState> states_;  // From the settled step on.
  std::map<StepIndex, Keyframe> checked_;  // Earlier ones.
  std::size_t most_states_ = 0;            // In each of those two, as far as there is a choice.
  std::vector<StateCheck> new_checks_;
  StepIndex confirmed_ = 0;
  StepIndex heard_ = 0;
  StepIndex first_unseen_ = 0;
  std::optional<StepIndex> first_wrong_;
  std::optional<std::pair<StepIndex, int>> finish_;
  std::optional<StepIndex> failed_at_;
  RollbackForecast forecast_;
  Arrivals arrivals_;
  Counts counts_;
  StepIndex depth_ = 0;
};

}  // namespace tactus
