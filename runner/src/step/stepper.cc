#include "runner/src/step/stepper.h"

#include "core/internal/decimal.h"
#include "core/internal/printable.h"
#include "runner/src/step/edits.h"
#include "runner/src/step/tagged_edits.h"

namespace tactus {
namespace {

// How many events may be both scheduled and fired at one instant before that counts as endless.
constexpr std::size_t longest_chain = 100'000;

}  // namespace

void rethrow_from_callback(std::string_view callback, std::optional<StepIndex> step) {
  const std::string place = concat("in ", callback, "()", step ? concat(" at step ", *step) : "", ": ");
  try {
    throw;
  } catch (const UsageError& error) {
    // Before the first step, an app may still be rejecting its own flags.
    if (!step) throw;
    fail(place, error.what());
  } catch (const std::exception& error) {
    fail(place, error.what());
  } catch (...) {
    fail(place, "something was thrown that is not a std::exception");
  }
}

Step::Step(Stepper& stepper, Moment moment)
    : scene(stepper.owner_.scene()),
      input(stepper.simulation_.input().input()),
      random(stepper.simulation_.random()),
      index(stepper.simulation_.clock().step()),
      time(scene.now()),
      dt(stepper.simulation_.clock().dt()),
      rerun(stepper.simulation_.rerun()),
      contacts(moment == Moment::after_physics ? stepper.simulation_.physics().contacts() : decltype(contacts){}),
      triggers(moment == Moment::after_physics ? stepper.simulation_.physics().triggers() : decltype(triggers){}),
      broken_joints(moment == Moment::after_physics ? stepper.simulation_.physics().broken_joints()
                                                    : decltype(broken_joints){}),
      disabled_bodies(moment == Moment::after_physics ? stepper.simulation_.physics().disabled_bodies()
                                                      : decltype(disabled_bodies){}),
      players(stepper.players_),
      stepper_(stepper) {}

void Step::finish(int status) { stepper_.finish_status_ = status; }
void Step::plot(std::string_view name, double value) { stepper_.timeline_.plots().add(name, index, value); }
Zone Step::zone(std::string_view name) { return stepper_.trace_.zone(name); }
bool Step::replaying() const { return stepper_.replaying_; }

void Step::give_cue(EventData what) {
  if (stepper_.cues_ != nullptr) stepper_.cues_->add(time, std::move(what));
}

void Step::log(std::string_view message) {
  stepper_.timeline_.marks().add(index, TimelineMark::Kind::log, printable(message));
  const bool news = stepper_.cues_ != nullptr && stepper_.cues_->is_news(message);
  if (!rerun || news) stepper_.simulation_.log().info(message);
}

void Step::fail_check(const CheckMessage& message, std::string_view more) {
  const std::string_view file = message.file;
  const std::string place = concat(file.substr(file.find_last_of("/\\") + 1), ':', message.line);
  std::optional<StepFailure>& first = stepper_.failed_check_;
  if (!first) {
    first = {StepFailure::Kind::check, index,
             concat("step ", index, ": check failed at ", place, ": ", message.text, more), place};
  }
  throw FailedCheck(first->message);
}

void Step::note_fields(const StateFunction& visit) const {
  if (stepper_.observer_ != nullptr) stepper_.observer_->read_event(visit);
}

Stepper::Stepper(std::unique_ptr<Callbacks> app, const SceneSettings& settings, Timeline& timeline, Trace& trace)
    : owner_(settings), app_(std::move(app)), timeline_(timeline), trace_(trace) {
  app_state_ = [this](State& state) {
    try {
      app_->state(state);
    } catch (...) {
      rethrow_from_callback("state", simulation_.clock().step());
    }
  };
  try {
    app_->setup(owner_.scene());
  } catch (...) {
    rethrow_from_callback("setup", std::nullopt);
  }
  note_setup();
}

template <class Call>
void Stepper::call(std::string_view callback, const Call& call) {
  const Wall::Scope side(owner_.wall(), Wall::Side::simulation, callback);
  const Trace::Stopwatch cost = trace_.charge(Trace::Spender::app);
  try {
    call();
  } catch (...) {
    if (!failed_check_) rethrow_from_callback(callback, simulation_.clock().step());
  }
  // Also if the app has caught it.
  if (failed_check_) throw FailedCheck(failed_check_->message);
}

void Stepper::run(const Arrivals& arrivals, bool rerun, StepObserver* observer, CueBook* cues) {
  const StepIndex index = simulation_.clock().step();
  const Zone whole = trace_.zone(rerun ? "step (re-run)" : "step", index);
  finish_status_.reset();
  failed_check_.reset();
  simulation_.begin_step(rerun);
  observer_ = observer;
  presentation().set_decor_gate(cues_ = cues);
  if (observer != nullptr) observer->begin_step(simulation_);
  outside_.clear();
  outside_fired_ = 0;
  for (const Arrival& arrival : arrivals) receive(arrival);
  simulation_.roster().list(simulation_.input(), players_);
  listen(observer);
  fire_events();
  begin_part(StepObserver::Part::step);
  call("step", [&] {
    Step step(*this, Step::Moment::before_physics);
    app_->step(step);
  });
  fire_events();  // Those that `step` has just scheduled inside this step.
  begin_part(StepObserver::Part::physics);
  {
    const Zone physics = trace_.zone("physics");
    const Trace::Stopwatch cost = trace_.charge(Trace::Spender::physics);
    simulation_.step_physics();
  }
  if (const auto disabled = rerun ? std::nullopt : disabled_body(index)) simulation_.log().warn(disabled->message);
  begin_part(StepObserver::Part::after_step);
  call("after_step", [&] {
    Step step(*this, Step::Moment::after_physics);
    app_->after_step(step);
  });
  listen(nullptr);
  if (observer != nullptr) observer->end_step(simulation_);
  simulation_.end_step();
}

void Stepper::pass(const Arrivals& arrivals) {
  finish_status_.reset();
  simulation_.begin_step(true);
  for (const Arrival& arrival : arrivals) {
    if (std::holds_alternative<RateChange>(arrival.what)) receive(arrival);
  }
  simulation_.end_step();
}

void Stepper::reset_time() {
  presentation().reset_time();
  simulation_.reset_time();
}

void Stepper::listen(detail::InputListener* listener) {
  simulation_.input().set_listener(listener);
  simulation_.roster().set_listener(listener);
}

void Stepper::begin_part(StepObserver::Part part) const {
  if (observer_ != nullptr) observer_->begin_part(part);
}

StepFailure Stepper::failure(const std::exception& thrown) const {
  return failed_check_.value_or(StepFailure{StepFailure::Kind::exception, simulation_.clock().step(), thrown.what()});
}

void Stepper::shut_down() {
  if (std::exchange(shut_down_, true)) return;
  try {
    app_->shutdown();
  } catch (...) {
    rethrow_from_callback("shutdown", simulation_.clock().step());
  }
}

void Stepper::receive(const Arrival& arrival) {
  key_changes_.clear();
  Source source = arrival.source;
  if (const auto* input = std::get_if<InputEvent>(&arrival.what)) {
    source = simulation_.roster().apply(*input, source, simulation_.input(), key_changes_);
  } else if (const auto* change = std::get_if<PlayerChange>(&arrival.what)) {
    source = source_of(change->player);
    simulation_.roster().set_present(change->player, change->present, simulation_.input(), key_changes_);
  } else if (const auto* event = std::get_if<EventData>(&arrival.what)) {
    outside_.push_back({arrival.time, arrival.source, event, {}});
  } else if (const auto* edit = std::get_if<FieldEdit>(&arrival.what)) {
    edit->tagged.empty() ? apply_edit(app_state_, edit->field) : apply_recorded(*edit);
  } else {
    simulation_.set_rate(std::get<RateChange>(arrival.what).rate);
  }
  for (const KeyEvent& key : key_changes_) outside_.push_back({arrival.time, source, nullptr, key});
}

void Stepper::apply_recorded(const FieldEdit& edit) {
  for (const std::string& path : apply_tagged_edit(app_state_, edit)) {
    if (!missed_by_edits_.insert(path).second) continue;
    simulation_.log().warn(printable(concat("step ", simulation_.clock().step(), ": the app no longer has the field ",
                                            in_quotes(path), ", so its edits are skipped")));
  }
}

void Stepper::fire_events() {
  if (outside_fired_ == outside_.size() && simulation_.events().size() == 0) return;
  const Duration first = simulation_.clock().first_instant();
  const Duration last = simulation_.clock().next_instant() - Duration(1);
  Duration instant = Duration::min();
  std::size_t allowed = 0;
  for (;;) {
    const Outside* outside = outside_fired_ < outside_.size() ? &outside_[outside_fired_] : nullptr;
    const Duration scheduled = simulation_.events().next_time();
    const bool own = scheduled <= last && (outside == nullptr || scheduled <= outside->time);
    if (!own && outside == nullptr) break;
    const Duration time =
        std::min(std::max({own ? scheduled : outside->time, first, simulation_.last_event_time()}), last);
    if (own) {
      if (std::exchange(instant, time) != time) allowed = simulation_.events().size() + longest_chain;
      const EventData event = simulation_.events().pop();
      if (allowed-- == 0) {
        fail("step ", simulation_.clock().step(), ": events keep scheduling each other at ", seconds_text(time),
             " s, most recently ", in_quotes(event.name), "; after ", grouped(longest_chain),
             " at one instant that is endless, so give them a delay");
      }
      fire(event, time, Source::simulation);
    } else {
      ++outside_fired_;
      outside->event != nullptr ? fire(*outside->event, time, outside->source)
                                : fire(EventData::of(outside->key), time, outside->source);
    }
  }
  simulation_.end_events();
}

void Stepper::fire(const EventData& event, Duration time, Source source) {
  const float fraction = simulation_.clock().fraction(time);
  const Duration gap = time - simulation_.last_event_time();
  simulation_.begin_event(time);
  if (source == Source::simulation)
    timeline_.marks().add(simulation_.clock().step(), TimelineMark::Kind::event, event.name);
  if (observer_ != nullptr) observer_->begin_event(event, source);
  const bool rerun = simulation_.rerun();
  if (cues_ != nullptr && cues_->is_news(event, time, source)) simulation_.set_rerun(false);
  call("event", [&] {
    Event handed(*this, event, source, gap, fraction);
    app_->event(handed);
  });
  simulation_.set_rerun(rerun);
}

std::optional<StepFailure> Stepper::disabled_body(StepIndex step) const {
  PhysicsWorld& physics = simulation_.physics();
  const std::span<const DisabledBody> disabled = physics.disabled_bodies();
  const auto neglected = [&](const DisabledBody& one) {
    return physics.contains(one.body.body) && !physics.body(one.body.body).enabled();
  };
  const auto first = std::ranges::find_if(disabled, neglected);
  if (first == disabled.end()) return std::nullopt;
  const auto more = std::count_if(first + 1, disabled.end(), neglected);
  return StepFailure{
      StepFailure::Kind::disabled_body, step,
      concat("step ", step, ": ", simulation_.label(first->body.node),
             first->reason == DisableReason::out_of_bounds ? " left the world's bounds" : " turned non-finite",
             ", and is disabled until it is teleported", more > 0 ? concat(" (", more, " more were disabled)") : "")};
}

Keyframe Stepper::save() {
  Keyframe keyframe{simulation_.save(), presentation().save(), {}};
  keyframe.app.take(app_state_, saved_app_bytes_);
  saved_app_bytes_ = keyframe.app.bytes();
  return keyframe;
}

void Stepper::restore(const Keyframe& keyframe) {
  simulation_.restore(keyframe.scene);
  presentation().restore(keyframe.staging);
  keyframe.app.restore(app_state_);
}

void Stepper::and_come_back(const std::function<void()>& work) {
  const Keyframe present = save();
  try {
    work();
  } catch (...) {
    restore(present);
    throw;
  }
  restore(present);
}

void Stepper::peek(const Keyframe& keyframe, const std::function<void()>& look) {
  StateCopy own;
  own.take(app_state_);
  try {
    keyframe.app.restore(app_state_);
    simulation_.peek(keyframe.scene, look);
  } catch (...) {
    own.restore(app_state_);
    throw;
  }
  own.restore(app_state_);
}

void Stepper::describe(State& state) {
  state.group("app", [&] { app_state_(state); });
  simulation_.describe(state);
}

}  // namespace tactus
