#include "runner/src/frame/pacer.h"

namespace tactus::detail {

Pacer::Pacer(Clock& clock, const Config& config)
    : clock_(clock),
      scheduler_({config.rate, config.max_steps, config.time_scale}),
      frame_budget_(config.frame_budget),
      paused_(config.paused) {}

void Pacer::off_the_clock(const std::function<void()>& work) {
  off_the_clock_if([&] {
    work();
    return true;
  });
}

void Pacer::off_the_clock_if(const std::function<bool()>& work) {
  const Duration start = clock_.now();
  if (work() && started()) off_the_clock_ += std::max(clock_.now() - start, Duration::zero());
}

void Pacer::read_clock(int rate, FrameRecord& frame, std::optional<MatchPace> match) {
  scheduler_.set_rate(rate);
  clock_.tick(scheduler_.timestep());
  const Duration now = clock_.now();
  const Duration last = std::exchange(last_reading_, now).value_or(now);
  const Duration elapsed = now > last ? floor_duration(to_ticks(now) - to_ticks(last)) : Duration::zero();
  const Duration withheld = std::min(std::exchange(off_the_clock_, {}) + clock_.time_in_debugger(), elapsed);
  const Duration discarded_before = scheduler_.ledger().discarded;
  scheduler_.withhold(paused_ ? elapsed : withheld);
  if (!paused_) {
    match ? scheduler_.offer_in_match(elapsed - withheld, match->speed, match->room)
          : scheduler_.offer(elapsed - withheld);
  }
  offered_time_ = !paused_;
  latest_host_time_ = frame.host_time = elapsed;
  frame.discarded = scheduler_.ledger().discarded - discarded_before;
}

bool Pacer::book_step(int rate, int steps) {
  scheduler_.set_rate(rate);
  if (scheduler_.due() == 0 || steps >= scheduler_.max_steps()) return false;
  if (steps > 0 && frame_budget_ > Duration::zero() && clock_.now() - *last_reading_ >= frame_budget_) return false;
  scheduler_.consume();
  return true;
}

}  // namespace tactus::detail
