#pragma once

#include "runner/src/step/rollback.h"

namespace tactus::detail {

/// A run without its frames: a series of takes, from one reset, restart or load to the next. It owns and connects the
/// parts that steps need, and carries out the commands that change several of them at once.
class Session {
 public:
  /// Sets the app up. `config` takes on the settings of a replay or a save. It, `user`, `clock` and `trace` must
  /// outlive this. `watched` says that someone is there.
  Session(std::unique_ptr<Callbacks> app, AppFactory make_app, Config& config, UserInput& user, Clock& clock,
          Trace& trace, bool watched);

  [[nodiscard]] AppInstance& app() { return app_; }
  [[nodiscard]] Stepper& stepper() const { return app_.stepper(); }
  [[nodiscard]] const SimClock& clock() const { return app_.clock(); }
  [[nodiscard]] Feed& feed() { return feed_; }
  [[nodiscard]] Findings& findings() { return findings_; }
  [[nodiscard]] CueBook& cues() { return cues_; }
  [[nodiscard]] UserInput& user() { return user_; }
  [[nodiscard]] Trace& trace() { return trace_; }
  [[nodiscard]] Playhead& playhead() { return playhead_; }
  [[nodiscard]] Scribe& scribe() { return scribe_; }
  [[nodiscard]] Timeline& timeline() { return timeline_; }
  [[nodiscard]] std::int64_t rollbacks() const { return rollback_.count(); }

  /// Before a frame's steps: drains the mailbox, drops what is to be ignored, and rolls back for what is late.
  void receive();
  /// Runs the next step forwards. False if it has failed, and the run survives that.
  bool advance();
  /// No late post can change the steps before this one. It is never beyond the present.
  [[nodiscard]] StepIndex confirmed_step() { return std::min(rollback_.confirmed(), clock().step()); }
  [[nodiscard]] Hash confirmed_hash();
  /// Confirms the cues that can be, and returns the status of a Step::finish that can be. It is then in the state after
  /// that step. With `all`, nothing more is going to arrive.
  [[nodiscard]] std::optional<int> confirm(bool all);
  /// Those who are not on this machine leave with the next live step. By default the first of those present stay.
  void keep_local_players(std::vector<PlayerId> preferred = {});
  /// Makes ready for the next step, following a recording from take to take. False at a recording's end.
  bool has_next_step();

  /// Sets out for just before `target`, or as near as the timeline reaches.
  void set_out(StepIndex target);
  /// Goes on that way for about this long, if it has set out.
  void travel(Duration slice);
  /// Goes all the rest of it, and logs how far it has got if that is slow.
  void arrive();
  /// Runs a replay on to just before `step` of the take with that number, or as far as it goes. With `skips`, takes
  /// that the wanted one does not follow from are left out.
  void catch_up(std::size_t take, StepIndex step, bool skips);
  /// Takes over when the replay is at its end, and then plays what is left of `script`.
  void go_live_at_end(std::vector<TimedInput> script);
  void take_over();
  void reset();
  void restart();
  void restart_with(PhysicsEngine engine);
  void start_recording(const std::string& path, std::optional<Duration> last, TakeStart start);
  [[nodiscard]] Save save();
  /// Does all of a load that can fail, and changes nothing.
  [[nodiscard]] std::shared_ptr<Successor> prepare_load(const Save& save);
  void load(Successor& successor);

  /// Adds a command to the recording.
  void note(Command command, double value = 0) { scribe_.note(command, value); }
  void shut_down();

 private:
  void warn_of_short_baseline();
  void launch();
  void travel_while(const std::function<bool()>& has_time);
  void start_again(TakeStart start);
  /// `position` counts on through the recording's takes.
  void seek_across_takes(StepIndex position);
  /// False if a step on the way has failed.
  bool leave_take(bool skips);
  /// False unless that is now.
  bool go_live_if_due();
  void open_recorded_take();
  void begin_take(TakeStart start);

  Config& config_;
  UserInput& user_;
  Clock& host_clock_;
  Trace& trace_;
  Timeline timeline_;
  Findings findings_;
  CueBook cues_;
  Feed feed_;  // These two come before the app, which is set up with their settings.
  std::optional<Save> opening_;
  AppInstance app_;
  Scribe scribe_;
  Playhead playhead_;
  Rollback rollback_;
  bool judged_replay_ = false;
  std::optional<std::vector<TimedInput>> script_after_replay_;
};

}  // namespace tactus::detail
