// Written by scripts/api.py from a release's headers. Never edit it.

#include <tactus/runner/callbacks.h>
#include <tactus/runner/clock.h>
#include <tactus/runner/config.h>
#include <tactus/runner/frame.h>
#include <tactus/runner/host.h>
#include <tactus/runner/poster.h>
#include <tactus/runner/recording.h>
#include <tactus/runner/runner.h>
#include <tactus/runner/script.h>
#include <tactus/runner/stats.h>
#include <tactus/runner/step.h>
#include <tactus/runner/zone.h>

#include "tests/compat/pins.h"

namespace api_0_1 {

using namespace pins;

void pin_runner() {
  CALL(tactus::validate(any<const Config&>()), void);
  static_assert(std::same_as<AppFactory, std::function<std::unique_ptr<Callbacks>()>>);
  static_assert(std::is_enum_v<PostId>);
  static_assert(std::is_enum_v<Overload>);
  static_assert(numbered_from(0, {Overload::none, Overload::steps_too_dear, Overload::drawing_too_slow, Overload::stall,
                                  Overload::time_scale_too_high}));
  CALL(tactus::cause_of(any<Overload>()), std::string_view);
  CALL(tactus::advice_for(any<Overload>()), std::string_view);
  HAS_TYPE(recording_format, const int);
  HAS_TYPE(simulation_version, const int);
  CALL(tactus::is_recording(any<const std::string&>()), bool);
  CALL(tactus::describe_recording(any<const std::string&>(), any<const Log&>()), RecordingInfo);
  CALL(tactus::describe_recording(any<const std::string&>()), RecordingInfo);
  CALL(tactus::diff_recordings(any<const std::string&>(), any<const std::string&>(), any<const Log&>()),
       std::optional<std::string>);
  CALL(tactus::diff_recordings(any<const std::string&>(), any<const std::string&>()), std::optional<std::string>);
  CALL(tactus::parse_script(any<std::string_view>(), any<std::string_view>()), std::vector<TimedInput>);
  CALL(tactus::parse_script(any<std::string_view>()), std::vector<TimedInput>);
  CALL(tactus::load_script(any<const std::string&>()), std::vector<TimedInput>);
}

void pin(Flag*) {
  using Self = Flag;
  static_assert(Layout<Self>::begins<FIELD(name, std::string), FIELD(help, std::string), FIELD(value, std::string),
                                     FIELD(takes_value, bool), FIELD(choices, std::vector<std::string>),
                                     FIELD(assign, std::function<void(std::string_view)>)>);
}

void pin(Config*) {
  using Self = Config;
  static_assert(
      Layout<Self>::begins<
          FIELD(name, std::string), FIELD(title, std::string), FIELD(size, PixelSize),
          FIELD(quality, std::optional<Quality>), FIELD(debug_tools, std::optional<bool>), FIELD(rate, int),
          FIELD(max_steps, int), FIELD(time_scale, double), FIELD(frame_budget, Duration), FIELD(paused, bool),
          FIELD(seed, std::uint64_t), FIELD(threads, int), FIELD(start_time, Duration), FIELD(physics, PhysicsSettings),
          FIELD(timeline, std::optional<bool>), FIELD(timeline_budget, std::size_t), FIELD(rollback, bool),
          FIELD(rollback_window, Duration), FIELD(step_input, bool), FIELD(stop_after_steps, std::optional<StepIndex>),
          FIELD(stop_after_frames, std::optional<std::int64_t>), FIELD(script, std::vector<TimedInput>),
          FIELD(record, std::string), FIELD(replay, std::string), FIELD(check_determinism, bool), FIELD(trace, bool),
          FIELD(log, Log), FIELD(flags, std::vector<Flag>)>);
  CALL(any<Config&>().flag(any<std::string_view>(), any<bool&>(), any<std::string_view>()), void);
  CALL(any<Config&>().flag(any<std::string_view>(), any<std::string&>(), any<std::string_view>(),
                           any<std::vector<std::string>>()),
       void);
  CALL(any<Config&>().flag(any<std::string_view>(), any<std::string&>(), any<std::string_view>()), void);
  CALL(any<Config&>().flag(any<std::string_view>(), any<int&>(), any<std::string_view>(), any<int>(), any<int>()),
       void);
  CALL(any<Config&>().flag(any<std::string_view>(), any<int&>(), any<std::string_view>()), void);
  CALL(any<Config&>().flag(any<std::string_view>(), any<float&>(), any<std::string_view>(), any<float>(), any<float>()),
       void);
  CALL(any<Config&>().flag(any<std::string_view>(), any<float&>(), any<std::string_view>()), void);
  CALL(any<Config&>().flag(any<std::string_view>(), any<Duration&>(), any<std::string_view>()), void);
  CALL(any<Config&>().set_flag(any<std::string_view>(), any<std::string_view>()), void);
}

void pin(Callbacks*) {
  CALL(any<Callbacks&>().configure(any<Config&>()), void);
  OVERRIDABLE(Callbacks, configure, void(Config&));
  CALL(any<Callbacks&>().setup(any<Scene&>()), void);
  OVERRIDABLE(Callbacks, setup, void(Scene&));
  CALL(any<Callbacks&>().update(any<Frame&>()), void);
  OVERRIDABLE(Callbacks, update, void(Frame&));
  CALL(any<Callbacks&>().event(any<Event&>()), void);
  OVERRIDABLE(Callbacks, event, void(Event&));
  CALL(any<Callbacks&>().step(any<Step&>()), void);
  OVERRIDABLE(Callbacks, step, void(Step&));
  CALL(any<Callbacks&>().after_step(any<Step&>()), void);
  OVERRIDABLE(Callbacks, after_step, void(Step&));
  CALL(any<Callbacks&>().view(any<Frame&>()), void);
  OVERRIDABLE(Callbacks, view, void(Frame&));
  CALL(any<Callbacks&>().ui(any<Frame&>()), void);
  OVERRIDABLE(Callbacks, ui, void(Frame&));
  CALL(any<Callbacks&>().state(any<State&>()), void);
  OVERRIDABLE(Callbacks, state, void(State&));
  CALL(any<Callbacks&>().shutdown(), void);
  OVERRIDABLE(Callbacks, shutdown, void());
}

void pin(Launch*) {
  HAS_TYPE(Launch::make_app, AppFactory);
  HAS_TYPE(Launch::app, std::unique_ptr<Callbacks>);
  HAS_TYPE(Launch::config, Config);
  CALL((Launch(any<AppFactory>())), Launch);
}

void pin(Clock*) {
  CALL(any<Clock&>().now(), Duration);
  OVERRIDABLE(Clock, now, Duration());
  CALL(any<Clock&>().tick(any<Duration>()), void);
  OVERRIDABLE(Clock, tick, void(Duration));
  CALL(any<Clock&>().stopwatch(), Duration);
  OVERRIDABLE(Clock, stopwatch, Duration());
}

void pin(SystemClock*) {
  static_assert(std::derived_from<SystemClock, Clock>);
  CALL(any<SystemClock&>().now(), Duration);
}

void pin(ManualClock*) {
  static_assert(std::derived_from<ManualClock, Clock>);
  CALL((ManualClock(any<Duration>())), ManualClock);
  CALL((ManualClock()), ManualClock);
  CALL(any<ManualClock&>().advance(any<Duration>()), void);
  CALL(any<ManualClock&>().now(), Duration);
  CALL(any<ManualClock&>().stopwatch(), Duration);
}

void pin(VirtualClock*) {
  static_assert(std::derived_from<VirtualClock, Clock>);
  CALL((VirtualClock(any<std::vector<Duration>>(), any<Duration>())), VirtualClock);
  CALL((VirtualClock()), VirtualClock);
  CALL(any<VirtualClock&>().now(), Duration);
  CALL(any<VirtualClock&>().tick(any<Duration>()), void);
}

void pin(Viewport*) {
  using Self = Viewport;
  static_assert(Layout<Self>::begins<FIELD(window, Vec2), FIELD(pixels, Vec2)>);
}

void pin(Host*) {
  CALL(any<Host&>().poll(any<Runner&>(), any<std::vector<InputEvent>&>()), void);
  OVERRIDABLE(Host, poll, void(Runner&, std::vector<InputEvent>&));
  CALL(any<const Host&>().viewport(), Viewport);
  OVERRIDABLE(Host, viewport, Viewport() const);
  CALL(any<const Host&>().interactive(), bool);
  OVERRIDABLE(Host, interactive, bool() const);
  CALL(any<Host&>().present(), void);
  OVERRIDABLE(Host, present, void());
}

void pin(Post*) {
  using Self = Post;
  static_assert(Layout<Self>::begins<FIELD(time, std::optional<Duration>), FIELD(source, Source),
                                     FIELD(sequence, std::optional<std::uint64_t>), FIELD(replace, bool)>);
}

void pin(Poster*) {
  HAS_TYPE(Poster::capacity, const std::size_t);
  CALL(any<const Poster&>().send(any<EventData>(), any<const Post&>()), PostId);
  CALL(any<const Poster&>().send(any<EventData>()), PostId);
  CALL(any<const Poster&>().cancel(any<PostId>()), bool);
}

void pin(Ledger*) {
  using Self = Ledger;
  static_assert(Layout<Self>::begins<FIELD(offered, Duration), FIELD(consumed, Duration), FIELD(discarded, Duration),
                                     FIELD(pending, Duration), FIELD(paused, Duration)>);
  CALL((any<const Ledger&>() == any<const Ledger&>()), bool);
}

void pin(StageTimes*) {
  using Self = StageTimes;
  static_assert(Layout<Self>::begins<FIELD(poll, Duration), FIELD(update, Duration), FIELD(schedule, Duration),
                                     FIELD(simulate, Duration), FIELD(draw, Duration), FIELD(present, Duration)>);
}

void pin(FrameRecord*) {
  using Self = FrameRecord;
  static_assert(Layout<Self>::begins<FIELD(host_time, Duration), FIELD(consumed, Duration), FIELD(discarded, Duration),
                                     FIELD(steps, int), FIELD(stages, StageTimes)>);
}

void pin(Stats*) {
  using Self = Stats;
  static_assert(Layout<Self>::begins<
                FIELD(frames, std::int64_t), FIELD(step, StepIndex), FIELD(time, Duration), FIELD(ledger, Ledger),
                FIELD(manual_steps, StepIndex), FIELD(rerun_steps, StepIndex), FIELD(max_steps_in_frame, int),
                FIELD(rollbacks, std::int64_t), FIELD(refused_events, std::int64_t), FIELD(last_frame, FrameRecord),
                FIELD(stages, StageTimes), FIELD(frame_rate, double), FIELD(real_speed, double),
                FIELD(step_cost, Duration), FIELD(discarded_last_second, Duration), FIELD(overload, Overload),
                FIELD(nodes, std::size_t), FIELD(bodies, std::size_t), FIELD(awake_bodies, std::size_t),
                FIELD(joints, std::size_t), FIELD(contacts, std::size_t), FIELD(scheduled_events, std::size_t)>);
}

void pin(DiscardMark*) {
  using Self = DiscardMark;
  static_assert(Layout<Self>::begins<FIELD(step, StepIndex), FIELD(time, Duration)>);
}

void pin(TimelineInfo*) {
  using Self = TimelineInfo;
  static_assert(Layout<Self>::begins<FIELD(enabled, bool), FIELD(replaying, bool), FIELD(first, StepIndex),
                                     FIELD(last, StepIndex), FIELD(keyframes, std::size_t), FIELD(bytes, std::size_t),
                                     FIELD(budget, std::size_t)>);
}

void pin(PlotPoint*) {
  using Self = PlotPoint;
  static_assert(Layout<Self>::begins<FIELD(step, StepIndex), FIELD(value, double)>);
}

void pin(Plot*) {
  using Self = Plot;
  static_assert(Layout<Self>::begins<FIELD(name, std::string), FIELD(points, std::vector<PlotPoint>)>);
}

void pin(Runner*) {
  CALL((Runner(any<Launch>(), any<Host&>(), any<Clock&>())), Runner);
  CALL(any<Runner&>().frame(), bool);
  CALL(any<const Runner&>().finished(), bool);
  CALL(any<const Runner&>().status(), int);
  CALL(any<Runner&>().quit(any<int>()), void);
  CALL(any<Runner&>().quit(), void);
  CALL(any<Runner&>().draw_latest(), void);
  CALL(any<Runner&>().shutdown(), void);
  CALL(any<const Runner&>().paused(), bool);
  CALL(any<Runner&>().pause(), void);
  CALL(any<Runner&>().resume(), void);
  CALL(any<Runner&>().single_step(), void);
  CALL(any<Runner&>().reset(), void);
  CALL(any<Runner&>().restart(), void);
  CALL(any<Runner&>().pause_when(any<std::function<bool(Scene&)>>()), void);
  CALL(any<const Runner&>().rate(), int);
  CALL(any<Runner&>().set_rate(any<int>()), void);
  CALL(any<const Runner&>().max_steps(), int);
  CALL(any<Runner&>().set_max_steps(any<int>()), void);
  CALL(any<const Runner&>().time_scale(), double);
  CALL(any<Runner&>().set_time_scale(any<double>()), void);
  CALL(any<const Runner&>().frame_budget(), Duration);
  CALL(any<Runner&>().set_frame_budget(any<Duration>()), void);
  CALL(any<Runner&>().seek(any<StepIndex>()), void);
  CALL(any<Runner&>().step_back(), void);
  CALL(any<Runner&>().take_over(), void);
  CALL(any<const Runner&>().timeline(), TimelineInfo);
  CALL(any<const Runner&>().discards(), std::span<const DiscardMark>);
  CALL(any<const Runner&>().plots(), std::span<const Plot>);
  CALL(any<const Runner&>().plots_csv(), std::string);
  CALL(any<const Runner&>().poster(), const Poster&);
  CALL(any<Runner&>().inject(any<const InputEvent&>()), void);
  CALL(any<Runner&>().inject(any<const TimedInput&>()), void);
  CALL(any<Runner&>().scene(), Scene&);
  CALL(any<Runner&>().app(), Callbacks&);
  CALL(any<const Runner&>().config(), const Config&);
  CALL(any<const Runner&>().step(), StepIndex);
  CALL(any<const Runner&>().time(), Duration);
  CALL(any<const Runner&>().next_step_time(), Duration);
  CALL(any<const Runner&>().blend(), float);
  CALL(any<const Runner&>().stats(), Stats);
  CALL(any<const Runner&>().history(), std::span<const FrameRecord>);
  CALL(any<const Runner&>().hash(), Hash);
  CALL(any<const Runner&>().app_state(), std::vector<StateField>);
  CALL(any<const Runner&>().dump(), std::string);
  CALL(any<const Runner&>().trace(), std::string);
}

void pin(Frame*) {
  HAS_TYPE(Frame::runner, Runner&);
  HAS_TYPE(Frame::scene, Scene&);
  HAS_TYPE(Frame::visuals, Visuals&);
  HAS_TYPE(Frame::input, const Input&);
  HAS_TYPE(Frame::index, const std::int64_t);
  HAS_TYPE(Frame::dt, const float);
  CALL(any<const Frame&>().cursor_ray(), Ray);
  CALL(any<Frame&>().zone(any<std::string_view>()), Zone);
}

void pin(RecordingInfo*) {
  using Self = RecordingInfo;
  static_assert(
      Layout<Self>::begins<FIELD(format, int), FIELD(simulation_version, int), FIELD(app, std::string),
                           FIELD(seed, std::uint64_t), FIELD(rate, int), FIELD(max_steps, int),
                           FIELD(time_scale, double), FIELD(flags, std::vector<std::pair<std::string, std::string>>),
                           FIELD(steps, StepIndex), FIELD(duration, Duration), FIELD(inputs, std::int64_t),
                           FIELD(events, std::int64_t), FIELD(commands, std::int64_t),
                           FIELD(final_hash, std::optional<Hash>), FIELD(complete, bool)>);
}

void pin(Step*) {
  HAS_TYPE(Step::scene, Scene&);
  HAS_TYPE(Step::input, const Input&);
  HAS_TYPE(Step::random, Random&);
  HAS_TYPE(Step::index, const StepIndex);
  HAS_TYPE(Step::time, const Duration);
  HAS_TYPE(Step::dt, const float);
  HAS_TYPE(Step::rerun, const bool);
  HAS_TYPE(Step::contacts, const std::span<const Contact>);
  HAS_TYPE(Step::triggers, const std::span<const TriggerEvent>);
  HAS_TYPE(Step::broken_joints, const std::span<const BrokenJoint>);
  HAS_TYPE(Step::disabled_bodies, const std::span<const DisabledBody>);
  CALL(any<Step&>().finish(any<int>()), void);
  CALL(any<Step&>().finish(), void);
  CALL(any<Step&>().plot(any<std::string_view>(), any<double>()), void);
  CALL(any<Step&>().zone(any<std::string_view>()), Zone);
}

void pin(Event*) {
  static_assert(std::derived_from<Event, Step>);
  HAS_TYPE(Event::data, const EventData&);
  HAS_TYPE(Event::source, const Source);
  HAS_TYPE(Event::since_previous, const Duration);
  HAS_TYPE(Event::fraction, const float);
}

}  // namespace api_0_1
