#include "runner/src/step/rollback.h"

#include "core/internal/decimal.h"

namespace tactus {
namespace {

// False if the step has it already, or a newer one in its place.
bool add_late_post(const Letter& letter, Arrivals& arrivals) {
  const Arrival& post = letter.arrival;
  const auto in_its_place = [&](const Arrival& other) {
    const auto* event = std::get_if<EventData>(&other.what);
    return letter.replaces && event != nullptr && other.time == post.time && other.source == post.source &&
           event->name == std::get<EventData>(post.what).name;
  };
  if (std::ranges::any_of(arrivals, [&](const Arrival& other) {
        return same_post(other, post) || (in_its_place(other) && post < other);
      })) {
    return false;
  }
  if (letter.replaces) std::erase_if(arrivals, in_its_place);
  arrivals.insert(std::upper_bound(arrivals.begin(), arrivals.end(), post), post);
  return true;
}

}  // namespace

Rollback::Rollback(std::optional<Duration> window, AppInstance& app, Feed& feed, Timeline& timeline, Playhead& playhead,
                   CueBook& cues, Trace& trace)
    : window_(window), app_(app), feed_(feed), timeline_(timeline), playhead_(playhead), cues_(cues), trace_(trace) {}

void Rollback::settle() {
  const Duration now = app_.clock().first_instant();
  // Runner::time rounds down, and so may lie in the step before. Peers must agree on that step; others mean this one.
  if (!window_) feed_.queue().postpone(app_.clock().start(), now);
  feed_.queue().take_late(now, late_);
  if (late_.empty()) return;
  refuse_too_old(now);
  amend_steps();
  if (!amended_.empty()) resimulate();
}

StepIndex Rollback::confirmed() {
  if (!predicts()) return timeline_.last();
  if (std::exchange(confirmed_take_, playhead_.takes()) != playhead_.takes()) {
    confirmed_ = timeline_.first_keyframe().value_or(timeline_.last());
  }
  // A keyframe's step, so that its hash costs no steps.
  const Keyframe* beyond =
      feed_.live(app_.clock()) ? timeline_.keyframe_for(app_.clock().first_instant() - *window_) : nullptr;
  if (beyond != nullptr) confirmed_ = std::max(confirmed_, beyond->scene.clock().step());
  return confirmed_ = std::min(confirmed_, timeline_.last());
}

void Rollback::refuse_too_old(Duration now) {
  const StepIndex first_open = confirmed();
  const auto in_reach = std::partition_point(late_.begin(), late_.end(), [&](const Letter& late) {
    const Keyframe* start = window_ ? timeline_.keyframe_for(late.arrival.time) : nullptr;
    // After going back and taking over, what was confirmed stays so.
    const Keyframe* confirmed_start = start != nullptr ? timeline_.keyframe_for(first_open) : nullptr;
    return start == nullptr || late.arrival.time < now - *window_ ||
           (confirmed_start != nullptr && late.arrival.time < confirmed_start->scene.clock().first_instant());
  });
  if (in_reach == late_.begin()) return;
  feed_.refuse(
      in_reach - late_.begin(),
      concat("one is for ", seconds_text(late_[0].arrival.time), " s and the simulation is at ", seconds_text(now),
             " s; ", window_ ? "that is beyond the rollback window" : "late events need Config::rollback"));
  late_.erase(late_.begin(), in_reach);
}

void Rollback::amend_steps() {
  amended_.clear();
  if (late_.empty()) return;
  SimClock at = timeline_.keyframe_for(late_[0].arrival.time)->scene.clock();
  for (auto late = late_.begin(); late != late_.end(); at.advance()) {
    at.set_rate(feed_.rate(at));
    if (late->arrival.time >= at.next_instant()) continue;
    Arrivals arrivals = timeline_.arrivals(at.step());
    bool changed = false;
    for (; late != late_.end() && late->arrival.time < at.next_instant(); ++late)
      changed |= add_late_post(*late, arrivals);
    if (changed) amended_[at.step()] = std::move(arrivals);
  }
}

void Rollback::resimulate() {
  const Zone zone = trace_.zone("rollback");
  ++count_;
  Stepper& stepper = app_.stepper();
  const StepIndex present = app_.clock().step(), first = amended_.begin()->first;
  const Simulation::Places predicted = stepper.simulation().places();
  playhead_.jump_to(*timeline_.keyframe_for(first));
  cues_.doubt_from(first);
  // After a step that fails, the rest only get their arrivals.
  bool runs = true;
  for (StepIndex step = app_.clock().step(); step < present; ++step) {
    if (const auto amended = amended_.find(step); amended != amended_.end()) {
      runs ? playhead_.amend(amended->second) : timeline_.set_arrivals(step, amended->second);
    }
    runs = runs && playhead_.rerun(step < first ? CueBook::Occasion::silent : CueBook::Occasion::predicted);
  }
  cues_.withdraw_doubted(stepper.scene().visuals());
  if (runs) stepper.presentation().smooth_correction(predicted);
}

}  // namespace tactus
