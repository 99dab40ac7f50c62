#pragma once

#include "scene/internal/simulation.h"

namespace tactus {

/// Looks on while a step runs, and changes nothing.
class StepObserver : public detail::InputListener {
 public:
  virtual void begin_step([[maybe_unused]] Simulation& simulation) {}
  /// The app's `event` is about to get this.
  virtual void begin_event([[maybe_unused]] const EventData& event, [[maybe_unused]] Source source) {}
  /// The app has unpacked that event, which only then has fields with names.
  virtual void read_event([[maybe_unused]] const StateFunction& fields) {}
  /// The other parts of a step.
  enum class Part { step, physics, after_step };
  virtual void begin_part([[maybe_unused]] Part part) {}
  /// Before the clock moves on. It is not called if the step fails.
  virtual void end_step([[maybe_unused]] Simulation& simulation) {}
};

}  // namespace tactus
