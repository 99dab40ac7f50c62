#include "runner/src/tools/timeline.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>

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
// Thinning passes over every keyframe, so it waits until this share of them is new, or removes at least this share.
// That makes its amortised cost a keyframe constant.
constexpr std::size_t thinning_share = 16;
// Up to this many, a pass is cheap, and it removes no more than it must.
constexpr std::size_t few_keyframes = 256;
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

// What losing a keyframe would cost, seen from the present. It is given neither the first nor the last.
class Timeline::Appraiser {
 public:
  struct Loss {
    bool dense = false;
    double gap_for_distance = 0;  // So that gaps grow with age.

    friend auto operator<=>(const Loss&, const Loss&) = default;
  };

  Appraiser(const SimClock& present, StepIndex last, std::optional<Duration> window)
      : present_(present.step()),
        last_(last),
        now_(present.first_instant()),
        window_(window),
        window_steps_(std::llround(to_seconds(window.value_or(Duration())) * present.rate()) + steps_between_keyframes),
        dense_steps_(std::max(dense_seconds * present.rate() + steps_between_keyframes, window_steps_)) {}

  // Whether it was laid close to its neighbours for rollback, and is now out of the window.
  [[nodiscard]] bool spare(Keyframes::const_iterator at) const {
    return distance(at) > window_steps_ && gap(at) <= steps_between_keyframes;
  }

  // Nothing if it must stay.
  [[nodiscard]] std::optional<Loss> loss(Keyframes::const_iterator at) const {
    if (distance(at) == 0) return std::nullopt;
    // With a gap longer than the window, rollback would lean on one ever older keyframe, and nothing could be
    // forgotten.
    const Duration next = std::next(at)->second.time;
    if (window_ && at->first < present_ && next > now_ - *window_ && next - std::prev(at)->second.time > *window_) {
      return std::nullopt;
    }
    return Loss{distance(at) <= dense_steps_, static_cast<double>(gap(at)) / static_cast<double>(distance(at))};
  }

 private:
  [[nodiscard]] StepIndex distance(Keyframes::const_iterator at) const {
    return std::min(std::abs(at->first - present_), last_ - at->first);
  }
  static StepIndex gap(Keyframes::const_iterator at) { return std::next(at)->first - std::prev(at)->first; }

  StepIndex present_;
  StepIndex last_;
  Duration now_;
  std::optional<Duration> window_;
  StepIndex window_steps_;
  StepIndex dense_steps_;
};

void Timeline::restart(StepIndex last, Starts starts) {
  *this = Timeline(settings_);
  starts_ = starts;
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
  if (starts_ == Starts::first) return keeps_past() && keyframes_.empty();
  const StepIndex interval = settings_.rollback_window ? steps_between_rollback_keyframes : steps_between_keyframes;
  // A save, or a recording's keyframe, can be of any step.
  const bool stranded = keyframes_.empty() || step < keyframes_.begin()->first;
  return keeps_past() && (step % interval == 0 || stranded) && !keyframes_.contains(step);
}

void Timeline::add_keyframe(Keyframe keyframe) {
  const SimClock present = keyframe.scene.clock();
  const auto added = keyframes_.emplace(present.step(), Kept{std::move(keyframe), 0, present.first_instant()}).first;
  weigh(added);
  weigh(std::next(added));

  const StepIndex first = keyframes_.begin()->first;
  const Duration needed_from = present.first_instant() - settings_.rollback_window.value_or(Duration());
  const std::size_t quarter = settings_.budget / 4;
  if (!settings_.seekable) {
    while (may_forget_oldest(needed_from)) forget_oldest();
  } else {
    plots_.shrink_to(quarter);
    // Well under the limit, so that the curves are not cut at every keyframe.
    const std::size_t most_log_bytes = log_bytes() > quarter ? quarter / 16 * 15 : quarter;
    while (log_bytes() > most_log_bytes && may_forget_oldest(needed_from)) forget_oldest();
  }
  if (over_budget() || (settings_.seekable && ++added_since_thinning_ * thinning_share >= keyframes_.size())) {
    added_since_thinning_ = 0;
    const Appraiser appraiser(present, last_, settings_.rollback_window);
    if (settings_.rollback_window) drop_spares(appraiser);
    thin(appraiser);
  }
  while (over_budget() && may_forget_oldest(needed_from)) forget_oldest();

  const StepIndex new_first = keyframes_.begin()->first;
  if (!settings_.seekable || new_first == first) return;
  plots_.drop_before(new_first);
  marks_.drop_before(new_first);
  std::erase_if(discards_, [&](const DiscardMark& mark) { return mark.step < new_first; });
}

bool Timeline::give_up_if_full(StepIndex present) {
  if (starts_ == Starts::any || !settings_.seekable || present % steps_between_keyframes != 0) return false;
  plots_.shrink_to(settings_.budget / 4);
  if (given_up_ || present < last_ || !over_budget()) return false;
  erase_keyframes(keyframes_.begin(), keyframes_.end());
  erase_arrivals(0, end_of_time);
  return given_up_ = true;
}

