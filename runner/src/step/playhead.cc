#include "runner/src/step/playhead.h"

#include "runner/src/step/determinism_check.h"

namespace tactus {

Playhead::Playhead(AppInstance& app, Feed& feed, Timeline& timeline, Scribe& scribe, Runs runs)
    : app_(app), feed_(feed), timeline_(timeline), scribe_(scribe), runs_(runs) {}

void Playhead::begin_take() {
  const Replay* replay = feed_.replay();
  app_.stepper().simulation().physics().start_afresh();
  timeline_.restart(replay != nullptr ? replay->take().end : step(),
                    app_.stepper().restores_exactly() ? Timeline::Starts::any : Timeline::Starts::first);
  destination_.reset();
  opening_.reset();
  if (replay != nullptr && timeline_.info(step()).enabled) opening_ = app_.stepper().save();
  take_first_ = first_unseen_ = step();
  finish_status_.reset();
  account_for_state({});
}

TimelineInfo Playhead::reach() const {
  TimelineInfo info = timeline_.info(step());
  if (opening_) info.first = opening_->scene.clock().step();
  info.destination = destination_;
  return info;
}

void Playhead::advance() {
  Stepper& stepper = app_.stepper();
  const StepIndex index = step();
  const Arrivals& arrivals = feed_.take(app_.clock());
  scribe_.before_step(arrivals);
  const bool seen = index < first_unseen_;
  first_unseen_ = std::max(first_unseen_, index + 1);
  if (runs_ == Runs::twice) {
    ++rerun_steps_;
    run_twice(stepper, arrivals, seen);
  } else {
    stepper.run(arrivals, seen);
  }
  if (!finish_status_) finish_status_ = stepper.finish_status();
  std::optional<StateHashes> hashes;
  scribe_.after_step(hashes);
  account_for_state(hashes);
}

void Playhead::rerun() {
  ++rerun_steps_;
  advance();
}

void Playhead::set_out(StepIndex target) {
  jump_towards(target);
  first_unseen_ = std::max(first_unseen_, target);  // Steps of a recording that are skipped make no sound either.
  destination_ = target;
}

void Playhead::travel(const std::function<bool()>& has_time) {
  for (bool first = true; step() < destination_; first = false) {
    if (!first && !has_time()) return;
    rerun();
  }
  destination_.reset();
  finish_status_.reset();
}

// To the nearest of the present, a keyframe in memory and one in the recording.
void Playhead::jump_towards(StepIndex target) {
  const StepIndex farthest = std::min(target, scribe_.first_missing());
  const Keyframe* kept = timeline_.keyframe_for(farthest);
  if (kept == nullptr && opening_) kept = &*opening_;
  const StepIndex present = step() <= target ? step() : -1;
  const StepIndex in_memory = kept != nullptr ? kept->scene.clock().step() : -1;
  const Replay* replay = feed_.replay();
  const StepIndex in_file = replay != nullptr ? replay->keyframe_for(farthest).value_or(-1) : -1;
  if (in_file > std::max(present, in_memory)) {
    app_.adopt(replay->keyframe(in_file), Presentation::Restore::staged);
    account_for_state({});
  } else if (in_memory > present) {
    jump_to(*kept);
  }
}

void Playhead::amend(const Arrivals& arrivals) {
  timeline_.set_arrivals(step(), arrivals);
  timeline_.invalidate_from(step());
  scribe_.branch();
}

void Playhead::branch() {
  scribe_.branch();
  opening_.reset();
  first_unseen_ = step();
  account_for_state({});
}

void Playhead::account_for_state(const std::optional<StateHashes>& hashes) {
  const Replay* replay = feed_.replay();
  if (replay != nullptr && replay->expects_hash(step()))
    replay->check(step(), hashes ? *hashes : app_.stepper().hash());
  if (timeline_.wants_keyframe(step())) timeline_.add_keyframe(app_.stepper().save());
  if (!timeline_.give_up_if_full(step())) return;
  opening_.reset();
  app_.stepper().simulation().log().warn(
      concat("step ", step(), ": Bullet goes back by running from the start, and ",
             "the input since no longer fits Config::timeline_budget, so this run can no longer go back"));
}

}  // namespace tactus
