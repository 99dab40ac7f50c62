#pragma once

#include <tactus/core/state_io.h>
#include <tactus/runner/callbacks.h>
#include <tactus/runner/clock.h>
#include <tactus/runner/explore.h>
#include <tactus/runner/host.h>
#include <tactus/runner/poster.h>
#include <tactus/runner/stats.h>
#include <tactus/runner/window.h>

#include <functional>
#include <memory>
#include <span>
#include <string>

namespace tactus {

class Trace;

namespace detail {
class CommandQueue;
class Debugger;
struct DebugTools;
class FrameMeter;
class Pacer;
class Presenter;
class RunStatus;
class Prediction;
class Session;
class SharedRun;
class Soundtrack;
class StepLoop;
class UserInput;
}  // namespace detail

/// Owns an app and its scene, and turns host time into fixed steps and pictures. `tactus::run` makes one; so can you:
///
///     Host host;
///     VirtualClock clock;
///     Runner runner(Launch([] { return std::make_unique<Bounce>(); }), host, clock);
///     while (runner.frame()) {}
///
/// One thread uses it; others post through a Poster. Commands given during a frame take effect before the next steps,
/// and those given between frames at once. A step cannot give any. While a recording plays, the app's own `reset`,
/// `restart` and `load` are ignored, since it holds them already; so are its own recordings, and its pauses unless the
/// host is interactive. In a match, commands that would take this peer out of step are ignored, with a warning.
class Runner {
 public:
  /// Builds the scene with the app's `setup`. The host and the clock must outlive it.
  Runner(Launch launch, Host& host, Clock& clock);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  /// Shuts down, if that has not been done, and logs any error in doing so.
  ~Runner();

  /// @name The loop
  /// @{

  /// Runs one frame, unless the run is over, and says whether it goes on. After an exception it is over.
  bool frame();
  [[nodiscard]] bool finished() const;  ///< Whether the run is over.
  /// What Step::finish or quit was given; but 1 after an exception, 3 after a divergence and 4 after a failed check.
  [[nodiscard]] int status() const;
  void quit(int status = 0);       ///< Ends the run after this frame.
  void draw_latest();              ///< Has the host draw the latest state, unblended and outside any frame.
  void shutdown();                 ///< Finishes the recording and the sound file, and calls the app's `shutdown`, once.
  [[nodiscard]] Window& window();  ///< What the host is to make of its window.
  /// @}

  /// @name Control
  /// @{
  [[nodiscard]] bool paused() const;  ///< Whether host time is being withheld.
  void pause();                       ///< Stops the steps. Frames go on.
  void resume();                      ///< Starts them again. From the past, that replays what happened.
  void single_step();                 ///< Pauses, and runs one step.
  void reset();                       ///< Zeroes simulation time and the step index, and keeps the scene.
  void restart();                     ///< Builds a new app and scene. References to the old ones dangle.
  /// Restarts under that engine, and leaves any replay. Throws if rollback or the determinism check rules it out.
  void restart_with(PhysicsEngine engine);
  /// Pauses after the step in which `condition` turns true, each time that it does. An empty one clears it, and so
  /// does a restart.
  void pause_when(std::function<bool(Scene&)> condition);
  /// Likewise, with the `reason` that the overlay and the log then give.
  void pause_when(std::function<bool(Scene&)> condition, std::string reason);
  /// Why it paused itself: a pause condition, a failure or a divergence. Empty if it did not, or has moved since.
  [[nodiscard]] std::string_view pause_reason() const;

  [[nodiscard]] int rate() const;               ///< Steps a second.
  void set_rate(int rate);                      ///< From the next step on. It changes results, so it is recorded.
  [[nodiscard]] int max_steps() const;          ///< The cap.
  void set_max_steps(int max_steps);            ///< The most steps in a frame.
  [[nodiscard]] double time_scale() const;      ///< Simulated seconds a host second.
  void set_time_scale(double scale);            ///< Changes how many steps run, never their length.
  [[nodiscard]] Duration frame_budget() const;  ///< As Config::frame_budget.
  void set_frame_budget(Duration budget);       ///< 0 for none.
  /// @}

  /// @name The timeline
  /// @{
  void seek(StepIndex step);  ///< Pauses just before `step`. Throws unless that is on the timeline.
  void step_back();           ///< Pauses one step earlier, if there is one. Throws if there is no timeline.
  void take_over();           ///< Drops what happened after this step, and heeds live input again.
  [[nodiscard]] TimelineInfo timeline() const;                  ///< How far it reaches.
  [[nodiscard]] std::span<const DiscardMark> discards() const;  ///< Where on it time was discarded.
  [[nodiscard]] std::span<const Plot> plots() const;            ///< The curves along it.
  [[nodiscard]] std::string plots_csv() const;                  ///< Those curves: a row a step, a column a curve.
  [[nodiscard]] std::span<const TimelineMark> marks() const;    ///< What happened along it, in order of step.
  /// @}

