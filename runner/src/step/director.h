#pragma once

#include "core/internal/workers.h"
#include "runner/src/recording/recorder.h"
#include "runner/src/recording/replay.h"
#include "runner/src/step/inbox.h"
#include "runner/src/step/stepper.h"

namespace tactus {

/// What the runner knows of one app, and forgets when a restart builds the next.
struct PerApp {
  std::function<bool(Scene&)> pause_condition;
  bool condition_held = false;
  std::optional<std::int64_t> first_frame;  ///< In which its `update` ran.
};

/// Decides what each step gets, whether that is live input, the past or a recording, and moves the simulation along
/// its history in both directions. It knows no host time.
class Director {
 public:
  /// Sets the app up. `config` takes on a replay's settings, and must outlive this.
  Director(std::unique_ptr<Callbacks> app, AppFactory make_app, Config& config, Inbox& inbox, Trace& trace);

  [[nodiscard]] Stepper& stepper() const { return *stepper_; }
  [[nodiscard]] Wall& wall() const { return stepper_->wall(); }
  [[nodiscard]] Simulation& simulation() const { return stepper_->simulation(); }
  [[nodiscard]] Presentation& presentation() const { return stepper_->presentation(); }
  [[nodiscard]] Scene& scene() const { return stepper_->scene(); }
  [[nodiscard]] StepIndex step() const { return simulation().clock().step(); }
  [[nodiscard]] Timeline& timeline() { return timeline_; }
  [[nodiscard]] PerApp& per_app() { return per_app_; }
  [[nodiscard]] const Replay* replay() const { return replay_ ? &*replay_ : nullptr; }
  /// Whether the next step takes live input.
  [[nodiscard]] bool live() const { return !replay_ && step() == timeline_.last(); }

  /// Once a frame, before the steps: drops what is to be ignored, and rolls back for what is late.
  void sort_inbox();
  /// Makes ready for the next step, following a recording's resets and restarts. False at a recording's end.
  bool has_next_step();
  /// The rate that the next step will run at.
  [[nodiscard]] int next_rate() const;
  void advance();
  /// The status that a step has finished the run with since the last call, if one has. A rollback's steps count.
  [[nodiscard]] std::optional<int> take_finish_status() { return std::exchange(finish_status_, std::nullopt); }

  void set_rate(int rate);
  void seek(StepIndex target);
  /// Keys that the past held and the `user` does not come up, and the cursor and sticks go where the user has them.
  void take_over(const Input& user);
  void reset();
  void restart(const Input& user);
  void note(Command command, double value = 0);
  /// After an exception, which may have left a step half done and half recorded.
  void mark_failed() { failed_ = true; }
  [[nodiscard]] bool failed() const { return failed_; }
  /// Hands the recording's latest bytes to the system.
  void flush();
  void shut_down();

  struct Counts {
    StepIndex rerun_steps = 0;
    std::int64_t rollbacks = 0;
    std::int64_t refused_events = 0;
  };
  [[nodiscard]] const Counts& counts() const { return counts_; }

 private:
  void build(std::unique_ptr<Callbacks> app);
  void rebuild();
  void open_take(RecordType opened_by);
  void run_step(const Arrivals& arrivals);
  void run_twice(const Arrivals& arrivals, bool rerun);
  void account_for_state(bool record);
  void roll_back();
  void catch_up_with(const Input& user);
  void refuse(std::int64_t count, std::string_view why);

  AppFactory make_app_;
  Config& config_;
  Inbox& inbox_;
  Trace& trace_;
  std::optional<Replay> replay_;
  Workers workers_;
  Timeline timeline_;
  std::unique_ptr<Stepper> stepper_;
  PerApp per_app_;
  std::optional<Recorder> recorder_;
  std::optional<int> wanted_rate_;
  std::optional<int> finish_status_;
  StepIndex first_unseen_ = 0;  // Steps before this one have run already.
  Arrivals arrivals_;
  Arrivals late_;
  Counts counts_;
  bool failed_ = false;
};

/// Makes an app and calls its `configure`.
std::unique_ptr<Callbacks> make_configured_app(const AppFactory& make_app, Config& config);

}  // namespace tactus
