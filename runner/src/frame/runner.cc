// Runner: one frame.

#include <tactus/runner/frame.h>

#include "runner/src/frame/runner_parts.h"

namespace tactus {
namespace {

Config decided(Config config, const Host& host) {
  validate(config);
  config.debug_tools = config.debug_tools.value_or(false);
  config.timeline = config.timeline.value_or(*config.debug_tools || (!config.replay.empty() && host.interactive()));
  return config;
}

// Times a stage for the overlay and the trace.
class Stage {
 public:
  Stage(RunnerParts& parts, std::string_view name, Duration StageTimes::*field)
      : clock_(parts.clock),
        time_(parts.frame.stages.*field),
        start_(clock_.stopwatch()),
        zone_(parts.trace.zone(name)) {}
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() { time_ = std::max(clock_.stopwatch() - start_, Duration::zero()); }

 private:
  Clock& clock_;
  Duration& time_;
  Duration start_;
  Zone zone_;
};

// While it lives, commands wait and no other frame can start.
class FrameScope {
 public:
  explicit FrameScope(RunnerParts& parts) : parts_(parts) {
    if (parts.in_frame) fail("a Runner cannot start a frame or draw from inside its own frame");
    parts.in_frame = true;
  }
  FrameScope(const FrameScope&) = delete;
  FrameScope& operator=(const FrameScope&) = delete;
  ~FrameScope() { parts_.in_frame = false; }

