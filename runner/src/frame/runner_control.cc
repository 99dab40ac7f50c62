// Runner: commands and figures.

#include "core/internal/decimal.h"
#include "runner/internal/setting_checks.h"
#include "runner/src/frame/runner_parts.h"

namespace tactus {
namespace {

// The runner is on the presentation side of the wall, even for a step that has kept a reference to it.
RunnerParts& outside_step(const std::unique_ptr<RunnerParts>& parts, std::string_view what) {
  if (parts->director.wall().side() == Wall::Side::simulation) {
    fail(what, " depends on frames, so a step cannot use it: call it from update()");
  }
  return *parts;
}

void require_timeline(const TimelineInfo& timeline, std::string_view what) {
  if (!timeline.enabled) fail(what, " needs the timeline: turn on the debug tools, or set Config::timeline");
}

void seek_now(RunnerParts& parts, StepIndex target) {
  Director& director = parts.director;
  const TimelineInfo reach = director.timeline().info(director.step());
  target = std::clamp(target, reach.first, reach.last);
  director.note(Command::seek, static_cast<double>(target));
  director.seek(target);
  parts.set_blend(1);
  parts.per_app().condition_held = false;
}

// With nobody to resume it, a replay that its app paused would end with the rest of its hashes unchecked.
bool would_stall_replay(const RunnerParts& parts) { return parts.app_commands_replay() && !parts.host.interactive(); }

}  // namespace

bool Runner::finished() const { return parts_->status.has_value(); }
int Runner::status() const { return parts_->status.value_or(0); }

void Runner::quit(int status) {
  if (!outside_step(parts_, "Runner::quit").status) parts_->status = status;
}

void Runner::shutdown() {
  if (parts_->in_frame) fail("Runner::shutdown cannot be called during a frame: use quit()");
  quit();
  parts_->meter.flush();
  parts_->or_end([&] { parts_->director.shut_down(); });
}

bool Runner::paused() const { return outside_step(parts_, "Runner::paused").paused; }

void Runner::pause() {
  if (would_stall_replay(*parts_)) return;
  if (!std::exchange(outside_step(parts_, "Runner::pause").paused, true)) parts_->director.note(Command::pause);
}

void Runner::resume() {
  if (std::exchange(outside_step(parts_, "Runner::resume").paused, false)) parts_->director.note(Command::resume);
}

void Runner::single_step() {
  pause();
  parts_->command([&parts = *parts_] {
    parts.director.sort_inbox();
    if (!parts.may_step()) return;
    parts.director.note(Command::single_step);
    ++parts.manual_steps;
    parts.run_step();
    parts.set_blend(1);
  });
}

void Runner::reset() {
  if (parts_->app_commands_replay()) return;
  take_over();
  parts_->command([&parts = *parts_] { parts.director.reset(); });
}

void Runner::restart() {
  if (outside_step(parts_, "Runner::restart").app_commands_replay()) return;
  if (finished() && !parts_->in_frame) fail("Runner::restart: the run is over; make another Runner");
  parts_->command([&parts = *parts_] { parts.director.restart(parts.input.input()); });
}

void Runner::pause_when(std::function<bool(Scene&)> condition) {
  if (would_stall_replay(outside_step(parts_, "Runner::pause_when"))) return;
  // It may be set anew every frame, and must not count as turning true each time.
  PerApp& app = parts_->per_app();
  app.condition_held = app.condition_held && condition;
  app.pause_condition = std::move(condition);
}

int Runner::rate() const { return outside_step(parts_, "Runner::rate").director.next_rate(); }

void Runner::set_rate(int rate) {
  check_rate(rate);
  RunnerParts& parts = outside_step(parts_, "Runner::set_rate");
  // Behind any command that is waiting, such as a take-over.
  parts.commands.empty() ? parts.director.set_rate(rate)
                         : parts.command([&parts, rate] { parts.director.set_rate(rate); });
}

int Runner::max_steps() const { return outside_step(parts_, "Runner::max_steps").scheduler.max_steps(); }

void Runner::set_max_steps(int max_steps) {
  check_max_steps(max_steps);
  if (max_steps != this->max_steps()) parts_->director.note(Command::max_steps, max_steps);
  parts_->scheduler.set_max_steps(max_steps);
}

double Runner::time_scale() const { return outside_step(parts_, "Runner::time_scale").scheduler.time_scale(); }

void Runner::set_time_scale(double scale) {
  check_time_scale(scale);
  const double before = time_scale();
  parts_->scheduler.set_time_scale(scale);
  if (time_scale() != before) parts_->director.note(Command::time_scale, time_scale());
}

Duration Runner::frame_budget() const { return outside_step(parts_, "Runner::frame_budget").frame_budget; }

void Runner::set_frame_budget(Duration budget) {
  check_frame_budget(budget);
  if (budget != frame_budget()) parts_->director.note(Command::frame_budget, to_seconds(budget));
  parts_->frame_budget = budget;
}

void Runner::seek(StepIndex step) {
  const TimelineInfo reach = timeline();
  require_timeline(reach, "Runner::seek");
  if (step < reach.first || step > reach.last) {
    fail("Runner::seek: step ", step, " is not on the timeline, which goes from ", reach.first, " to ", reach.last);
  }
  pause();
  parts_->command([&parts = *parts_, step] { seek_now(parts, step); });
}

void Runner::step_back() {
  require_timeline(timeline(), "Runner::step_back");
  pause();
  parts_->command([&parts = *parts_] { seek_now(parts, parts.director.step() - 1); });
}

void Runner::take_over() {
  outside_step(parts_, "Runner::take_over").command([&parts = *parts_] {
    parts.director.take_over(parts.input.input());
  });
}

TimelineInfo Runner::timeline() const {
  Director& director = outside_step(parts_, "Runner::timeline").director;
  TimelineInfo info = director.timeline().info(director.step());
  info.replaying = !director.live();
  return info;
}

std::span<const DiscardMark> Runner::discards() const {
  return outside_step(parts_, "Runner::discards").director.timeline().discards();
}

std::span<const Plot> Runner::plots() const {
  return outside_step(parts_, "Runner::plots").director.timeline().plots().plots();
}

std::string Runner::plots_csv() const {
  return outside_step(parts_, "Runner::plots_csv").director.timeline().plots().csv();
}

const Poster& Runner::poster() const { return poster_; }

void Runner::inject(const InputEvent& event) {
  validate(event);
  outside_step(parts_, "Runner::inject").polled.push_back(event);
}

void Runner::inject(const TimedInput& input) {
  validate(input.event);
  if (input.time < time()) {
    fail("Runner::inject: the input is for ", seconds_text(input.time), " s, and the simulation is at ",
         seconds_text(time()), " s");
  }
  outside_step(parts_, "Runner::inject").inbox->add_scripted(input);
}

Scene& Runner::scene() { return parts_->director.scene(); }
Callbacks& Runner::app() { return parts_->director.stepper().app(); }
const Config& Runner::config() const { return parts_->config; }
StepIndex Runner::step() const { return parts_->director.step(); }
Duration Runner::time() const { return parts_->director.simulation().clock().start(); }
Duration Runner::next_step_time() const { return parts_->director.simulation().clock().first_instant(); }
float Runner::blend() const { return outside_step(parts_, "Runner::blend").director.presentation().blend(); }
std::span<const FrameRecord> Runner::history() const { return outside_step(parts_, "Runner::history").meter.history(); }
Hash Runner::hash() const { return parts_->director.stepper().hash().whole(); }
std::vector<StateField> Runner::app_state() const { return list_state(parts_->director.stepper().app_state()); }
std::string Runner::trace() const { return parts_->trace.json(parts_->config.title); }

std::string Runner::dump() const {
  return dump_state([&](State& state) {
    dump_nodes(parts_->director.scene(), state);
    state.group("app", [&] { parts_->director.stepper().app_state()(state); });
  });
}

Stats Runner::stats() const {
  const RunnerParts& parts = outside_step(parts_, "Runner::stats");
  const Simulation& simulation = parts.director.simulation();
  const PhysicsCounts physics = simulation.physics().counts();
  Stats stats{.frames = parts.frames,
              .step = step(),
              .time = time(),
              .ledger = parts.scheduler.ledger(),
              .manual_steps = parts.manual_steps,
              .rerun_steps = parts.director.counts().rerun_steps,
              .rollbacks = parts.director.counts().rollbacks,
              .refused_events = parts.director.counts().refused_events,
              .nodes = simulation.node_count(),
              .bodies = physics.bodies,
              .awake_bodies = physics.awake_bodies,
              .joints = physics.joints,
              .contacts = physics.contacts,
              .scheduled_events = simulation.events().size()};
  parts.meter.report(stats);
  return stats;
}

}  // namespace tactus
