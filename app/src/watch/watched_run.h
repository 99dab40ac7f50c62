#pragma once

#include <tactus/app/hosts.h>
#include <tactus/runner/runner.h>

#include "app/src/watch/watch_folder.h"

namespace tactus {

/// A child's side of `--watch`: it takes the run over from the build before, and hands it on to the next.
class WatchedRun {
 public:
  /// Changes `config` to record the run, and to replay the one before.
  WatchedRun(WatchFolder folder, Config& config);

  /// Before `setup`. A build that hangs on its way must not cover the window of the one before.
  void prepare(GraphicsHost& window) const;
  /// Before the first frame.
  void arrive(Runner& runner, GraphicsHost& window);
  void after_frame(Runner& runner, GraphicsHost& window);
  void after_last_frame() const { folder_.write(WatchFile::ending); }
  /// Whether the next build has taken over, so that this one must write no results.
  [[nodiscard]] bool dismissed() const { return dismissed_; }
  /// For a run that has ended without an error. Returns its exit status.
  [[nodiscard]] int finish(const Runner& runner) const;

 private:
  struct Handover {
    bool goes_live = true;  // At the end of the previous run, which is not so for one that the user gave.
    StepIndex step = 0;
    std::optional<Vec2> window_position;
    Vec2 window_size{0};
    std::string rest;
    std::optional<StepIndex> failed_step{};  // In this build or an earlier one.

    void state(State& state);
  };

  void hand_over(Runner& runner, GraphicsHost& window) const;

  WatchFolder folder_;
  bool follows_a_build_;
  bool user_replays_;
  bool user_records_;
  std::vector<TimedInput> script_;
  Handover received_;
  StepIndex arrived_at_ = 0;
  bool live_ = false;
  bool dismissed_ = false;
};

}  // namespace tactus
