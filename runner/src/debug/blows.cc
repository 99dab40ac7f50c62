#include "runner/src/debug/blows.h"

#include <algorithm>

namespace tactus {
namespace {

// M/s. Less is the jostling of bodies at rest.
constexpr float least_blow = 0.05f;

std::vector<Blow> blows_in(std::span<const StepAccount> accounts) {
  constexpr StepIndex longest_break = 3;
  std::vector<Blow> blows;
  std::vector<std::size_t> open;
  for (const StepAccount& account : accounts) {
    std::erase_if(open, [&](std::size_t at) { return blows[at].last + longest_break < account.step; });
    for (const Influence& influence : account.influences) {
      if (!(influence.gain > 1e-4f)) continue;
      const auto same = std::ranges::find_if(open, [&](std::size_t at) {
        const Influence& other = blows[at].influence;
        return other.kind == influence.kind && other.giver == influence.giver && other.source == influence.source;
      });
      if (same == open.end()) {
        open.push_back(blows.size());
        blows.push_back({account.step, account.step, influence});
        continue;
      }
      Blow& blow = blows[*same];
      blow.last = account.step;
      blow.influence.impulse += influence.impulse;
      blow.influence.gain += influence.gain;
    }
  }
  std::erase_if(blows, [](const Blow& blow) { return blow.influence.gain < least_blow; });
  return blows;
}

// The step after the latest rest before `step`. An instant's stop, as at the top of a throw, is no rest.
std::optional<StepIndex> start_of_bout(std::span<const StepAccount> accounts, StepIndex step, int rate) {
  const StepIndex shortest_rest = std::max(rate / 10, 2);
  StepIndex moving_from = step;
  for (auto account = accounts.rbegin(); account != accounts.rend(); ++account) {
    if (account->step >= step) continue;
    if (moving_from - account->step > shortest_rest) return moving_from;
    if (account->moves) moving_from = account->step;
  }
  return std::nullopt;
}

}  // namespace

BlowSearch find_last_blow(std::span<const StepAccount> accounts, int rate) {
  std::vector<Blow> blows = blows_in(accounts);
  if (blows.empty()) return {};
  const StepIndex latest = blows.back().first;
  const StepIndex horizon = latest - StepIndex{10} * rate;
  const std::optional<StepIndex> start = start_of_bout(accounts, latest, rate);
  StepIndex from = std::max(start.value_or(horizon), horizon);
  for (const Blow& blow : blows) {
    const Influence::Kind kind = blow.influence.kind;
    if (kind == Influence::Kind::created || kind == Influence::Kind::placed) from = std::max(from, blow.first);
  }
  std::erase_if(blows, [&](const Blow& blow) { return blow.last < from; });
  float largest = 0;
  for (const Blow& blow : blows) largest = std::max(largest, blow.influence.gain);
  std::erase_if(blows, [&](const Blow& blow) { return blow.influence.gain * 3 < largest; });
  const auto order = [](const Blow& blow) { return std::pair(blow.first, blow.influence.gain); };
  return {*std::ranges::max_element(blows, {}, order), start.has_value() || accounts.front().step <= from};
}

}  // namespace tactus
