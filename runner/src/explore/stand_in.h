#pragma once

#include "runner/src/explore/moves.h"
#include "runner/src/step/app_instance.h"

namespace tactus {

/// A copy of the app that can be put in any state of the run and played from there. It logs nothing, and all its steps
/// count as run again, so that they make no sound.
class StandIn {
 public:
  /// Sets the app up with these settings and flags.
  StandIn(const AppFactory& make_app, const RunSettings& settings);
  StandIn(const StandIn&) = delete;
  StandIn& operator=(const StandIn&) = delete;
  ~StandIn();

  [[nodiscard]] AppInstance& app() { return app_; }
  [[nodiscard]] Stepper& stepper() { return app_.stepper(); }
  [[nodiscard]] const Config& config() const { return launch_.config; }
  [[nodiscard]] StepIndex step() const { return app_.clock().step(); }
  /// Whether the latest step ended the run.
  [[nodiscard]] bool finished() const { return finished_; }

  /// A disabled body does not end a run, so it must not hide a failure of another kind that comes after it.
  void look_for(const StepFailure& failure) {
    heeds_disabled_bodies_ = failure.kind == StepFailure::Kind::disabled_body;
  }
  void restore(const Keyframe& keyframe);
  /// Runs the next step with those of `moves` that are for it. After a failure, only a restore may follow.
  [[nodiscard]] std::optional<StepFailure> run(std::span<const PlayedMove> moves, StepObserver* observer = nullptr);

 private:
  Launch launch_;
  ManualClock clock_;
  Trace trace_{clock_, false};
  Timeline timeline_{{}};
  AppInstance app_;
  Arrivals arrivals_;
  bool finished_ = false;
  bool heeds_disabled_bodies_ = true;
};

/// A few stand-ins on as many threads. No result may depend on which of them does a job.
class Troupe {
 public:
  Troupe(const AppFactory& make_app, const RunSettings& settings, int threads);

  [[nodiscard]] std::size_t size() const { return stand_ins_.size(); }
  [[nodiscard]] StandIn& first() { return *stand_ins_[0]; }
  void look_for(const StepFailure& failure);
  /// Calls `job(index, stand_in)` for each index below `count`.
  template <class Job>
  void for_each(std::size_t count, const Job& job) {
    workers_.for_each(count, [&](std::size_t index, int thread) { job(index, *stand_ins_[thread]); });
  }

 private:
  std::vector<std::unique_ptr<StandIn>> stand_ins_;
  Workers workers_;
};

/// Whether they are the same check, or the same error but for the numbers in its message.
bool fail_alike(const StepFailure& a, const StepFailure& b);

/// Moves that fail.
struct FailingRun {
  Moves moves;
  StepFailure failure;
};

}  // namespace tactus
