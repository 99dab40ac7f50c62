#include "runner/src/match/match_history.h"

#include "runner/src/step/determinism_check.h"

namespace tactus {
namespace {

// A desync's report may be held up by a stall. The least, a second's worth, are kept whatever they cost.
constexpr std::size_t most_checks_kept = 48;
constexpr std::size_t least_checks_kept = 8;

}  // namespace

void MatchHistory::begin(StepIndex heard, std::optional<int> finish) {
  states_.clear();
  checked_.erase(checked_.lower_bound(step()), checked_.end());
  std::erase_if(new_checks_, [&](const StateCheck& check) { return check.step >= step(); });
  keep_state();
  keep_check(states_.begin()->second.keyframe);
  confirm(step());
  forecast_ = {};
  heard_ = heard;
  first_wrong_.reset();
  finish_ = finish ? std::optional(std::pair(step() - 1, *finish)) : std::nullopt;
  failed_at_.reset();
}

void MatchHistory::add(const Turn& turn) {
  if (turn.items.empty()) return;
  std::vector<TurnItem>& items = turns_[turn.step];
  items.insert(items.end(), turn.items.begin(), turn.items.end());
  if (!begun() || turn.step < settled()) return;
  if (turn.step < step()) first_wrong_ = std::min(first_wrong_.value_or(turn.step), turn.step);
  if (turn.step == failed_at_) failed_at_.reset();
}

const Arrivals& MatchHistory::arrivals_of(const SimClock& clock) {
  arrivals_.clear();
  const auto turn = turns_.find(clock.step());
  if (turn == turns_.end()) return arrivals_;
  const Duration first = clock.first_instant(), length = clock.next_instant() - first;
  for (const TurnItem& item : turn->second) {
    const bool by_host = std::holds_alternative<PlayerChange>(item.what);
    arrivals_.push_back({first + std::min(item.offset, length - Duration(1)),
                         by_host ? Source::simulation : source_of(item.player), 0, item.what});
  }
  // Turns have come in another order on each peer, but one player's items are always in its own.
  std::stable_sort(arrivals_.begin(), arrivals_.end());
  for (std::size_t at = 0; at < arrivals_.size(); ++at) arrivals_[at].sequence = at;
  return arrivals_;
}

void MatchHistory::keep_state() {
  Stepper& stepper = session_.stepper();
  states_.insert_or_assign(
      step(), KeptState{stepper.save(), is_check(step()) ? std::optional(stepper.recorded_hashes()) : std::nullopt});
}

// Just before its step, and no sooner: a rollback may come first, and make it useless.
void MatchHistory::keep_state_if_wanted() {
  if (states_.rbegin()->first == step()) return;
  if (is_check(step()) || (step() >= confirmed_ && forecast_.wants(step()) && states_.size() < most_states_))
    keep_state();
}

bool MatchHistory::run_step(bool rerun, bool heard) {
  Stepper& stepper = session_.stepper();
  CueBook& cues = session_.cues();
  const StepIndex index = step();
  const Arrivals& arrivals = arrivals_of(session_.clock());
  session_.timeline().marks().add(index, arrivals);
  cues.begin_step(index, heard && index >= heard_ ? CueBook::Occasion::predicted : CueBook::Occasion::silent);
  try {
    config_.check_determinism ? run_twice(stepper, arrivals, rerun, nullptr, &cues)
                              : stepper.run(arrivals, rerun, nullptr, &cues);
  } catch (const Divergence&) {
    throw;
  } catch (const std::exception& thrown) {
    const StepFailure failure = stepper.failure(thrown);
    const bool for_good = failed_at_ == index || !heard;
    cues.doubt_from(index);
    cues.withdraw_doubted(stepper.scene().visuals());
    stepper.restore(std::prev(states_.upper_bound(index))->second.keyframe);
    if (!for_good) {
      while (step() < index) run_step(true, false);
      keep_state();
      failed_at_ = index;
      return false;
    }
    // So that the recording ends with the step that shows it.
    if (index == settled()) session_.scribe().add_step(arrivals_of(session_.clock()));
    session_.findings().set_failure(failure);
    throw;
  }
  if (stepper.finish_status() && !finish_) finish_ = {index, *stepper.finish_status()};
  if (failed_at_ == index) failed_at_.reset();
  return true;
}

void MatchHistory::advance() {
  const bool seen = step() < first_unseen_;
  first_unseen_ = std::max(first_unseen_, step() + 1);
  if (failed_at_) settle();
  keep_state_if_wanted();
  run_step(seen, true);
}

void MatchHistory::roll_back() {
  const Zone zone = session_.trace().zone("rollback");
  Stepper& stepper = session_.stepper();
  const StepIndex present = step(), first = *std::exchange(first_wrong_, std::nullopt);
  const Simulation::Places predicted = stepper.simulation().places();
  states_.erase(states_.upper_bound(first), states_.end());
  stepper.restore(states_.rbegin()->second.keyframe);
  if (finish_ && finish_->first >= first) finish_.reset();
  failed_at_.reset();
  session_.cues().doubt_from(first);
  session_.timeline().plots().drop_from(first);
  forecast_.note_rollback(first, present, confirmed_);
  ++counts_.rollbacks;
  depth_ = std::max(depth_, present - step());
  while (step() < present && !finish_) {
    ++counts_.rerun_steps;
    keep_state_if_wanted();
    if (!run_step(true, step() >= first)) break;
  }
  session_.cues().withdraw_doubted(stepper.scene().visuals());
  if (step() == present) stepper.presentation().smooth_correction(predicted);
}

void MatchHistory::update() {
  if (!begun()) return;
  if (first_wrong_) roll_back();
  settle();
}

void MatchHistory::settle() {
  Scribe& scribe = session_.scribe();
  if (step() <= confirmed_ && !states_.contains(step())) keep_state();
  while (states_.size() > 1 && std::next(states_.begin())->first <= confirmed_) {
    SimClock clock = states_.begin()->second.keyframe.scene.clock();
    states_.erase(states_.begin());
    const KeptState& state = states_.begin()->second;
    for (; scribe.recording() && clock.step() < settled(); clock.advance()) scribe.add_step(arrivals_of(clock));
    if (!state.hashes) continue;
    scribe.add_confirmed_state(state.keyframe.scene.clock(), *state.hashes, [&] {
      std::optional<Portrait> portrait;
      session_.stepper().peek(state.keyframe, [&] { portrait = scribe.keyframe(); });
      return std::move(*portrait);
    });
    new_checks_.push_back({settled(), state.hashes->whole});
    keep_check(state.keyframe);
  }
  session_.cues().confirm_before(settled());
}

void MatchHistory::keep_check(const Keyframe& state) {
  const std::size_t bytes =
      state.app.bytes() + state.scene.bytes(checked_.empty() ? state.scene : checked_.rbegin()->second.scene);
  most_states_ = config_.timeline_budget / 2 / bytes;
  checked_.insert_or_assign(settled(), state);
  while (checked_.size() > std::clamp(most_states_, least_checks_kept, most_checks_kept))
    checked_.erase(checked_.begin());
  if (pace_.awaits_save) return;
  const StepIndex recent = settled() - static_cast<StepIndex>(most_checks_kept) * pace_.between_checks;
  turns_start_ = std::max(turns_start_, std::min(recent, checked_.begin()->first));
  turns_.erase(turns_.begin(), turns_.lower_bound(turns_start_));
}

Hash MatchHistory::settled_hash() {
  const KeptState& state = states_.begin()->second;
  if (state.hashes) return state.hashes->whole;
  if (settled() == step()) return session_.stepper().hash().whole();
  Hash hash{};
  at_settled([&] { hash = session_.stepper().hash().whole(); });
  return hash;
}

StepIndex MatchHistory::barrier() const {
  if (finish_) return finish_->first + 1;
  const bool waits = failed_at_ && (*failed_at_ >= confirmed_ || !pace_.may_end);
  return waits ? *failed_at_ : std::numeric_limits<StepIndex>::max();
}

std::optional<RunEnd> MatchHistory::end() {
  if (!begun() || settled() != step()) return std::nullopt;
  const auto here = [&](RunEnd::Cause cause, int status = 0) {
    return RunEnd{{step(), settled_hash()}, cause, status};
  };
  if (finish_) return here(RunEnd::Cause::finish, finish_->second);
  if (config_.stop_after_steps && step() >= *config_.stop_after_steps) return here(RunEnd::Cause::step_limit);
  if (failed_at_ && *failed_at_ < confirmed_) return here(RunEnd::Cause::failure);
  return std::nullopt;
}

void MatchHistory::rewind() {
  Stepper& stepper = session_.stepper();
  if (step() != settled()) stepper.restore(states_.begin()->second.keyframe);
  states_.erase(std::next(states_.begin()), states_.end());
  first_wrong_.reset();
  session_.cues().doubt_from(settled());
  session_.cues().withdraw_doubted(stepper.scene().visuals());
}

Save MatchHistory::save(std::optional<StepIndex> at, Stepper::SetupAssets assets) {
  Stepper& stepper = session_.stepper();
  Save save;
  const auto take = [&] { save = save_of(stepper.portrait(RunSettings::of(config_), assets)); };
  if (!at || *at >= settled() || *at < checked_.begin()->first) {
    at_settled(take);
  } else if (checked_.contains(*at)) {
    stepper.peek(checked_.at(*at), take);
  } else {
    stepper.and_come_back([&] {
      stepper.restore(std::prev(checked_.upper_bound(*at))->second);
      while (step() < *at) stepper.run(arrivals_of(session_.clock()), true);
      take();
    });
  }
  return save;
}

std::vector<Turn> MatchHistory::turns_from(StepIndex step) const {
  std::vector<Turn> turns;
  for (auto turn = turns_.lower_bound(step); turn != turns_.end(); ++turn) turns.push_back({turn->first, turn->second});
  return turns;
}

}  // namespace tactus