 private:
  RunnerParts& parts_;
};

const DrawList& gather(RunnerParts& parts) {
  const Zone zone = parts.trace.zone("gather");
  Presentation& presentation = parts.director.presentation();
  const Vec2 pixels = parts.host.viewport().pixels;
  presentation.update();
  return presentation.collect({static_cast<int>(pixels.x), static_cast<int>(pixels.y)});
}

void pass_to_steps(RunnerParts& parts, const InputEvent& event) {
  if (event.kind != InputEvent::Kind::focus_lost) return parts.inbox->add_input(event);
  // Only the user's keys come up, not a script's.
  for (const Key key : parts.input.held()) parts.inbox->add_input(key_up(key));
}

void run_command(RunnerParts& parts, const std::function<void()>& work) {
  const Duration start = parts.clock.now();
  work();
  if (parts.last_reading) parts.command_time += std::max(parts.clock.now() - start, Duration::zero());
}

}  // namespace

RunnerParts::RunnerParts(Launch launch, Host& its_host, Clock& its_clock)
    : config(decided(std::move(launch.config), its_host)),
      host(its_host),
      clock(its_clock),
      trace(clock, config.trace),
      director(std::move(launch.app), std::move(launch.make_app), config, *inbox, trace),
      scheduler({config.rate, config.max_steps, config.time_scale}),
      meter(config.log),
      frame_budget(config.frame_budget),
      paused(config.paused) {
  director.presentation().set_window(host.viewport().window);
  if (config.stop_after_frames == 0 || config.stop_after_steps == 0) status = 0;
}

void RunnerParts::end_with_failure() {
  status = 1;
  director.mark_failed();
  try {
    throw;
  } catch (const Divergence&) {
    status = 3;
    throw;
  }
}

void RunnerParts::command(std::function<void()> work) {
  if (director.failed()) fail("this run has ended with an error, and takes no more commands");
  if (in_frame) return commands.push_back(std::move(work));
  const FrameScope scope(*this);
  or_end([&] { run_command(*this, work); });
}

bool RunnerParts::may_step() {
  if (status) return false;
  if (director.has_next_step()) return true;
  if (host.interactive()) {
    paused = true;
  } else {
    status = 0;
  }
  return false;
}

void RunnerParts::run_step() {
  director.advance();
  if (++steps == config.stop_after_steps) status = 0;
  // A recording shows its last step for as long as the user likes.
  const std::optional<int> finish = director.take_finish_status();
  if (finish && (director.replay() == nullptr || !host.interactive())) status = finish;
  PerApp& app = per_app();
  if (!app.pause_condition) return;
  const Wall::Scope side(director.wall(), Wall::Side::presentation, "a pause condition");
  const bool holds = app.pause_condition(director.scene());
  if (!std::exchange(app.condition_held, holds) && holds) {
    paused = true;
    director.note(Command::pause);
  }
}

Runner::Runner(Launch launch, Host& host, Clock& clock)
    : parts_(std::make_unique<RunnerParts>(std::move(launch), host, clock)), poster_(parts_->inbox) {}

Runner::~Runner() {
  try {
    shutdown();
  } catch (const std::exception& error) {
    parts_->config.log.error(error.what());
  }
}

bool Runner::frame() {
  if (finished()) return false;
  const FrameScope scope(*parts_);
  const Zone zone = parts_->trace.zone("frame", parts_->frames);
  parts_->or_end([&] {
    poll();
    update();
    schedule();
    simulate();
    draw(parts_->host.draws());
    present();
  });
  return !finished();
}

void Runner::poll() {
  RunnerParts& parts = *parts_;
  if (!parts.last_reading) {
    if (parts.host.draws()) parts.host.prepare(gather(parts));
    parts.last_reading = parts.clock.now();
  }
  parts.frame = {};
  const Stage stage(parts, "poll", &StageTimes::poll);
  parts.host.poll(*this, parts.polled);
  parts.director.presentation().set_window(parts.host.viewport().window);
  parts.input.begin();
  for (const InputEvent& event : parts.polled) {
    validate(event);
    if (parts.config.step_input) pass_to_steps(parts, event);
    parts.input.apply(event);
  }
  parts.polled.clear();
}

void Runner::update() {
  const Stage stage(*parts_, "update", &StageTimes::update);
  std::optional<std::int64_t>& first_frame = parts_->per_app().first_frame;
  if (!first_frame) first_frame = parts_->frames;
  call(&Callbacks::update, "update");
}

void Runner::schedule() {
  RunnerParts& parts = *parts_;
  const Stage stage(parts, "schedule", &StageTimes::schedule);
  for (const auto& work : std::exchange(parts.commands, {})) run_command(parts, work);
  parts.director.sort_inbox();

  Scheduler& scheduler = parts.scheduler;
  scheduler.set_rate(parts.director.next_rate());
  parts.clock.tick(scheduler.timestep());
  const Duration now = parts.clock.now();
  const Duration last = *std::exchange(parts.last_reading, now);
  const Duration elapsed = now > last ? floor_duration(to_ticks(now) - to_ticks(last)) : Duration::zero();
  const Duration withheld = std::min(std::exchange(parts.command_time, {}), elapsed);
  const Duration discarded_before = scheduler.ledger().discarded;
  scheduler.withhold(parts.paused ? elapsed : withheld);
  if (!parts.paused) scheduler.offer(elapsed - withheld);

  parts.latest_host_time = parts.frame.host_time = elapsed;
  parts.frame.discarded = scheduler.ledger().discarded - discarded_before;
  if (parts.frame.discarded > Duration::zero()) {
    parts.director.timeline().mark_discard(parts.director.step(), parts.frame.discarded);
    parts.trace.mark("discard", parts.frame.discarded);
  }
}

void Runner::simulate() {
  RunnerParts& parts = *parts_;
  const Stage stage(parts, "simulate", &StageTimes::simulate);
  Scheduler& scheduler = parts.scheduler;
  const Duration consumed_before = scheduler.ledger().consumed;
  int& steps = parts.frame.steps;
  const auto over_budget = [&] {
    return steps > 0 && parts.frame_budget > Duration::zero() &&
           parts.clock.now() - *parts.last_reading >= parts.frame_budget;
  };
  while (!parts.paused && parts.may_step()) {
    scheduler.set_rate(parts.director.next_rate());
    if (scheduler.due() == 0 || steps >= scheduler.max_steps() || over_budget()) break;
    scheduler.consume();
    ++steps;
    parts.run_step();
  }
  parts.director.flush();
  parts.frame.consumed = scheduler.ledger().consumed - consumed_before;
  // Until another step runs, drawing never goes back: not after a pause, and not when steps grow longer.
  parts.set_blend(parts.paused ? 1 : std::max(scheduler.fraction(), steps > 0 ? 0 : blend()));
}

void Runner::draw(bool wanted) {
  RunnerParts& parts = *parts_;
  const Stage stage(parts, "draw", &StageTimes::draw);
  Presentation& presentation = parts.director.presentation();
  const Replay* replay = parts.director.replay();
  presentation.advance(parts.input.input(), parts.frame.host_time,
                       replay != nullptr ? replay->view(step()) : std::nullopt);
  call(&Callbacks::view, "view");

  if (!wanted) return presentation.skip();
  parts.host.draw(*this, gather(parts), [this] { call(&Callbacks::ui, "ui"); });
}

void Runner::present() {
  RunnerParts& parts = *parts_;
  {
    const Stage stage(parts, "present", &StageTimes::present);
    parts.host.present();
  }
  const Scheduler& scheduler = parts.scheduler;
  parts.meter.add(parts.frame, {scheduler.rate(), scheduler.max_steps(), scheduler.time_scale()},
                  parts.clock.stopwatch());
  if (++parts.frames == parts.config.stop_after_frames && !parts.status) parts.status = 0;
}

void Runner::draw_latest() {
  RunnerParts& parts = *parts_;
  const FrameScope scope(parts);
  parts.frame = {};
  parts.input.begin();
  parts.director.presentation().set_window(parts.host.viewport().window);
  parts.set_blend(1);
  parts.or_end([&] { draw(true); });
}

void Runner::call(void (Callbacks::*callback)(Frame&), std::string_view name) {
  RunnerParts& parts = *parts_;
  Stepper& stepper = parts.director.stepper();
  const Wall::Scope side(stepper.wall(), Wall::Side::presentation, name);
  const bool watched = *parts.config.debug_tools || parts.config.check_determinism;
  if (watched) parts.watch.before(stepper.app_state());
  try {
    Frame frame(*this);
    (stepper.app().*callback)(frame);
    if (watched) parts.watch.after(stepper.app_state());
  } catch (...) {
    rethrow_from_callback(name, step());
  }
  parts.edits.post_changes(*parts.inbox);
}

}  // namespace tactus
