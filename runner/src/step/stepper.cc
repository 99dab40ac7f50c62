#include "runner/src/step/stepper.h"

#include "core/internal/decimal.h"
#include "runner/src/step/edits.h"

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
    : scene(stepper.data_.scene),
      input(stepper.data_.input.input()),
      random(stepper.data_.random),
      index(stepper.data_.clock.step()),
      time(scene.now()),
      dt(stepper.data_.clock.dt()),
      rerun(stepper.data_.rerun),
      contacts(moment == Moment::after_physics ? stepper.data_.physics.contacts() : decltype(contacts){}),
      triggers(moment == Moment::after_physics ? stepper.data_.physics.triggers() : decltype(triggers){}),
      broken_joints(moment == Moment::after_physics ? stepper.data_.physics.broken_joints()
                                                    : decltype(broken_joints){}),
      disabled_bodies(moment == Moment::after_physics ? stepper.data_.physics.disabled_bodies()
                                                      : decltype(disabled_bodies){}),
      stepper_(stepper) {}

void Step::finish(int status) { stepper_.finish_status_ = status; }
void Step::plot(std::string_view name, double value) { stepper_.plots_.add(name, index, value); }
Zone Step::zone(std::string_view name) { return stepper_.trace_.zone(name); }

Stepper::Stepper(std::unique_ptr<Callbacks> app, const SceneSettings& settings, PlotBook& plots, Trace& trace)
    : data_(settings), app_(std::move(app)), plots_(plots), trace_(trace) {
  app_state_ = [this](State& state) {
    try {
      app_->state(state);
    } catch (...) {
      rethrow_from_callback("state", data_.clock.step());
    }
  };
  try {
    app_->setup(data_.scene);
  } catch (...) {
    rethrow_from_callback("setup", std::nullopt);
  }
}

template <class Call>
void Stepper::call(std::string_view callback, const Call& call) {
  const Wall::Scope side(data_.wall, Wall::Side::simulation, callback);
  try {
    call();
  } catch (...) {
    rethrow_from_callback(callback, data_.clock.step());
  }
}

void Stepper::run(const Arrivals& arrivals, bool rerun) {
  const Zone whole = trace_.zone(rerun ? "step (re-run)" : "step", data_.clock.step());
  data_.rerun = rerun;
  finish_status_.reset();
  begin_step(data_);
  outside_.clear();
  outside_fired_ = 0;
  for (const Arrival& arrival : arrivals) receive(arrival);
  fire_events();
  call("step", [&] {
    Step step(*this, Step::Moment::before_physics);
    app_->step(step);
  });
  fire_events();  // Those that `step` has just scheduled inside this step.
  {
    const Zone physics = trace_.zone("physics");
    step_physics(data_);
  }
  if (!rerun) report_disabled_bodies();
  call("after_step", [&] {
    Step step(*this, Step::Moment::after_physics);
    app_->after_step(step);
  });
  end_step(data_);
}

void Stepper::shut_down() {
  if (std::exchange(shut_down_, true)) return;
  try {
    app_->shutdown();
  } catch (...) {
    rethrow_from_callback("shutdown", data_.clock.step());
  }
}

void Stepper::receive(const Arrival& arrival) {
  if (const auto* input = std::get_if<InputEvent>(&arrival.what)) {
    key_changes_.clear();
    data_.input.apply(*input, &key_changes_);
    for (const KeyEvent& key : key_changes_) outside_.push_back({arrival.time, arrival.source, nullptr, key});
  } else if (const auto* event = std::get_if<EventData>(&arrival.what)) {
    outside_.push_back({arrival.time, arrival.source, event, {}});
  } else if (const auto* edit = std::get_if<FieldEdit>(&arrival.what)) {
    apply_edit(app_state_, edit->field);
  } else {
    data_.clock.set_rate(std::get<RateChange>(arrival.what).rate);
  }
}

void Stepper::fire_events() {
  if (outside_fired_ == outside_.size() && data_.events.size() == 0) return;
  const Duration first = data_.clock.first_instant();
  const Duration last = data_.clock.next_instant() - Duration(1);
  Duration instant = Duration::min();
  std::size_t allowed = 0;
  for (;;) {
    const Outside* outside = outside_fired_ < outside_.size() ? &outside_[outside_fired_] : nullptr;
    const Duration scheduled = data_.events.next_time();
    const bool own = scheduled <= last && (outside == nullptr || scheduled <= outside->time);
    if (!own && outside == nullptr) break;
    const Duration time = std::min(std::max({own ? scheduled : outside->time, first, data_.last_event_time}), last);
    if (own) {
      if (std::exchange(instant, time) != time) allowed = data_.events.size() + longest_chain;
      const EventData event = data_.events.pop();
      if (allowed-- == 0) {
        fail("step ", data_.clock.step(), ": events keep scheduling each other at ", seconds_text(time),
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
  data_.moment.reset();
  data_.physics.set_impulse_fraction(0);
}

void Stepper::fire(const EventData& event, Duration time, Source source) {
  const float fraction = data_.clock.fraction(time);
  const Duration gap = time - std::exchange(data_.last_event_time, time);
  data_.moment = time;
  data_.physics.set_impulse_fraction(fraction);
  call("event", [&] {
    Event handed(*this, event, source, gap, fraction);
    app_->event(handed);
  });
}

void Stepper::report_disabled_bodies() {
  const std::span<const DisabledBody> disabled = data_.physics.disabled_bodies();
  if (disabled.empty()) return;
  const bool left = disabled[0].reason == DisableReason::out_of_bounds;
  data_.log.warn(concat("step ", data_.clock.step(), ": ", data_.graph.label(disabled[0].body.node),
                        left ? " left the world's bounds" : " turned non-finite",
                        ", and is disabled until it is teleported",
                        disabled.size() > 1 ? concat(" (", disabled.size() - 1, " more were disabled)") : ""));
}

Keyframe Stepper::save() {
  Keyframe keyframe{save_scene(data_), {}};
  save_state(app_state_, keyframe.app);
  keyframe.app.shrink_to_fit();
  return keyframe;
}

void Stepper::restore(const Keyframe& keyframe) {
  restore_scene(data_, keyframe.scene);
  restore_state(app_state_, keyframe.app);
}

std::vector<StateField> Stepper::list_fields() {
  return list_state([&](State& state) {
    state.group("app", [&] { app_state_(state); });
    describe_scene(data_, state);
  });
}

}  // namespace tactus
