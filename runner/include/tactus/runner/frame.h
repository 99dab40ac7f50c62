#pragma once

#include <tactus/audio/audio.h>
#include <tactus/runner/cue.h>
#include <tactus/runner/runner.h>
#include <tactus/runner/zone.h>
#include <tactus/scene/input.h>
#include <tactus/scene/scene.h>
#include <tactus/scene/visuals.h>

#include <any>
#include <string_view>

namespace tactus {

/// What `App::update`, `App::view` and `App::ui` get: presentation to change, and a simulation to read and to post
/// events to. Valid during the call.
class Frame {
 public:
  Runner& runner;            ///< Pause, step, seek, settings and figures.
  Scene& scene;              ///< To read. A change throws.
  Visuals& visuals;          ///< The view, the environment, lines and decor.
  const Input& input;        ///< What the user did since the last frame.
  const std::int64_t index;  ///< Which frame this is for the app, from 0; a restart starts again.
  const float dt;            ///< Host seconds of the latest frame that has been scheduled; it runs on while paused.

  /// What steps have cued since this callback's last frame: each once, however often its step was run. They come again
  /// when the past is watched, and not in a seek. `ui` misses those of frames that are not drawn.
  const std::span<const Cue> cues;
  const std::span<const Cue> withdrawn_cues;  ///< Earlier ones that a rollback has undone.
  /// Those that no rollback can undo any more. Without rollback they are the same as `cues`.
  const std::span<const Cue> confirmed_cues;
  Window& window;  ///< Its title and size, fullscreen, vsync, the cursor, MSAA and the render scale.
  Audio& audio;    ///< Plays sounds.

  /// Sends an event to `App::event`, by default at the start of the next step.
  template <EventType T>
  PostId post(T event, const Post& options = {}) {
    return runner.poster().post(std::move(event), options);
  }

  /// Keeps the user's input from the steps, for a menu: this frame's if `update` calls it, and otherwise the next
  /// one's. Call it in every frame that the menu has. To the steps all keys come up, and stay up until they are pressed
  /// again.
  void withhold_input();

  /// The world ray under the cursor.
  [[nodiscard]] Ray cursor_ray() const { return visuals.ray(input.cursor()); }

  /// Hands out a copy of a field that `App::state` names at its top level. A change to the copy is posted, and reaches
  /// the field at the start of the next step: `ImGui::SliderFloat("Gain", &frame.edit("gain", gain_), 0, 2)`.
  template <class T>
  [[nodiscard]] T& edit(std::string_view name, const T& field) {
    std::any& slot = edit_slot(name);
    T* copy = std::any_cast<T>(&slot);
    if (copy == nullptr) copy = &slot.emplace<T>();
    if (begin_edit(name, [copy](State& state) { state({}, *copy); })) {
      *copy = field;
      watch_edit(name);
    }
    return *copy;
  }

  /// Times the rest of the scope for `--trace`: `const auto zone = frame.zone("minimap");`.
  [[nodiscard]] Zone zone(std::string_view name);

 private:
  friend class detail::Presenter;
  explicit Frame(Runner& owner);

  std::any& edit_slot(std::string_view name);
  bool begin_edit(std::string_view name, StateFunction visit_copy);
  void watch_edit(std::string_view name);
};

}  // namespace tactus
