#include "runner/src/recording/records.h"

#include "core/internal/checks.h"
#include "runner/internal/setting_checks.h"

namespace tactus {

std::string moment_after(StepIndex steps) { return steps == 0 ? "before step 0" : concat("step ", steps - 1); }

RecordedHashes RecordedHashes::of(const StateHashes& hashes, const Simulation& simulation) {
  RecordedHashes recorded{.whole = hashes.whole(), .placement = digest_placement(simulation)};
  for (std::size_t i = 0; i < recorded.parts.size(); ++i)
    recorded.parts[i] = static_cast<std::uint16_t>(hashes.parts[i]);
  return recorded;
}

std::bitset<state_part_names.size()> RecordedHashes::differing_parts(const RecordedHashes& other) const {
  std::bitset<state_part_names.size()> differing;
  if (whole == other.whole) return differing;
  for (std::size_t i = full && other.full ? 0 : 1; i < parts.size(); ++i) differing[i] = parts[i] != other.parts[i];
  if ((full || !placement) && (other.full || !other.placement)) return differing;
  // With no other part to blame, it must be the graph.
  differing[graph_part] = false;
  differing[graph_part] = differing.none() || (placement && other.placement && placement->all != other.placement->all);
  return differing;
}

std::optional<std::string> RecordedHashes::difference(const RecordedHashes& other) const {
  if (whole == other.whole) return std::nullopt;
  const auto differing = differing_parts(other);
  std::string text = "the state differs";
  std::string_view separator = " in: ";
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (differing[i]) text += concat(std::exchange(separator, ", "), state_part_names[i]);
  }
  return text;
}

void RecordedCommand::state(State& state) {
  state("command", command);
  state("step", step);
  state("value", value);
}

const Arrivals& Stretch::arrivals(StepIndex step) const {
  const auto found = arrivals_.find(step);
  return found == arrivals_.end() ? nothing_ : found->second;
}

std::optional<View> Stretch::view(StepIndex step) const {
  const auto after = views_.upper_bound(step);
  return after == views_.begin() ? std::nullopt : std::optional(std::prev(after)->second);
}

void Stretch::add_step(Arrivals arrivals) {
  for (const Arrival& arrival : arrivals) {
    if (const auto* input = std::get_if<InputEvent>(&arrival.what)) validate(*input);
    if (const auto* change = std::get_if<RateChange>(&arrival.what)) check_rate(change->rate);
    const auto* seating = std::get_if<PlayerChange>(&arrival.what);
    if (seating != nullptr && static_cast<int>(seating->player) >= most_players) fail("there is no such player");
  }
  if (!arrivals.empty()) arrivals_[end()] = std::move(arrivals);
  hashes_.emplace_back();
}

void Stretch::set_view(View view) {
  validate(view.camera);
  require_finite("the view's position", view.pose.position);
  view.pose.rotation = require_rotation("the view's rotation", view.pose.rotation);
  views_[end()] = view;
}

void Stretch::branch(StepIndex step) {
  if (step < first_ || step > end()) fail("it branches at step ", step, " of ", end());
  arrivals_.erase(arrivals_.lower_bound(step), arrivals_.end());
  views_.erase(views_.lower_bound(step), views_.end());
  hashes_.resize(step - first_ + 1);
}

void Segment::state(State& state) {
  state("offset", offset);
  state("opens", opens);
  state("first", first);
  state("end", end);
  state("has_keyframe", has_keyframe);
}

void RecordingIndex::state(State& state) {
  state("segments", segments);
  state("packs", packs);
  state("fields", fields);
}

}  // namespace tactus
