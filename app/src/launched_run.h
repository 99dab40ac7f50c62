#pragma once

#include <tactus/runner/runner.h>

#include "app/src/platform/platform.h"
#include "app/src/program.h"
#include "app/src/progress.h"
#include "app/src/results.h"
#include "app/src/watch/watched_run.h"

namespace tactus {

/// One run as a command line asks for it, from opening its window to writing its results.
class LaunchedRun {
 public:
  /// Throws if it cannot start. `results` have been checked, and `program.prepare` has been called.
  LaunchedRun(const Program& program, Launch launch, RunOptions options, Results results,
              const std::optional<std::string>& watch_folder = {});

  /// Runs one frame, and says whether the run goes on. It logs what is thrown.
  [[nodiscard]] bool frame();
  /// Once, after the last frame: writes the results, shuts the app down and returns the exit status.
  int finish();

  [[nodiscard]] Runner& runner() { return *runner_; }

 private:
  void attempt(const std::function<void()>& work);
  [[nodiscard]] bool tend_headless();

  std::string command_;
  RunOptions options_;
  Results results_;
  std::optional<WatchedRun> watched_;
  StopSignals signals_;
  std::unique_ptr<GraphicsHost> graphics_;
  BlindHost blind_;
  std::unique_ptr<Clock> clock_;
  std::optional<Runner> runner_;
  std::optional<Progress> progress_;
  int failure_ = 0;
  StepIndex first_step_ = 0;
  StepIndex last_step_ = 0;
  std::int64_t idle_frames_ = 0;
};

}  // namespace tactus
