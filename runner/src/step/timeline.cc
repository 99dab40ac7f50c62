#include "runner/src/step/timeline.h"

#include <algorithm>
#include <limits>

namespace tactus {
namespace {

// A step back costs a restore and fewer steps than this.
constexpr StepIndex steps_between_keyframes = 32;
// Rollbacks can come every frame, so they start closer.
constexpr StepIndex steps_between_rollback_keyframes = 4;
// Keyframes this near to the present, or to the end, are thinned last.
constexpr StepIndex dense_seconds = 60;
// Those of a small scene would otherwise pile up for hours before they met the budget.
constexpr std::size_t most_sparse_keyframes = 256;
constexpr std::size_t most_discard_marks = 4096;
constexpr std::size_t map_node_bytes = 96;
constexpr StepIndex end_of_time = std::numeric_limits<StepIndex>::max();

std::size_t bytes_of(const Arrivals& arrivals) {
  std::size_t total = map_node_bytes + arrivals.size() * sizeof(Arrival);
  for (const Arrival& arrival : arrivals) {
    if (const auto* event = std::get_if<EventData>(&arrival.what)) total += event->name.size() + event->fields.size();
    if (const auto* edit = std::get_if<FieldEdit>(&arrival.what)) total += edit->field.fields.size();
  }
  return total;
}

}  // namespace

void Timeline::restart(std::map<StepIndex, Arrivals> future, StepIndex last) {
  *this = Timeline(settings_);
  arrivals_ = std::move(future);
  for (const auto& entry : arrivals_) arrival_bytes_ += bytes_of(entry.second);
  last_ = last;
}

const Arrivals& Timeline::arrivals(StepIndex step) const {
  const auto found = arrivals_.find(step);
  return found == arrivals_.end() ? nothing_ : found->second;
}

void Timeline::set_arrivals(StepIndex step, const Arrivals& arrivals) {
  last_ = std::max(last_, step + 1);
  if (!keeps_past() || arrivals.empty()) return;
  erase_arrivals(step, step + 1);
  arrival_bytes_ += bytes_of(arrivals_[step] = arrivals);
}

bool Timeline::wants_keyframe(StepIndex step) const {
  const StepIndex interval = settings_.rollback_window ? steps_between_rollback_keyframes : steps_between_keyframes;
  return keeps_past() && step % interval == 0 && !keyframes_.contains(step);
}

void Timeline::add_keyframe(Keyframe keyframe) {
  const SimClock present = keyframe.clock();
  const std::size_t bytes = map_node_bytes + keyframe.scene.bytes() + keyframe.app.size();
  keyframes_.emplace(present.step(), Kept{std::move(keyframe), bytes});
  keyframe_bytes_ += bytes;

  const auto second = [&] { return std::next(keyframes_.begin()); };
  const auto can_forget = [&] { return keyframes_.size() > 1 && second()->first <= present.step(); };
  while (!settings_.seekable && can_forget() &&
         present.first_instant() - second()->second.keyframe.clock().first_instant() >= *settings_.rollback_window) {
    forget_oldest();
  }
  while (can_forget() && notes_bytes() > settings_.budget / 4) forget_oldest();
  thin(present);
  // A sixteenth is left free for what arrives before the next keyframe.
  while (can_forget() && keyframe_bytes_ + notes_bytes() > settings_.budget / 16 * 15) forget_oldest();
}

void Timeline::thin(const SimClock& present) {
  const StepIndex dense_steps = dense_seconds * present.rate() + steps_between_keyframes;
  while (keyframes_.size() > 2) {
    // The cheapest to lose leaves the smallest gap for its distance, so that gaps grow with age.
    auto cheapest = keyframes_.end();
    std::pair<bool, double> least{true, std::numeric_limits<double>::max()};
    std::size_t sparse = 0;
    for (auto before = keyframes_.begin(), at = std::next(before); std::next(at) != keyframes_.end(); before = at++) {
      const StepIndex distance = std::min(std::abs(at->first - present.step()), last_ - at->first);
      const StepIndex gap = std::next(at)->first - before->first;
      // Keyframes that were laid close together for rollback are spare once they are out of its window.
      const bool spare =
          gap <= steps_between_keyframes &&
          to_seconds(settings_.rollback_window.value_or(Duration())) * present.rate() + steps_between_keyframes <
              static_cast<double>(distance);
      const bool dense = distance <= dense_steps && !spare;
      sparse += dense ? 0 : 1;
      const std::pair cost{dense, spare ? 0 : static_cast<double>(gap) / static_cast<double>(distance)};
      if (distance > 0 && cost < least) {
        least = cost;
        cheapest = at;
      }
    }
    const bool over = keyframe_bytes_ + notes_bytes() > settings_.budget / 16 * 15;
    if (cheapest == keyframes_.end() || (!over && sparse <= most_sparse_keyframes && least.second > 0)) return;
    erase_keyframes(cheapest, std::next(cheapest));
  }
}

const Keyframe* Timeline::keyframe_for(StepIndex step) const {
  const auto after = keyframes_.upper_bound(step);
  return after == keyframes_.begin() ? nullptr : &std::prev(after)->second.keyframe;
}

const Keyframe* Timeline::keyframe_for(Duration time) const {
  const auto found = std::find_if(keyframes_.rbegin(), keyframes_.rend(), [&](const auto& entry) {
    return entry.second.keyframe.clock().first_instant() <= time;
  });
  return found == keyframes_.rend() ? nullptr : &found->second.keyframe;
}

void Timeline::invalidate_from(StepIndex step) {
  erase_keyframes(keyframes_.upper_bound(step), keyframes_.end());
  plots_.drop_from(step);
}

Arrivals Timeline::cut(StepIndex step) {
  Arrivals dropped;
  for (auto entry = arrivals_.lower_bound(step); entry != arrivals_.end(); ++entry) {
    dropped.insert(dropped.end(), entry->second.begin(), entry->second.end());
  }
  invalidate_from(step);
  erase_arrivals(step, end_of_time);
  std::erase_if(discards_, [&](const DiscardMark& mark) { return mark.step > step; });
  last_ = step;
  return dropped;
}

void Timeline::mark_discard(StepIndex step, Duration time) {
  if (discards_.size() == most_discard_marks) {
    // Neighbours merge, so that an endless overload keeps its total and its rough shape.
    for (std::size_t i = 0; i < most_discard_marks / 2; ++i) {
      discards_[i] = {discards_[2 * i].step, discards_[2 * i].time + discards_[2 * i + 1].time};
    }
    discards_.resize(most_discard_marks / 2);
  }
  const auto place =
      std::partition_point(discards_.begin(), discards_.end(), [&](const DiscardMark& m) { return m.step <= step; });
  discards_.insert(place, {step, time});
}

TimelineInfo Timeline::info(StepIndex present) const {
  return {.enabled = settings_.seekable,
          .replaying = present < last_,
          .first = settings_.seekable && !keyframes_.empty() ? keyframes_.begin()->first : present,
          .last = last_,
          .keyframes = keyframes_.size(),
          .bytes = keyframe_bytes_ + notes_bytes(),
          .budget = settings_.budget};
}

std::size_t Timeline::notes_bytes() const {
  return arrival_bytes_ + plots_.bytes() + discards_.size() * sizeof(DiscardMark);
}

void Timeline::erase_keyframes(Keyframes::iterator first, Keyframes::iterator last) {
  for (auto entry = first; entry != last; ++entry) keyframe_bytes_ -= entry->second.bytes;
  keyframes_.erase(first, last);
}

void Timeline::erase_arrivals(StepIndex first, StepIndex last) {
  for (auto entry = arrivals_.lower_bound(first); entry != arrivals_.end() && entry->first < last;) {
    arrival_bytes_ -= bytes_of(entry->second);
    entry = arrivals_.erase(entry);
  }
}

void Timeline::forget_oldest() {
  erase_keyframes(keyframes_.begin(), std::next(keyframes_.begin()));
  const StepIndex first = keyframes_.begin()->first;
  erase_arrivals(0, first);
  if (!settings_.seekable) return;
  plots_.drop_before(first);
  std::erase_if(discards_, [&](const DiscardMark& mark) { return mark.step < first; });
}

}  // namespace tactus
