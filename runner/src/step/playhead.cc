#include "runner/src/step/playhead.h"

#include "runner/src/step/determinism_check.h"

namespace tactus {

Playhead::Playhead(AppInstance& app, Feed& feed, Timeline& timeline, Recorder& recorder, Runs runs)
    : app_(app), feed_(feed), timeline_(timeline), recorder_(recorder), runs_(runs) {}

void Playhead::begin_take() {
  const Replay* replay = feed_.replay();
  replay != nullptr ? timeline_.restart(replay->take().arrivals, replay->take().steps) : timeline_.restart();
  first_unseen_ = 0;
  finish_status_.reset();
  account_for_state(recorder_.awaits(0));
}

void Playhead::advance() {
  Stepper& stepper = app_.stepper();
  const StepIndex index = step();
  const Arrivals& arrivals = feed_.take(app_.clock());
  const bool record = recorder_.awaits(index);
  if (record) recorder_.begin_step(arrivals, stepper.presentation().view());
  const bool seen = index < first_unseen_;
  first_unseen_ = std::max(first_unseen_, index + 1);
  if (runs_ == Runs::twice) {
    ++rerun_steps_;
    run_twice(stepper, arrivals, seen);
  } else {
    stepper.run(arrivals, seen);
  }
  if (!finish_status_) finish_status_ = stepper.finish_status();
  account_for_state(record);
}

void Playhead::rerun() {
  ++rerun_steps_;
  advance();
}

void Playhead::seek(StepIndex target) {
  const Keyframe& keyframe = *timeline_.keyframe_for(target);
  if (target < step() || keyframe.scene.clock().step() > step()) jump_to(keyframe);
  first_unseen_ = std::max(first_unseen_, target);  // Steps of a recording that are skipped make no sound either.
  while (step() < target) rerun();
  finish_status_.reset();
}

void Playhead::amend(const Arrivals& arrivals) {
  timeline_.set_arrivals(step(), arrivals);
  timeline_.invalidate_from(step());
  recorder_.branch(step());
}

void Playhead::branch() {
  recorder_.branch(step());
  first_unseen_ = step();
}

void Playhead::account_for_state(bool record) {
  const Replay* replay = feed_.replay();
  const bool check = replay != nullptr && replay->expects_hash(step());
  if (record || check) {
    const StateHashes hashes = app_.stepper().hash();
    if (record) recorder_.add_hashes(hashes);
    if (check) replay->check(step(), hashes);
  }
  if (timeline_.wants_keyframe(step())) timeline_.add_keyframe(app_.stepper().save());
}

}  // namespace tactus