void Timeline::drop_spares(const Appraiser& appraiser) {
  for (auto next = std::next(keyframes_.begin()); next != keyframes_.end();) {
    const auto at = next++;
    if (next != keyframes_.end() && appraiser.spare(at)) erase_keyframes(at, next);
  }
}

// Greedy, from a priority queue with lazy updates: a keyframe's loss only rises when a neighbour goes.
void Timeline::thin(const Appraiser& appraiser) {
  if (keyframes_.size() <= 2) return;
  const bool over = over_budget();
  std::vector<std::pair<Appraiser::Loss, StepIndex>> candidates;
  std::size_t sparse = 0;
  for (auto at = std::next(keyframes_.begin()); std::next(at) != keyframes_.end(); ++at) {
    const std::optional<Appraiser::Loss> loss = appraiser.loss(at);
    if (loss && (over || !loss->dense)) candidates.emplace_back(*loss, at->first);
    sparse += loss && !loss->dense ? 1 : 0;
  }
  const std::size_t count = keyframes_.size();
  const std::size_t most_kept =
      over && count > few_keyframes ? count - (count - few_keyframes) / thinning_share : count;
  std::priority_queue cheapest(std::greater<>(), std::move(candidates));
  while (!cheapest.empty() && (keyframes_.size() > most_kept || sparse > most_sparse_keyframes || over_budget())) {
    const auto [listed, step] = cheapest.top();
    cheapest.pop();
    const auto at = keyframes_.find(step);
    const std::optional<Appraiser::Loss> loss = appraiser.loss(at);
    if (loss && *loss != listed) {
      cheapest.emplace(*loss, step);
      continue;
    }
    if (loss) erase_keyframes(at, std::next(at));
    sparse -= listed.dense ? 0 : 1;
  }
}

std::optional<StepIndex> Timeline::first_keyframe() const {
  return keyframes_.empty() ? std::nullopt : std::optional(keyframes_.begin()->first);
}

const Keyframe* Timeline::keyframe_for(StepIndex step) const {
  const auto after = keyframes_.upper_bound(step);
  return after == keyframes_.begin() ? nullptr : &std::prev(after)->second.keyframe;
}

const Keyframe* Timeline::keyframe_for(Duration time) const {
  const auto found = std::find_if(keyframes_.rbegin(), keyframes_.rend(),
                                  [&](const auto& entry) { return entry.second.time <= time; });
  return found == keyframes_.rend() ? nullptr : &found->second.keyframe;
}

void Timeline::invalidate_from(StepIndex step) {
  erase_keyframes(keyframes_.upper_bound(step), keyframes_.end());
  plots_.drop_from(step);
  marks_.drop_from(step);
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
          .bytes = bytes(),
          .budget = settings_.budget};
}

std::size_t Timeline::log_bytes() const { return arrival_bytes_ + discards_.size() * sizeof(DiscardMark); }

// Curves and marks lie along a timeline that can be sought. One that only serves rollback is not charged for them.
std::size_t Timeline::bytes() const {
  return keyframe_bytes_ + (settings_.seekable ? log_bytes() + plots_.bytes() : arrival_bytes_);
}

// A sixteenth is left free for what arrives before the next keyframe.
bool Timeline::over_budget() const { return bytes() > settings_.budget / 16 * 15; }

// What several keyframes share is counted for the first of them, and for the next when that one goes.
void Timeline::weigh(Keyframes::iterator at) {
  if (at == keyframes_.end()) return;
  const Keyframe nothing;
  const Keyframe &own = at->second.keyframe,
                 &before = at == keyframes_.begin() ? nothing : std::prev(at)->second.keyframe;
  const std::size_t bytes = map_node_bytes + sizeof(Kept) + own.scene.bytes(before.scene) +
                            own.staging.bytes(before.staging) + own.app.bytes();
  keyframe_bytes_ += bytes - std::exchange(at->second.bytes, bytes);
}

void Timeline::erase_keyframes(Keyframes::iterator first, Keyframes::iterator last) {
  for (auto entry = first; entry != last; ++entry) keyframe_bytes_ -= entry->second.bytes;
  weigh(keyframes_.erase(first, last));
}

void Timeline::erase_arrivals(StepIndex first, StepIndex last) {
  for (auto entry = arrivals_.lower_bound(first); entry != arrivals_.end() && entry->first < last;) {
    arrival_bytes_ -= bytes_of(entry->second);
    entry = arrivals_.erase(entry);
  }
}

bool Timeline::may_forget_oldest(Duration needed_from) const {
  return keyframes_.size() > 1 && std::next(keyframes_.begin())->second.time <= needed_from;
}

void Timeline::forget_oldest() {
  erase_keyframes(keyframes_.begin(), std::next(keyframes_.begin()));
  erase_arrivals(0, keyframes_.begin()->first);
}

}  // namespace tactus
