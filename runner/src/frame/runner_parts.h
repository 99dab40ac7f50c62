#pragma once

#include <tactus/runner/runner.h>

#include "runner/src/frame/frame_meter.h"
#include "runner/src/frame/scheduler.h"
#include "runner/src/step/director.h"
#include "runner/src/step/edits.h"
#include "runner/src/tools/state_watch.h"

namespace tactus {

/// What a Runner is made of. runner.cc runs frames with it, and runner_control.cc answers the rest.
struct RunnerParts {
  RunnerParts(Launch launch, Host& its_host, Clock& its_clock);

  /// Runs `work`. If that throws, the run is over.
  template <class Work>
  void or_end(const Work& work) {
    try {
      work();
    } catch (...) {
      end_with_failure();
    }
  }
  [[noreturn]] void end_with_failure();

  /// Runs a command now, or before the next steps if a frame is under way. Its host time is not offered.
  void command(std::function<void()> work);
  /// Whether another step may run. At a recording's end, this pauses or ends the run.
  bool may_step();
  void run_step();
  void set_blend(float blend) const { director.presentation().set_blend(blend); }
  [[nodiscard]] PerApp& per_app() { return director.per_app(); }
  /// Whether the app is giving a command while a recording plays, which holds what that did the first time.
  [[nodiscard]] bool app_commands_replay() const {
    return director.replay() != nullptr && director.wall().side() == Wall::Side::presentation;
  }

  Config config;
  Host& host;
  Clock& clock;
  std::shared_ptr<Inbox> inbox = std::make_shared<Inbox>();
  Trace trace;
  Director director;
  Scheduler scheduler;
  FrameMeter meter;
  EditDesk edits;
  StateWatch watch;

  InputContext input;  // Of this frame.
  std::vector<InputEvent> polled;
  std::vector<std::function<void()>> commands;

  std::optional<Duration> last_reading;  // Of the host clock.
  Duration command_time{};               // Since that reading.
  Duration frame_budget;
  FrameRecord frame;  // The one under way.
  Duration latest_host_time{};
  std::int64_t frames = 0;
  StepIndex steps = 0;  // Run forwards, whatever the step index does.
  StepIndex manual_steps = 0;
  bool paused;
  bool in_frame = false;
  std::optional<int> status;
};

}  // namespace tactus
