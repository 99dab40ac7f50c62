#pragma once

#include <tactus/runner/zone.h>
#include <tactus/scene/input.h>
#include <tactus/scene/scene.h>

#include <span>
#include <string_view>

namespace tactus {

class Stepper;

/// What `App::step` and `App::after_step` get: the simulation, and no host clock. Valid during the call.
class Step {
 public:
  Scene& scene;           ///< The simulation.
  const Input& input;     ///< What the user did during this step.
  Random& random;         ///< The scene's seeded source.
  const StepIndex index;  ///< Which step this is, from 0.
  const Duration time;    ///< Simulation time, as Scene::now gives it, rounded down.
  const float dt;         ///< The step's length in seconds.
  /// Whether this step has run before and is being simulated again. Skip sounds and logs then; change nothing else.
  const bool rerun;

  /// In `after_step`, the bodies that touched or parted, in a repeatable order. Removing any of them is safe.
  const std::span<const Contact> contacts;
  const std::span<const TriggerEvent> triggers;         ///< In `after_step`, what is in, entered or left a trigger.
  const std::span<const BrokenJoint> broken_joints;     ///< In `after_step`, the joints that broke.
  const std::span<const DisabledBody> disabled_bodies;  ///< In `after_step`, the bodies that were taken out.

  /// Ends the run after this step, with this exit status.
  void finish(int status = 0);
  /// Adds this step's point to a curve, which the overlay draws along the timeline.
  void plot(std::string_view name, double value);
  /// Times the rest of the scope for `--trace`: `const auto zone = step.zone("steering");`.
  [[nodiscard]] Zone zone(std::string_view name);

 protected:
  friend class Stepper;
  /// Which callback it is for.
  enum class Moment {
    before_physics,  ///< `event` or `step`.
    after_physics,   ///< `after_step`.
  };
  /// Only the runner makes one.
  Step(Stepper& stepper, Moment moment);

 private:
  Stepper& stepper_;
};

/// What `App::event` gets: a Step whose `time` is the event's own. An impulse applied here acts at that time.
///
///     if (const auto kick = event.as<Kick>()) event.scene.body(ball_).apply_impulse(kick->impulse);
class Event : public Step {
 public:
  const EventData& data;          ///< Its name and saved fields.
  const Source source;            ///< Where it came from.
  const Duration since_previous;  ///< The time since the event before it, or since the simulation began.
  const float fraction;           ///< How far into the step it is, from 0 up to 1.

  /// The event, if it is a `T`.
  template <EventType T>
  [[nodiscard]] std::optional<T> as() const {
    return data.as<T>();
  }
  /// Whether it is a `T`.
  template <EventType T>
  [[nodiscard]] bool is() const {
    return data.name == T::event_name;
  }

 private:
  friend class Stepper;
  Event(Stepper& stepper, const EventData& event, Source from, Duration gap, float part)
      : Step(stepper, Moment::before_physics), data(event), source(from), since_previous(gap), fraction(part) {}
};

}  // namespace tactus
