#pragma once

#include <tactus/core/id.h>
#include <tactus/core/time.h>
#include <tactus/scene/events.h>

namespace tactus {

/// Something that a step wants shown or sounded. Step::cue gives one, and Frame::cues has it.
///
///     for (const Cue& cue : frame.cues) {
///       if (const auto boom = cue.as<Boom>()) flash(boom->at);
///     }
struct Cue {
  CueId id{};          ///< Its name.
  StepIndex step = 0;  ///< The step that gave it.
  Duration time{};     ///< Simulation time, as Scene::now gave it there.
  EventData data{};    ///< Its type's name, and its fields.

  /// The cue, if it is a `T`.
  template <EventType T>
  [[nodiscard]] std::optional<T> as() const {
    return data.as<T>();
  }
};

}  // namespace tactus
