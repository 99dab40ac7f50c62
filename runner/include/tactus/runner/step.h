#pragma once

#include <tactus/core/error.h>
#include <tactus/core/text.h>
#include <tactus/runner/zone.h>
#include <tactus/scene/input.h>
#include <tactus/scene/player.h>
#include <tactus/scene/scene.h>

#include <span>
#include <string_view>

namespace tactus {

class Stepper;

/// The start of a check's message, which any text turns into. It notes where the check is.
struct CheckMessage {
  /// Leave the last two to the compiler.
  template <std::convertible_to<std::string_view> Text>
  CheckMessage(const Text& its_text, const char* its_file = __builtin_FILE(), int its_line = __builtin_LINE())
      : text(its_text), file(its_file), line(its_line) {}

  std::string_view text;  ///< The message.
  const char* file;       ///< The source file.
  int line;               ///< The line in it.
};

/// What `App::step` and `App::after_step` get: the simulation, and no host clock. Valid during the call.
class Step {
 public:
  Scene& scene;           ///< The simulation.
  const Input& input;     ///< What the user did during this step; with several players, all of them together.
  Random& random;         ///< The scene's seeded source.
  const StepIndex index;  ///< Which step this is, from 0.
  const Duration time;    ///< Simulation time, as Scene::now gives it, rounded down.
  const float dt;         ///< The step's length in seconds.
  /// Whether this step has run before and is being simulated again. Skip printing then; change nothing else.
  /// In `event` it is false for an event that has not fired before. For what is shown or sounded, use `cue`.
  const bool rerun;

  /// In `after_step`, the bodies that touched or parted, in a repeatable order. Removing any of them is safe.
  const std::span<const Contact> contacts;
  const std::span<const TriggerEvent> triggers;         ///< In `after_step`, what is in, entered or left a trigger.
  const std::span<const BrokenJoint> broken_joints;     ///< In `after_step`, the joints that broke.
  const std::span<const DisabledBody> disabled_bodies;  ///< In `after_step`, the bodies that were taken out.
  const std::span<const Player> players;  ///< In the order of their ids. Outside a match there is usually one.

  /// Gives the frames something to show or sound. Two are the same cue if their step, type and fields are.
  template <EventType T>
  void cue(T what) {
    give_cue(EventData::of(std::move(what)));
  }
  /// Ends the run after this step, with this exit status. With rollback that waits until the step is confirmed, and the
  /// run then ends in the state after it.
  void finish(int status = 0);
  /// States what must hold. If it does not, the step goes no further: a window with the debug tools pauses just before
  /// it, and any other run ends with status 4. `more` is joined to the message as by `concat`, but only then.
  ///
  ///     step.check(height > -1, "the ball fell through the floor, to ", height);
  template <class Condition, class... Parts>
  void check(const Condition& condition, const CheckMessage& message, const Parts&... more) {
    if (condition) [[likely]]
      return;
    fail_check(message, concat(more...));
  }
  /// Logs a line, once however often its step is run, and marks the timeline with it.
  void log(std::string_view message);
  /// Whether a recording is playing. As with `rerun`, skip what should happen only once, and change nothing else.
  [[nodiscard]] bool replaying() const;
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
  /// Shows the debug tools an event that has been unpacked.
  void note_fields(const StateFunction& visit) const;

 private:
  void give_cue(EventData what);
  [[noreturn]] void fail_check(const CheckMessage& message, std::string_view more);

  Stepper& stepper_;
};

/// What `App::event` gets: a Step whose `time` is the event's own. An impulse applied here acts at that time.
///
///     if (const auto kick = event.as<Kick>()) event.scene.body(ball_).apply_impulse(kick->impulse);
class Event : public Step {
 public:
  const EventData& data;                 ///< Its name and saved fields.
  const Source source;                   ///< Where it came from.
  const Duration since_previous;         ///< The time since the event before it, or since the simulation began.
  const float fraction;                  ///< How far into the step it is, from 0 up to 1.
  const std::optional<PlayerId> player;  ///< Whose key or post it is, in a match or with several local players.

  /// The event, if it is a `T`. A player's whose fields do not fit is none, since any peer could send such a one.
  template <EventType T>
  [[nodiscard]] std::optional<T> as() const {
    try {
      std::optional<T> event = data.as<T>();
      if constexpr (!std::is_empty_v<T>) {
        if (event) note_fields([&](State& state) { state({}, *event); });
      }
      return event;
    } catch (const Error&) {
      if (!player) throw;
      return std::nullopt;
    }
  }
  /// Whether it is a `T`.
  template <EventType T>
  [[nodiscard]] bool is() const {
    return data.name == T::event_name;
  }

 private:
  friend class Stepper;
  Event(Stepper& stepper, const EventData& event, Source from, Duration gap, float part)
      : Step(stepper, Moment::before_physics),
        data(event),
        source(from),
        since_previous(gap),
        fraction(part),
        player(player_of(from)) {}
};

}  // namespace tactus
