#include "runner/src/frame/frame_meter.h"

#include <tactus/core/text.h>

#include <algorithm>
#include <array>
#include <utility>

namespace tactus {
namespace {

constexpr std::size_t most_frames_kept = 4096;
constexpr Duration one_second = std::chrono::seconds(1);
constexpr Duration between_warnings = std::chrono::seconds(5);

constexpr std::array stage_fields{&StageTimes::poll,     &StageTimes::update, &StageTimes::schedule,
                                  &StageTimes::simulate, &StageTimes::draw,   &StageTimes::present};

std::string milliseconds_text(Duration time) { return fixed(to_seconds(time) * 1000, 1) + " ms"; }

}  // namespace

std::string_view cause_of(Overload overload) {
  switch (overload) {
    case Overload::steps_too_dear: return "steps are too expensive";
    case Overload::drawing_too_slow: return "drawing is too slow";
    case Overload::stall: return "one long stall";
    case Overload::time_scale_too_high: return "the time scale is too high for the cap";
    case Overload::none: break;
  }
  return {};
}

std::string_view advice_for(Overload overload) {
  switch (overload) {
    case Overload::steps_too_dear:
      return "Make steps cheaper (fewer awake bodies, less work in step), or lower the rate or the time scale.";
    case Overload::drawing_too_slow:
      return "Frames need more steps than the cap allows. Draw less (a smaller window, low quality), or raise the cap.";
    case Overload::stall:
      return "The run has caught up. If it recurs, look for loading or blocking calls with --trace.";
    case Overload::time_scale_too_high: return "Raise the cap (--max-steps), or lower the time scale.";
    case Overload::none: break;
  }
  return {};
}

namespace detail {

FrameMeter::FrameMeter(Clock& clock, Trace& trace, Log log) : clock_(clock), trace_(trace), log_(std::move(log)) {
  history_.reserve(most_frames_kept);
}

void FrameMeter::end_frame(const Scheduler::Settings& pace) {
  const FrameRecord& frame = frame_;
  if (history_.size() == most_frames_kept) history_.erase(history_.begin(), history_.begin() + most_frames_kept / 2);
  history_.push_back(frame);
  host_time_ += frame.host_time;
  max_steps_in_frame_ = std::max(max_steps_in_frame_, frame.steps);
  std::erase_if(recent_discards_, [&](const Discard& old) { return host_time_ - old.when >= one_second; });
  if (frame.discarded > Duration::zero()) {
    recent_discards_.push_back({host_time_, frame.discarded});
    overload_ = diagnose(pace);
    unreported_ += frame.discarded;
    discarded_ += frame.discarded;
    // One long frame may be the first of many, so the warning waits for the next.
    if (overload_ == Overload::stall) return;
  }
  if (unreported_ == Duration::zero()) return;
  if (const Duration now = clock_.stopwatch(); !warned_at_ || now - *warned_at_ >= between_warnings) {
    warned_at_ = now;
    flush();
  }
}

void FrameMeter::flush() {
  if (unreported_ == Duration::zero()) return;
  log_.warn(concat("discarded ", milliseconds_text(std::exchange(unreported_, {})), " of simulation time (",
                   milliseconds_text(discarded_), " in all): ", cause_of(overload_), ". ", advice_for(overload_)));
}

Overload FrameMeter::diagnose(const Scheduler::Settings& pace) const {
  const Duration step_time = from_seconds(1 / (pace.rate * pace.time_scale));
  const FrameRecord& frame = history_.back();
  const FrameRecord before = history_.size() > 1 ? history_.end()[-2] : FrameRecord{};
  // The cheaper of two frames, so that one slow step is a stall. The margin is for steps that only just keep up.
  const auto expensive = [&](const FrameRecord& of) {
    return of.steps > 0 && of.stages.simulate / of.steps * 10 >= step_time * 8;
  };
  if (expensive(frame) && expensive(before)) return Overload::steps_too_dear;
  const bool alone = before.discarded == Duration::zero() && frame.host_time > before.host_time * 2;
  if (alone) return Overload::stall;
  if (expensive(frame)) return Overload::steps_too_dear;
  const bool fits_real_time = to_seconds(frame.host_time) * pace.rate <= pace.max_steps;
  return pace.time_scale > 1 && fits_real_time ? Overload::time_scale_too_high : Overload::drawing_too_slow;
}

void FrameMeter::report(Stats& stats) const {
  stats.max_steps_in_frame = max_steps_in_frame_;
  for (const Discard& discard : recent_discards_) stats.discarded_last_second += discard.amount;
  stats.overload = recent_discards_.empty() ? Overload::none : overload_;
  if (history_.empty()) return;
  stats.last_frame = history_.back();

  FrameRecord sum;
  std::int64_t frames = 0;
  std::int64_t steps = 0;
  for (auto frame = history_.rbegin(); frame != history_.rend() && sum.host_time < one_second; ++frame, ++frames) {
    sum.host_time += frame->host_time;
    sum.consumed += frame->consumed;
    sum.physics += frame->physics;
    sum.app += frame->app;
    steps += frame->steps;
    for (const auto stage : stage_fields) sum.stages.*stage += frame->stages.*stage;
  }
  for (const auto stage : stage_fields) stats.stages.*stage = sum.stages.*stage / frames;
  if (steps > 0) {
    stats.step_cost = sum.stages.simulate / steps;
    stats.physics_cost = sum.physics / steps;
    stats.app_cost = sum.app / steps;
  }
  if (sum.host_time == Duration::zero()) return;
  stats.frame_rate = static_cast<double>(frames) / to_seconds(sum.host_time);
  stats.real_speed = to_seconds(sum.consumed) / to_seconds(sum.host_time);
}

}  // namespace detail
}  // namespace tactus
