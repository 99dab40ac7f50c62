#pragma once

#include <tactus/runner/config.h>

#include <map>

#include "scene/internal/input_context.h"

namespace tactus::detail {

/// Turns one stream of controls into actions. It remembers what is held, since an action is the sum of its controls.
class ActionMap {
 public:
  /// Appends `event` unless it is a bound control's, and then the actions that it changes. Of `players`, each has the
  /// gamepad of its number.
  void translate(const InputEvent& event, std::span<const Binding> bindings, int players, std::vector<InputEvent>& out);

  /// The controls, as the events so far have left them.
  [[nodiscard]] const InputContext& controls() const { return controls_; }
  [[nodiscard]] float value(Action action, Pad player) const;
  /// What brings every action to rest.
  [[nodiscard]] std::vector<InputEvent> releases() const;

 private:
  [[nodiscard]] float sum(Action action, Pad player, std::span<const Binding> bindings, int players) const;
  void update(Action action, std::span<const Binding> bindings, int players, std::vector<InputEvent>& out);

  InputContext controls_;
  std::map<std::pair<Action, Pad>, float> values_;
};

/// Whether one of `bindings` has that event's key or axis, on any gamepad.
bool is_bound(const InputEvent& event, std::span<const Binding> bindings);

/// The script of `config`, with its bindings' actions in place of their controls.
std::vector<TimedInput> with_actions(const Config& config);

}  // namespace tactus::detail
