#include "runner/src/feed/feed.h"

#include <tactus/core/error.h>

#include <bit>
#include <filesystem>

namespace tactus {

std::vector<PlayerChange> changes_of_players(std::span<const PlayerId> present, std::span<const PlayerId> wanted) {
  std::vector<PlayerChange> changes;
  for (const PlayerId player : present) {
    if (std::ranges::count(wanted, player) == 0) changes.push_back({player, false});
  }
  for (const PlayerId player : wanted) {
    if (std::ranges::count(present, player) == 0) changes.push_back({player, true});
  }
  return changes;
}

Feed::Feed(Config& config, Timeline& timeline, detail::UserInput& user)
    : config_(config), timeline_(timeline), user_(user) {
  if (config.replay.empty()) return;
  std::error_code missing;
  if (std::filesystem::equivalent(config.replay, config.record, missing)) {
    throw UsageError(concat(config.record, ": a run cannot record over the file that it replays"));
  }
  replay_.emplace(config);
}

void Feed::collect(const SimClock& clock) {
  drain_mailbox();
  if (replay_) {
    queue_.clear();
    user_.drop_all();
  } else if (!live(clock)) {
    queue_.drop_untimed();
    user_.drop_presses();
  }
}

const Arrivals& Feed::take(const SimClock& clock) {
  if (!live(clock)) return arrivals_ = known(clock.step());
  arrivals_.clear();
  SimClock ahead = clock;
  if (wanted_rate_ && *wanted_rate_ != clock.rate()) {
    ahead.set_rate(*wanted_rate_);
    arrivals_.push_back({ahead.first_instant(), Source::simulation, 0, RateChange{ahead.rate()}});
  }
  wanted_rate_.reset();
  // Usually there is no news since `collect`. But when a step posts, the result must not depend on where frames fall.
  drain_mailbox();
  const Duration first = ahead.first_instant();
  for (const PlayerChange& change : player_changes_)
    arrivals_.push_back({first, Source::simulation, arrivals_.size(), change});
  player_changes_.clear();
  queue_.take(first, ahead.next_instant(), arrivals_);
  if (config_.rollback) drop_repeated_posts(arrivals_);
  user_.take(first, arrivals_);
  timeline_.set_arrivals(clock.step(), arrivals_);
  return arrivals_;
}

void Feed::take_own(const SimClock& clock, Arrivals& out) {
  drain_mailbox();
  queue_.take_late(clock.first_instant(), late_);
  for (Letter& letter : late_) out.push_back(std::move(letter.arrival));
  queue_.take(clock.first_instant(), clock.next_instant(), out);
  user_.take(clock.first_instant(), out);
}

void Feed::keep_players(std::span<const PlayerId> present, std::span<const PlayerId> kept) {
  player_changes_ = changes_of_players(present, kept);
}

int Feed::rate(const SimClock& clock) const {
  if (live(clock)) return wanted_rate_.value_or(clock.rate());
  for (const Arrival& arrival : known(clock.step())) {
    if (const auto* change = std::get_if<RateChange>(&arrival.what)) return change->rate;
  }
  return clock.rate();
}

void Feed::set_rate(const SimClock& clock, int rate) {
  if (live(clock)) {
    wanted_rate_ = rate != clock.rate() ? std::optional(rate) : std::nullopt;
  } else if (rate != this->rate(clock)) {
    config_.log.warn("the rate is part of what is being replayed; take over to change it");
  }
}

void Feed::take_over(const SimClock& clock) {
  const int kept_rate = lasting_rate(clock);
  if (replay_) {
    // The timeline takes the recording's place, so it needs what has led here.
    const auto keep = [&](StepIndex step, const Arrivals& arrivals) {
      step < clock.step() ? timeline_.set_arrivals(step, arrivals) : put_back_script(arrivals);
    };
    const StepIndex first = std::min(timeline_.first_keyframe().value_or(clock.step()), clock.step());
    replay_->recording().for_each_arrival(replay_->take(), first, timeline_.last(), keep);
    replay_.reset();
  }
  put_back_script(timeline_.cut(clock.step()));
  set_rate(clock, kept_rate);
}

void Feed::put_back_script(const Arrivals& dropped) {
  for (const Arrival& arrival : dropped) {
    if (arrival.source == Source::script) queue_.put_back(arrival);
  }
}

void Feed::shift(Duration offset) {
  drain_mailbox();
  queue_.shift(offset);
}

void Feed::start_over(const SimClock& clock) {
  player_changes_.clear();
  wanted_rate_.reset();
  drain_mailbox();
  queue_.clear();
  user_.drop_all();
  for (const TimedInput& input : config_.script) {
    if (clock.step() == 0 || input.time >= clock.first_instant()) queue_.add_scripted(input);
  }
}

void Feed::refuse(std::int64_t count, std::string_view why) {
  const auto before = static_cast<std::uint64_t>(refused_);
  refused_ += count;
  // Each time that the total doubles, so that a steady stream does not flood the log.
  if (std::bit_width(before) == std::bit_width(before + count)) return;
  config_.log.warn(concat("posted events are being refused (", refused_, " so far): ", why));
}

void Feed::drain_mailbox() {
  if (const std::int64_t refused = queue_.collect()) {
    refuse(refused, "too many are waiting for a step; post what repeats every frame with .replace = true");
  }
}

}  // namespace tactus
