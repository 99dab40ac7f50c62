#include "runner/src/step/playhead.h"

#include "runner/src/step/determinism_check.h"

namespace tactus {

Playhead::Playhead(AppInstance& app, Feed& feed, Timeline& timeline, Scribe& scribe, Findings& findings, CueBook& cues,
                   Runs runs)
    : app_(app), feed_(feed), timeline_(timeline), scribe_(scribe), findings_(findings), cues_(cues), runs_(runs) {}

void Playhead::begin_take() {
  const Replay* replay = feed_.replay();
  app_.stepper().simulation().physics().start_afresh();
  timeline_.restart(replay != nullptr ? replay->take().end : step(),
                    app_.stepper().restores_exactly() ? Timeline::Starts::any : Timeline::Starts::first);
  destination_.reset();
  opening_.reset();
  if (replay != nullptr && timeline_.info(step()).enabled) opening_ = app_.stepper().save();
  take_first_ = first_unseen_ = step();
  finish_.reset();
  app_.stepper().presentation().stop_smoothing();
  findings_.clear_failure();
  findings_.forget_reason();
  ++revision_;
  ++takes_;
  if (opening_) {
    const auto mark = [&](StepIndex at, const Arrivals& arrivals) { timeline_.marks().add(at, arrivals); };
    replay->recording().for_each_arrival(replay->take(), step(), replay->take().end, mark);
  }
  account_for_state();
}

TimelineInfo Playhead::reach() const {
  TimelineInfo info = timeline_.info(step());
  if (opening_) info.first = opening_->scene.clock().step();
  info.destination = destination_;
  return info;
}

bool Playhead::advance(CueBook::Occasion occasion) {
  Stepper& stepper = app_.stepper();
  const StepIndex index = step();
  const Arrivals& arrivals = feed_.take(app_.clock());
  const bool idle = idles();
  if (!idle) scribe_.before_step(arrivals);
  timeline_.marks().add(index, arrivals);
  const bool seen = index < first_unseen_;
  first_unseen_ = std::max(first_unseen_, index + 1);
  stepper.set_replaying(feed_.replay() != nullptr);
  cues_.begin_step(index, occasion);
  try {
    if (idle) {
      stepper.pass(arrivals);
    } else if (runs_ == Runs::twice) {
      ++rerun_steps_;
      run_twice(stepper, arrivals, seen, observer_, &cues_);
    } else {
      stepper.run(arrivals, seen, observer_, &cues_);
    }
  } catch (const Divergence&) {
    throw;
  } catch (const std::exception& thrown) {
    recover(stepper.failure(thrown));
    return false;
  }
  findings_.clear_failure_at(index);
  findings_.mark_log(index);
  if (stepper.finish_status() && occasion != CueBook::Occasion::silent && (!finish_ || index < finish_->step)) {
    finish_ = {index, *stepper.finish_status(),
               occasion == CueBook::Occasion::predicted ? std::optional(stepper.save()) : std::nullopt};
  }
  if (!idle) scribe_.after_step();
  account_for_state();
  return true;
}

bool Playhead::rerun(CueBook::Occasion occasion) {
  ++rerun_steps_;
  return advance(occasion);
}

void Playhead::recover(StepFailure failure) {
  const Keyframe* start = timeline_.keyframe_for(failure.step);
  if (start == nullptr && opening_) start = &*opening_;
  if (!findings_.survives_failure() || start == nullptr) {
    findings_.set_failure(std::move(failure));
    throw;
  }
  findings_.mark_log(failure.step);
  cues_.doubt_from(failure.step);
  cues_.withdraw_doubted(app_.stepper().scene().visuals());
  jump_to(*start);
  while (step() < failure.step) {
    if (!rerun()) return;  // An app that does not repeat itself has failed earlier this time.
  }
  destination_.reset();
  findings_.pause_for(std::move(failure));
}

void Playhead::set_out(StepIndex target) {
  app_.stepper().presentation().stop_smoothing();
  jump_towards(target);
  first_unseen_ = std::max(first_unseen_, target);  // Steps of a recording that are skipped make no sound either.
  destination_ = target;
}

void Playhead::travel(const std::function<bool()>& has_time) {
  for (bool first = true; step() < destination_; first = false) {
    if (!first && !has_time()) return;
    if (!rerun()) break;
  }
  destination_.reset();
}

void Playhead::go_to(StepIndex target) {
  set_out(target);
  run_to(target);
}

void Playhead::run_to(StepIndex target) {
  destination_ = target;
  travel([] { return true; });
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
    account_for_state();
  } else if (in_memory > present) {
    jump_to(*kept);
  }
}

void Playhead::amend(const Arrivals& arrivals) {
  timeline_.set_arrivals(step(), arrivals);
  timeline_.invalidate_from(step());
  if (finish_ && finish_->step >= step()) finish_.reset();
  ++revision_;
  scribe_.branch();
}

void Playhead::branch() {
  cues_.doubt_from(step());
  cues_.withdraw_doubted(app_.stepper().scene().visuals());
  if (finish_ && finish_->step >= step()) finish_.reset();
  scribe_.branch();
  opening_.reset();
  first_unseen_ = step();
  findings_.clear_failure();
  findings_.forget_reason();
  ++revision_;
  account_for_state();
}

void Playhead::account_for_state() {
  if (Replay* replay = feed_.replay()) {
    const std::optional<Departure> departure = replay->check(app_.stepper().simulation(), app_.stepper().app_state());
    if (departure) findings_.add_departure(*departure);
  }
  if (timeline_.wants_keyframe(step())) timeline_.add_keyframe(app_.stepper().save());
  if (!timeline_.give_up_if_full(step())) return;
  opening_.reset();
  app_.stepper().simulation().log().warn(
      concat("step ", step(), ": Bullet goes back by running from the start, and ",
             "the input since no longer fits Config::timeline_budget, so this run can no longer go back"));
}

}  // namespace tactus