  /// @name Finding bugs
  /// @{
  [[nodiscard]] bool replaying() const;  ///< Whether a recording is playing.
  /// Where the replay has left its recording: the first place, and each at which it left it further.
  [[nodiscard]] std::span<const Departure> departures() const;
  /// The failed step that ended the run, or that still lies ahead of it on the timeline.
  [[nodiscard]] const std::optional<StepFailure>& failure() const;
  /// Plays copies of the app from the present state, on Config::threads threads, looking for a failed check, an
  /// exception or a disabled body, and shrinks what it finds. This run is left as it is. A replay is first played to
  /// its failure or its end, and then restarted. Call it between frames. It throws on Bullet.
  [[nodiscard]] Exploration explore(const ExploreOptions& options);
  /// @}

  /// @name Saves and recordings
  /// What these throw leaves the run as it was, and it goes on if the caller catches that.
  /// @{
  [[nodiscard]] Save save() const;  ///< The whole simulation and the app's `state`, now.
  /// Builds a new app with the save's flags, runs its `setup` and gives it the saved state. That one then takes the
  /// present one's place, as in a restart. Posts that were waiting are dropped.
  void load(const Save& save);
  /// Records from here on, in place of any recording so far. `last` is as Config::record_last.
  void start_recording(const std::string& path, std::optional<Duration> last = {});
  void stop_recording();                          ///< Completes the recording, if there is one.
  [[nodiscard]] bool recording() const;           ///< Whether there is.
  void record_timeline(const std::string& path);  ///< Writes all that the timeline holds as a recording.
  /// With Config::bake, the run so far as the bytes of a `.glb` file with one animation.
  [[nodiscard]] Bytes baked() const;
  /// @}

  /// @name Input
  /// @{
  [[nodiscard]] const Poster& poster() const;  ///< Sends events in. Copy it to another thread.
  void inject(const InputEvent& event);        ///< As if the user had done it, just before the next frame.
  void inject(const TimedInput& input);        ///< As if a script had. Throws if its time has passed.
  [[nodiscard]] const std::vector<Binding>& bindings() const;  ///< The controls of the app's actions.
  void set_bindings(std::vector<Binding> bindings);            ///< Replaces them. All that is held comes up first.
  /// @}

  /// @name Looking in
  /// @{
  [[nodiscard]] Scene& scene();                   ///< Changes made from outside a step are in no recording or replay.
  [[nodiscard]] Callbacks& app();                 ///< The app.
  [[nodiscard]] const Config& config() const;     ///< What it started with, `debug_tools` and `timeline` decided.
  [[nodiscard]] StepIndex step() const;           ///< The next step to run.
  [[nodiscard]] Duration time() const;            ///< Simulation time, rounded down.
  [[nodiscard]] Duration next_step_time() const;  ///< Rounded up: the first nanosecond that the next step covers.
  [[nodiscard]] float blend() const;              ///< How far drawing is from the state before to the latest; 0 to 1.
  [[nodiscard]] Stats stats() const;              ///< The ledger, costs and counts.
  [[nodiscard]] std::span<const FrameRecord> history() const;  ///< At least the last 240 frames, oldest first.
  [[nodiscard]] Hash hash() const;                             ///< Of the whole simulation, now.
  /// No rollback can change the steps before this one. Without rollback or a match it is step().
  [[nodiscard]] StepIndex confirmed_step() const;
  [[nodiscard]] Hash confirmed_hash() const;                ///< Of the state just before that step.
  [[nodiscard]] std::vector<StateField> app_state() const;  ///< What the app's `state` names, as text.
  [[nodiscard]] std::string dump() const;                   ///< Nodes and the app's state, as JSON.
  [[nodiscard]] std::string trace() const;                  ///< With Config::trace, Chrome trace JSON.
                                                            /// @}

 private:
  friend class detail::Debugger;
  friend class detail::SharedRun;
  friend class Frame;

  void poll();
  void update();
  void schedule();
  void simulate();
  void draw(bool wanted);
  void present();
  void release_saved_keys();
  [[nodiscard]] bool refused_in_match(std::string_view what) const;
  void forbid_in_step(std::string_view what) const;

  Config config_;
  Window window_;
  Host& host_;
  std::unique_ptr<Trace> trace_;
  std::unique_ptr<detail::UserInput> user_;
  std::unique_ptr<detail::Session> session_;
  std::unique_ptr<detail::DebugTools> tools_;
  std::unique_ptr<detail::Prediction> match_;
  std::unique_ptr<detail::RunStatus> status_;
  std::unique_ptr<detail::Pacer> pacer_;
  std::unique_ptr<detail::CommandQueue> commands_;
  std::unique_ptr<detail::StepLoop> steps_;
  std::unique_ptr<detail::Presenter> presenter_;
  std::unique_ptr<detail::FrameMeter> meter_;
  std::unique_ptr<detail::Soundtrack> sound_;
  Poster poster_;
};

}  // namespace tactus
