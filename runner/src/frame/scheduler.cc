#include "runner/src/frame/scheduler.h"

#include <tactus/core/error.h>

#include <cmath>

namespace tactus {

Scheduler::Scheduler(const Settings& settings) : rate_(settings.rate), max_steps_(settings.max_steps) {
  set_time_scale(settings.time_scale);
}

void Scheduler::offer(Duration host_time) { add(Ticks{host_time.count()} * millionths_ * ticks_per_femtosecond); }

void Scheduler::offer_in_match(Duration host_time, double speed, StepIndex room) {
  const Ticks a_nanosecond =
      Ticks{std::max<std::int64_t>(std::llround(static_cast<double>(millionths_) * speed), 1)} * ticks_per_femtosecond;
  const Ticks missing =
      std::max<Ticks>(ticks_of_steps(consumed_steps_ + discarded_steps_ + room, rate_) + 1 - available(), 0);
  // What is over the cap is lost to a long frame of this peer's own, unless there was no room for it anyway.
  const Ticks taken = room > max_steps_
                          ? host_time.count()
                          : std::min<Ticks>(host_time.count(), (missing + a_nanosecond - 1) / a_nanosecond);
  waiting_ += to_ticks(host_time - Duration(static_cast<std::int64_t>(taken)));
  // Catching up never asks for more than the cap, so that it discards nothing.
  const Ticks to_the_cap =
      std::max<Ticks>(ticks_of_steps(consumed_steps_ + discarded_steps_ + max_steps_, rate_) + 1 - available(), 0);
  add(std::min(taken * a_nanosecond, std::max(to_the_cap, taken * millionths_ * ticks_per_femtosecond)));
}

void Scheduler::add(Ticks scaled) {
  if (offered_ + scaled > to_ticks(Duration::max())) fail("the ledger is full: 292 years have been offered");
  offered_ += scaled;
  offers_ = (offers_ + 1) % rate_;
  discarded_steps_ += std::max<Ticks>(whole_steps() - max_steps_, 0);
}

float Scheduler::fraction() const {
  if (due() > 0) return 1;
  return static_cast<float>(static_cast<double>(available() * rate_ % ticks_per_second) /
                            static_cast<double>(ticks_per_second));
}

Duration Scheduler::timestep() const {
  const auto end_of = [&](std::int64_t steps) { return (steps * 1'000'000'000 + rate_ - 1) / rate_; };
  return Duration(end_of(offers_ + 1) - end_of(offers_));
}

void Scheduler::set_rate(int rate) {
  if (rate == rate_) return;
  consumed_before_ += ticks_of_steps(consumed_steps_, rate_);
  discarded_before_ += ticks_of_steps(discarded_steps_, rate_);
  consumed_steps_ = discarded_steps_ = 0;
  offers_ = 0;
  rate_ = rate;
}

void Scheduler::set_time_scale(double scale) { millionths_ = std::llround(scale * 1e6); }

Ledger Scheduler::ledger() const {
  const Duration offered = floor_duration(offered_);
  const Duration consumed = floor_duration(consumed_before_ + ticks_of_steps(consumed_steps_, rate_));
  const Duration discarded = floor_duration(discarded_before_ + ticks_of_steps(discarded_steps_, rate_));
  return {
      offered, consumed, discarded, offered - consumed - discarded, floor_duration(paused_), floor_duration(waiting_)};
}

}  // namespace tactus
