#pragma once

#include "runner/src/step/rollback.h"

namespace tactus::detail {

/// A run without its frames: a series of takes, from one reset or restart to the next. It owns and connects the parts
/// that steps need, and carries out the commands that change several of them at once.
class Session {
 public:
  /// Sets the app up. `config` takes on a replay's settings. It, `user` and `trace` must outlive this.
  Session(std::unique_ptr<Callbacks> app, AppFactory make_app, Config& config, UserInput& user, Trace& trace);

  [[nodiscard]] AppInstance& app() { return app_; }
  [[nodiscard]] Stepper& stepper() const { return app_.stepper(); }
  [[nodiscard]] const SimClock& clock() const { return app_.clock(); }
  [[nodiscard]] Feed& feed() { return feed_; }
  [[nodiscard]] Playhead& playhead() { return playhead_; }
  [[nodiscard]] Timeline& timeline() { return timeline_; }
  [[nodiscard]] std::int64_t rollbacks() const { return rollback_.count(); }

  /// Before a frame's steps: drains the mailbox, drops what is to be ignored, and rolls back for what is late.
  void receive();
  /// Makes ready for the next step, following a recording's resets and restarts. False at a recording's end.
  bool has_next_step();

  /// To just before `target`, or as near as the timeline reaches.
  void seek(StepIndex target);
  void take_over();
  void reset();
  void restart();

  /// Adds a command to the recording.
  void note(Command command, double value = 0) { recorder_.add_command({command, clock().step(), value}); }
  /// Hands the recording's latest bytes to the system.
  void flush() { recorder_.flush(); }
  void shut_down();

 private:
  void open_take(TakeStart start);

  UserInput& user_;
  Trace& trace_;
  Timeline timeline_;
  Feed feed_;  // Before the app, which is set up with a replay's settings.
  AppInstance app_;
  Recorder recorder_;
  Playhead playhead_;
  Rollback rollback_;
};

}  // namespace tactus::detail
