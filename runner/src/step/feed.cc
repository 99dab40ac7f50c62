#include "runner/src/step/feed.h"

#include <tactus/core/error.h>

#include <bit>
#include <filesystem>

namespace tactus {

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
  if (!live(clock)) return arrivals_ = timeline_.arrivals(clock.step());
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
  queue_.take(first, ahead.next_instant(), arrivals_);
  user_.take(first, arrivals_);
  timeline_.set_arrivals(clock.step(), arrivals_);
  return arrivals_;
}

int Feed::rate(const SimClock& clock) const {
  if (live(clock)) return wanted_rate_.value_or(clock.rate());
  for (const Arrival& arrival : timeline_.arrivals(clock.step())) {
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
  replay_.reset();
  for (const Arrival& dropped : timeline_.cut(clock.step())) {
    if (dropped.source == Source::script) queue_.put_back(dropped);
  }
  set_rate(clock, kept_rate);
}

void Feed::shift(Duration offset) {
  drain_mailbox();
  queue_.shift(offset);
}

void Feed::start_over() {
  drain_mailbox();
  queue_.clear();
  user_.drop_all();
  for (const TimedInput& input : config_.script) queue_.add_scripted(input);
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
