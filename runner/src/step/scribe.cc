#include "runner/src/step/scribe.h"

#include "core/internal/files.h"
#include "runner/src/step/tagged_edits.h"

namespace tactus {

Portrait Scribe::keyframe() const {
  return app_.stepper().portrait(RunSettings::of(config_), Stepper::SetupAssets::left_out);
}

std::optional<Portrait> Scribe::keyframe_for(TakeStart start) const {
  return start == TakeStart::load ? std::optional(keyframe()) : std::nullopt;
}

void Scribe::start_recording(const std::string& path, std::optional<Duration> last, TakeStart start) {
  // First, so that an app whose `state` throws leaves an existing file alone.
  const RecordedHashes hashes = app_.stepper().recorded_hashes();
  const std::optional<Portrait> opening = keyframe_for(start);
  if (std::error_code missing; std::filesystem::equivalent(path, path_, missing)) finish_recording();
  Recorder recorder(path, RunSettings::of(config_), app_.stepper().app_state(), last);
  recorder.begin_take(start, app_.clock(), hashes, opening ? &*opening : nullptr);
  finish_recording();
  recorder_ = std::move(recorder);
  ++recordings_;
  path_ = path;
  last_ = last;
  has_steps_ = false;
  keeps_only_end_ = last.has_value();
  warn_of_length();
}

bool Scribe::start_over_if_empty() {
  if (!recording() || has_steps_ || is_stream(path_)) return false;
  start_recording(std::string(path_), last_, TakeStart::load);
  --recordings_;
  return true;
}

void Scribe::warn_of_length() {
  if (app_.stepper().restores_exactly() || !std::exchange(keeps_only_end_, false)) return;
  config_.log.warn("Bullet cannot replay from the middle of a run, so the recording keeps all of it, not only the end");
}

void Scribe::finish_recording() {
  if (recorder_.next_step() == app_.clock().step()) {
    if (recorder_.lacks_hashes()) recorder_.add_hashes(app_.stepper().recorded_hashes());
    recorder_.note_fields(app_.stepper().app_state());
  }
  recorder_.finish();
}

bool Scribe::copy_recording(const std::filesystem::path& path) {
  if (!recording() || recordings_ > 1 || config_.record.empty()) return false;
  copy_with_ending(config_.record, path, recorder_.ending());
  return true;
}

StepIndex Scribe::first_missing() const {
  constexpr StepIndex never = std::numeric_limits<StepIndex>::max();
  return std::min(recorder_.next_step().value_or(never), baker_ ? baker_->next_step() : never);
}

void Scribe::begin_take(TakeStart start) {
  const Simulation& simulation = app_.stepper().simulation();
  if (baker_) baker_->begin_take(simulation, start == TakeStart::reset ? Baker::Nodes::same : Baker::Nodes::others);
  if (!recording()) return;
  warn_of_length();
  const std::optional<Portrait> opening = keyframe_for(start);
  recorder_.begin_take(start, app_.clock(), app_.stepper().recorded_hashes(), opening ? &*opening : nullptr);
}

void Scribe::before_step(const Arrivals& arrivals) {
  records_step_ = recorder_.next_step() == app_.clock().step();
  if (!records_step_) return;
  add_step(arrivals);
  recorder_.flush();
}

void Scribe::after_step() {
  const Simulation& simulation = app_.stepper().simulation();
  if (baker_ && baker_->next_step() + 1 == app_.clock().step())
    baker_->add_step(simulation, app_.stepper().presentation().view());
  if (!records_step_) return;
  const bool wants_keyframe = app_.stepper().restores_exactly() && recorder_.wants_keyframe(app_.clock());
  if (recorder_.wants_hashes(simulation.physics().counts().awake_bodies, simulation.node_count()) || wants_keyframe) {
    const RecordedHashes hashes = app_.stepper().recorded_hashes();
    recorder_.add_hashes(hashes);
    if (wants_keyframe) recorder_.add_keyframe(app_.clock(), hashes, keyframe());
  }
  constexpr StepIndex steps_between_fields = 64;
  if (app_.clock().step() % steps_between_fields == 0) recorder_.note_fields(app_.stepper().app_state());
  recorder_.end_step(app_.clock());
}

const Arrivals& Scribe::as_recorded(const Arrivals& arrivals) {
  const auto is_edit = [](const Arrival& arrival) { return std::holds_alternative<FieldEdit>(arrival.what); };
  if (std::ranges::none_of(arrivals, is_edit)) return arrivals;
  tag_edits(app_.stepper().app_state(), tagged_ = arrivals);
  return tagged_;
}

void Scribe::add_step(const Arrivals& arrivals) {
  has_steps_ = true;
  if (recording()) recorder_.begin_step(as_recorded(arrivals), app_.stepper().presentation().view());
}

void Scribe::add_confirmed_state(const SimClock& clock, const RecordedHashes& hashes,
                                 const std::function<Portrait()>& portray) {
  if (recorder_.next_step() != clock.step()) return;
  recorder_.add_hashes(hashes);
  if (recorder_.wants_keyframe(clock)) recorder_.add_keyframe(clock, hashes, portray());
  recorder_.note_fields(app_.stepper().app_state());
  recorder_.end_step(clock);
}

void Scribe::branch() {
  if (baker_) baker_->branch(app_.stepper().simulation());
  if (!recorder_.branch(app_.clock()))
    recorder_.add_keyframe(app_.clock(), app_.stepper().recorded_hashes(), keyframe());
}

// Only states that the timeline holds get a hash, since the others would have to be simulated again.
void Scribe::record(const Timeline& timeline, const std::function<const Arrivals&(StepIndex)>& arrivals, StepIndex end,
                    const std::string& path) {
  constexpr StepIndex steps_between_hashes = 128;
  Stepper& stepper = app_.stepper();
  if (!timeline.first_keyframe()) fail(path, ": not written, since the timeline has had to forget its start");
  const Keyframe present = stepper.save();
  const StepIndex first = timeline.info(present.scene.clock().step()).first;
  stepper.and_come_back([&] {
    stepper.restore(*timeline.keyframe_for(first));
    const Portrait opening = keyframe();
    Recorder recorder(path, RunSettings::of(config_), stepper.app_state());
    recorder.begin_take(TakeStart::load, app_.clock(), stepper.recorded_hashes(), &opening);
    for (StepIndex step = first, hashed = first; step < end;) {
      recorder.begin_step(as_recorded(arrivals(step++)), std::nullopt);
      const bool at_present = step == present.scene.clock().step();
      const Keyframe& kept = at_present ? present : *timeline.keyframe_for(step);
      if (kept.scene.clock().step() != step || (step - hashed < steps_between_hashes && !at_present)) continue;
      hashed = step;
      stepper.restore(kept);
      const RecordedHashes hashes = stepper.recorded_hashes();
      recorder.add_hashes(hashes);
      recorder.note_fields(stepper.app_state());
      if (stepper.restores_exactly() && recorder.wants_keyframe(app_.clock()))
        recorder.add_keyframe(app_.clock(), hashes, keyframe());
      recorder.end_step(app_.clock());
      recorder.flush();
    }
    recorder.finish();
  });
}

}  // namespace tactus
