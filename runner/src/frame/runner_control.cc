// Runner: commands.

#include <tactus/runner/runner.h>

#include "core/internal/decimal.h"
#include "runner/internal/setting_checks.h"
#include "runner/src/explore/exploring.h"
#include "runner/src/frame/command_queue.h"
#include "runner/src/frame/step_loop.h"

namespace tactus {
namespace {

void require_timeline(const TimelineInfo& timeline, std::string_view what) {
  if (!timeline.enabled) fail(what, " needs the timeline: turn on the debug tools, or set Config::timeline");
}

// Whether the app is giving a command while a recording plays, which holds what that did the first time.
bool app_commands_replay(detail::Session& session) {
  return session.feed().replay() != nullptr && session.stepper().wall().side() == Wall::Side::presentation;
}

// With nobody to resume it, a replay that its app paused would end with the rest of its hashes unchecked.
bool would_stall_replay(detail::Session& session, const Host& host) {
  return app_commands_replay(session) && !host.interactive();
}

// After an exception, a step may be half done.
void require_sound(const detail::RunStatus& status, std::string_view what) {
  if (status.failed()) fail(what, ": this run has ended with an error, so its state is not to be relied on");
}

void require_other_file(detail::Session& session, const std::string& path) {
  const Replay* replay = session.feed().replay();
  std::error_code missing;
  if (replay != nullptr && std::filesystem::equivalent(replay->recording().name(), path, missing)) {
    fail(path, ": a run cannot record over the file that it replays");
  }
}

// A frame's own seek is left to its StepLoop, unless a later command needs it done.
template <class Target>
void give_seek(detail::CommandQueue& commands, detail::Session& session, const Target& target) {
  commands.give([&session, target, in_frame = commands.held()] {
    session.set_out(target());
    if (!in_frame || session.stepper().restores_exactly()) session.arrive();
  });
}

}  // namespace

// The runner is on the presentation side of the wall, even for a step that has kept a reference to it.
void Runner::forbid_in_step(std::string_view what) const {
  if (session_->stepper().wall().side() == Wall::Side::simulation) {
    fail("Runner::", what, " depends on frames, so a step cannot use it: call it from update()");
  }
}

bool Runner::refused_in_match(std::string_view what) const {
  forbid_in_step(what);
  if (match_->bound()) match_->warn_of_refusal(what);
  return match_->bound();
}

bool Runner::finished() const { return status_->finished(); }

int Runner::status() const {
  return status_->failed() ? status_->status() : session_->findings().status().value_or(status_->status());
}

void Runner::quit(int status) {
  forbid_in_step("quit");
  status_->quit(status);
}

Window& Runner::window() {
  forbid_in_step("window");
  return window_;
}

bool Runner::paused() const {
  forbid_in_step("paused");
  return pacer_->paused();
}

void Runner::pause() {
  if (refused_in_match("pause")) return;
  if (!would_stall_replay(*session_, host_) && pacer_->set_paused(true)) session_->note(Command::pause);
}

void Runner::resume() {
  forbid_in_step("resume");
  steps_->heed_findings();  // A pause that a seek has asked for is over.
  if (pacer_->set_paused(false)) session_->note(Command::resume);
}

void Runner::single_step() {
  if (refused_in_match("single_step")) return;
  pause();
  commands_->give([this] { steps_->run_single(); });
}

void Runner::reset() {
  if (refused_in_match("reset")) return;
  if (app_commands_replay(*session_)) return;
  take_over();
  commands_->give([this] {
    // Nothing from before a reset can arrive after it, so a finish stands.
    session_->playhead().idles() ? steps_->conclude() : session_->reset();
  });
}

void Runner::restart() {
  if (refused_in_match("restart")) return;
  if (app_commands_replay(*session_)) return;
  if (finished() && !commands_->held()) fail("Runner::restart: the run is over; make another Runner");
  commands_->give([this] { session_->restart(); });
}

void Runner::restart_with(PhysicsEngine engine) {
  if (refused_in_match("restart_with")) return;
  check_engine(engine, config_);
  if (app_commands_replay(*session_)) return;
  if (finished() && !commands_->held()) fail("Runner::restart_with: the run is over; make another Runner");
  commands_->give([this, engine] { session_->restart_with(engine); });
}

void Runner::pause_when(std::function<bool(Scene&)> condition) { pause_when(std::move(condition), {}); }

void Runner::pause_when(std::function<bool(Scene&)> condition, std::string reason) {
  if (refused_in_match("pause_when")) return;
  if (would_stall_replay(*session_, host_)) return;
  session_->app().pause_condition().set(std::move(condition), std::move(reason));
}

std::string_view Runner::pause_reason() const { return paused() ? session_->findings().reason_at(step()) : ""; }

int Runner::rate() const {
  forbid_in_step("rate");
  return session_->feed().rate(session_->clock());
}

void Runner::set_rate(int rate) {
  check_rate(rate);
  if (rate != this->rate() && refused_in_match("set_rate")) return;
  const auto set = [this, rate] { session_->feed().set_rate(session_->clock(), rate); };
  // Behind any command that is waiting, such as a take-over.
  commands_->empty() ? set() : commands_->give(set);
}

int Runner::max_steps() const {
  forbid_in_step("max_steps");
  return pacer_->scheduler().max_steps();
}

void Runner::set_max_steps(int max_steps) {
  check_max_steps(max_steps);
  if (max_steps != this->max_steps()) session_->note(Command::max_steps, max_steps);
  pacer_->scheduler().set_max_steps(max_steps);
}

double Runner::time_scale() const {
  forbid_in_step("time_scale");
  return pacer_->scheduler().time_scale();
}

void Runner::set_time_scale(double scale) {
  check_time_scale(scale);
  if (scale != time_scale() && refused_in_match("set_time_scale")) return;
  const double before = time_scale();
  pacer_->scheduler().set_time_scale(scale);
  if (time_scale() != before) session_->note(Command::time_scale, time_scale());
}

Duration Runner::frame_budget() const {
  forbid_in_step("frame_budget");
  return pacer_->frame_budget();
}

void Runner::set_frame_budget(Duration budget) {
  check_frame_budget(budget);
  if (budget != frame_budget()) session_->note(Command::frame_budget, to_seconds(budget));
  pacer_->set_frame_budget(budget);
}

void Runner::seek(StepIndex step) {
  if (refused_in_match("seek")) return;
  const TimelineInfo reach = timeline();
  require_timeline(reach, "Runner::seek");
  if (step < reach.first || step > reach.last) {
    fail("Runner::seek: step ", step, " is not on the timeline, which goes from ", reach.first, " to ", reach.last);
  }
  pause();
  give_seek(*commands_, *session_, [step] { return step; });
}

void Runner::step_back() {
  if (refused_in_match("step_back")) return;
  require_timeline(timeline(), "Runner::step_back");
  pause();
  give_seek(*commands_, *session_, [this] { return session_->playhead().destination().value_or(step()) - 1; });
}

void Runner::take_over() {
  if (refused_in_match("take_over")) return;
  commands_->give([this] { session_->take_over(); });
}

Exploration Runner::explore(const ExploreOptions& options) {
  forbid_in_step("explore");
  if (commands_->held()) fail("Runner::explore cannot be called during a frame");
  require_sound(*status_, "Runner::explore");
  if (match_->attached()) fail("Runner::explore cannot be used in a match: explore its recording");
  if (!options.record.empty()) require_other_file(*session_, options.record);
  Exploration found;
  pacer_->off_the_clock([&] { found = explore_session(*session_, config_, options); });
  return found;
}

Save Runner::save() const {
  forbid_in_step("save");
  require_sound(*status_, "Runner::save");
  Save save;
  const auto assets =
      config_.saves_hold_setup_assets ? detail::SharedRun::Assets::held : detail::SharedRun::Assets::left_out;
  pacer_->off_the_clock([&] { save = match_->begun() ? match_->save(std::nullopt, assets) : session_->save(); });
  return save;
}

void Runner::load(const Save& save) {
  if (refused_in_match("load")) return;
  if (app_commands_replay(*session_)) return;
  if (finished() && !commands_->held()) fail("Runner::load: the run is over; make another Runner");
  std::shared_ptr<Successor> successor;
  pacer_->off_the_clock([&] { successor = session_->prepare_load(save); });
  commands_->give([this, successor] {
    session_->load(*successor);
    release_saved_keys();
  });
}

// Keys that were down when a save was made would stay down until they were next pressed. With nobody there, or with a
// script that may let them up later, the run goes on just as it would have.
void Runner::release_saved_keys() {
  if (host_.interactive() && config_.script.empty()) user_->reconcile(session_->stepper().simulation().input());
}

void Runner::start_recording(const std::string& path, std::optional<Duration> last) {
  forbid_in_step("start_recording");
  if (last) check_record_last(*last);
  if (app_commands_replay(*session_)) return;
  require_sound(*status_, "Runner::start_recording");
  require_other_file(*session_, path);
  pacer_->off_the_clock(
      [&] { match_->at_confirmed_step([&] { session_->start_recording(path, last, TakeStart::load); }); });
}

void Runner::stop_recording() {
  forbid_in_step("stop_recording");
  if (!app_commands_replay(*session_)) match_->at_confirmed_step([&] { session_->scribe().finish_recording(); });
}

bool Runner::recording() const {
  forbid_in_step("recording");
  return session_->scribe().recording();
}

void Runner::record_timeline(const std::string& path) {
  if (match_->attached()) fail("Runner::record_timeline: a match has no timeline; use --record or start_recording");
  require_timeline(timeline(), "Runner::record_timeline");
  if (app_commands_replay(*session_)) return;
  require_other_file(*session_, path);
  const Feed& feed = session_->feed();
  const auto arrivals = [&](StepIndex step) -> const Arrivals& { return feed.known(step); };
  pacer_->off_the_clock(
      [&] { session_->scribe().record(session_->timeline(), arrivals, session_->playhead().end(), path); });
}

Bytes Runner::baked() const {
  forbid_in_step("baked");
  const Baker* baker = session_->scribe().baker();
  if (baker == nullptr) fail("Runner::baked needs Config::bake, or --bake");
  return baker->glb(config_.name);
}

const Poster& Runner::poster() const { return poster_; }

void Runner::inject(const InputEvent& event) {
  validate(event);
  forbid_in_step("inject");
  user_->incoming().push_back(event);
}

void Runner::inject(const TimedInput& input) {
  validate(input.event);
  if (input.time < time()) {
    fail("Runner::inject: the input is for ", seconds_text(input.time), " s, and the simulation is at ",
         seconds_text(time()), " s");
  }
  forbid_in_step("inject");
  for (const InputEvent& event : user_->scripted(input.event))
    session_->feed().queue().add_scripted({input.time, event});
}

const std::vector<Binding>& Runner::bindings() const {
  forbid_in_step("bindings");
  return user_->bindings();
}

void Runner::set_bindings(std::vector<Binding> bindings) {
  forbid_in_step("set_bindings");
  validate(bindings);
  user_->set_bindings(std::move(bindings));
}

}  // namespace tactus
