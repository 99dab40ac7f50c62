#pragma once

#include <tactus/core/time.h>

#include <cstdint>
#include <string>

namespace tactus {

/// A step that went wrong.
struct StepFailure {
  /// In what way.
  enum class Kind : std::uint8_t {
    check,          ///< A Step::check was false.
    exception,      ///< It threw.
    disabled_body,  ///< A body left the world or turned non-finite. Only exploring counts that as a failure.
  };

  Kind kind = Kind::check;  ///< In what way.
  StepIndex step = 0;       ///< Which step.
  std::string message{};    ///< As the log has it.
  std::string place{};      ///< Of a check, such as "main.cc:57".
};

/// What a replay does when a hash differs from the recording's. Its status is 3 in each case.
enum class OnDivergence : std::uint8_t {
  stop,     ///< Throws a Divergence.
  pause,    ///< Says so and pauses. Resuming plays on.
  play_on,  ///< Says so, and goes on with the recorded input.
};

/// Where a replay left its recording.
struct Departure {
  /// How far it has left it. Each may include those before it.
  enum class Kind : std::uint8_t {
    looks,   ///< Only in meshes, materials, lights, names, or where nodes with no body stand.
    fields,  ///< The app's `state` names other fields.
    values,  ///< Other values differ, but everything is where it was.
    motion,  ///< Something is in another place.
  };

  Kind kind = Kind::motion;  ///< How far.
  StepIndex step = 0;        ///< The state just before this step is the first that differs so.
  std::string message{};     ///< As the log has it, with the parts that differ.
};

/// Something that happened at a place on the timeline.
struct TimelineMark {
  /// What sort of thing.
  enum class Kind : std::uint8_t {
    input,      ///< A key, the mouse or a gamepad.
    event,      ///< An event or an edit.
    log,        ///< A line of the log.
    pause,      ///< A pause condition turned true.
    departure,  ///< The replay left its recording.
    failure,    ///< A failed check, or an exception.
  };

  StepIndex step = 0;       ///< Where.
  Kind kind = Kind::input;  ///< What sort of thing.
  std::string text{};       ///< What it was.
};

}  // namespace tactus
