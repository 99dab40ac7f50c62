#include "runner/src/tools/findings.h"

#include <tactus/core/error.h>

namespace tactus {

Findings::Findings(Config& config, MarkBook& marks, bool watched)
    : log_(config.log),
      tap_(config.log, marks.on()),
      marks_(marks),
      on_divergence_(config.on_divergence.value_or(watched ? OnDivergence::pause : OnDivergence::stop)),
      survives_failure_(watched && config.debug_tools.value_or(false) && config.timeline.value_or(false)) {}

void Findings::pause_for(StepFailure failure) {
  if (!failure_ || failure_->message != failure.message) log_.error(failure.message);
  marks_.add(failure.step, TimelineMark::Kind::failure, failure.message);
  ask_for_pause(failure.step, failure.message);
  failure_ = std::move(failure);
}

void Findings::add_departure(const Departure& departure) {
  departures_.push_back(departure);
  if (on_divergence_ == OnDivergence::stop) {
    throw Divergence(concat(departure.message, ". ",
                            departure.kind >= Departure::Kind::values
                                ? "If the app has not changed since, --check-determinism finds the field; if it has, "
                                : "",
                            "--on-divergence continue plays on"));
  }
  log_.warn(departure.message);
  marks_.add(departure.step, TimelineMark::Kind::departure, departure.message);
  if (on_divergence_ == OnDivergence::pause) ask_for_pause(departure.step, departure.message);
}

void Findings::pause_at(StepIndex step, std::string_view reason) {
  ask_for_pause(step, concat("paused before step ", step, ": ", reason.empty() ? "its condition holds" : reason));
  marks_.add(step, TimelineMark::Kind::pause, reason_);
  if (!reason.empty()) log_.info(reason_);
}

void Findings::ask_for_pause(StepIndex step, std::string reason) {
  reason_ = std::move(reason);
  reason_step_ = step;
  wants_pause_ = true;
}

std::optional<int> Findings::status() const {
  if (failure_) return failure_->kind == StepFailure::Kind::check ? 4 : 1;
  return departures_.empty() ? std::nullopt : std::optional(3);
}

}  // namespace tactus
