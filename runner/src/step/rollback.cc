#include "runner/src/step/rollback.h"

#include "core/internal/decimal.h"

namespace tactus {

Rollback::Rollback(std::optional<Duration> window, Feed& feed, Timeline& timeline, Playhead& playhead, Trace& trace)
    : window_(window), feed_(feed), timeline_(timeline), playhead_(playhead), trace_(trace) {}

void Rollback::settle(const SimClock& clock) {
  const Duration now = clock.first_instant();
  // Runner::time rounds down, and so may lie in the step before. Peers must agree on that step; others mean this one.
  if (!window_) feed_.queue().postpone(clock.start(), now);
  late_.clear();
  feed_.queue().take_late(now, late_);
  refuse_too_old(now);
  if (!late_.empty()) resimulate(clock);
}

void Rollback::refuse_too_old(Duration now) {
  const auto in_reach = std::partition_point(late_.begin(), late_.end(), [&](const Arrival& late) {
    return !window_ || late.time < now - *window_ || timeline_.keyframe_for(late.time) == nullptr;
  });
  if (in_reach == late_.begin()) return;
  feed_.refuse(in_reach - late_.begin(),
               concat("one is for ", seconds_text(late_[0].time), " s and the simulation is at ", seconds_text(now),
                      " s; ", window_ ? "that is beyond the rollback window" : "late events need Config::rollback"));
  late_.erase(late_.begin(), in_reach);
}

void Rollback::resimulate(const SimClock& clock) {
  const Zone zone = trace_.zone("rollback");
  ++count_;
  const StepIndex present = clock.step();
  playhead_.jump_to(*timeline_.keyframe_for(late_[0].time));
  // After a step that fails, the rest only get their arrivals.
  bool runs = true;
  SimClock at = clock;
  for (auto late = late_.begin(); at.step() < present; at.advance()) {
    at.set_rate(feed_.rate(at));
    const Duration next = at.next_instant();
    const auto later = std::find_if(late, late_.end(), [&](const Arrival& arrival) { return arrival.time >= next; });
    if (later != late) {
      const Arrivals& known = timeline_.arrivals(at.step());
      merged_.clear();
      std::merge(known.begin(), known.end(), std::exchange(late, later), later, std::back_inserter(merged_));
      runs ? playhead_.amend(merged_) : timeline_.set_arrivals(at.step(), merged_);
    }
    runs = runs && playhead_.rerun();
  }
}

}  // namespace tactus
