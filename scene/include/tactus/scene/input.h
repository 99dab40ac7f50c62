#pragma once

#include <tactus/core/math.h>
#include <tactus/core/time.h>
#include <tactus/scene/action.h>
#include <tactus/scene/key.h>

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace tactus {

class State;

/// One thing that the user did. Hosts, scripts and tests make these with the functions below.
struct InputEvent {
  /// What happened. Recordings store these numbers.
  enum class Kind : std::uint8_t {
    down,        ///< `key` went down.
    up,          ///< `key` came up.
    cursor,      ///< The cursor is now at `value`.
    motion,      ///< The mouse moved by `value`.
    wheel,       ///< The wheel turned by `value`.
    axis,        ///< `axis` of `pad` is now at `value.x`.
    focus_lost,  ///< The window lost the keyboard, so everything that is held comes up.
    taps,        ///< `key` went down and up `count` times. A long wait for a step folds its presses into this.
    action,      ///< `action` of the local player that `pad` numbers is now at `value.x`, after `count` more taps.
  };

  Kind kind = Kind::down;          ///< What happened.
  Key key = Key::space;            ///< For `down`, `up` and `taps`.
  Vec2 value{0};                   ///< For `cursor`, `motion`, `wheel`, `axis` and `action`.
  PadAxis axis = PadAxis::left_x;  ///< For `axis`.
  Pad pad = Pad::first;            ///< For `axis` and `action`.
  int count = 0;                   ///< For `taps` and `action`.
  Action action{};                 ///< For `action`.

  /// Names the fields that its kind uses.
  void state(State& state);
  /// Exact equality.
  friend bool operator==(const InputEvent&, const InputEvent&) = default;
};

InputEvent key_down(Key key);                                          ///< A press.
InputEvent key_up(Key key);                                            ///< A release.
InputEvent cursor_at(Vec2 point);                                      ///< The cursor's place in the window.
InputEvent mouse_motion(Vec2 distance);                                ///< Motion, which a captured cursor has too.
InputEvent wheel_turn(Vec2 notches);                                   ///< Y is positive away from the user.
InputEvent pad_axis(PadAxis axis, float value, Pad pad = Pad::first);  ///< A stick's or trigger's position.
InputEvent focus_lost();                                               ///< Releases everything that is held.
/// Sets an action, from -1 to 1, for a local player. Bindings make these.
InputEvent action_at(Action action, float value, Pad player = Pad::first);

/// An input at an exact simulation time.
struct TimedInput {
  Duration time{};     ///< Since the simulation began.
  InputEvent event{};  ///< What happened.
};

namespace detail {
class InputListener;
}

/// What the user did during one step, or one frame. Every press reaches exactly one step and exactly one frame.
class Input {
 public:
  /// Whether it is down at the end.
  [[nodiscard]] bool held(Key key) const;
  /// Whether it went down, even if it came up again.
  [[nodiscard]] bool pressed(Key key) const { return presses(key) > 0; }
  /// Whether it came up.
  [[nodiscard]] bool released(Key key) const { return releases(key) > 0; }
  /// How often it went down.
  [[nodiscard]] int presses(Key key) const;
  /// How often it came up.
  [[nodiscard]] int releases(Key key) const;
  /// -1 while only `negative` is held, 1 while only `positive` is, else 0.
  [[nodiscard]] float axis(Key negative, Key positive) const {
    return (held(positive) ? 1.0f : 0.0f) - (held(negative) ? 1.0f : 0.0f);
  }
  /// Where a gamepad's stick or trigger is.
  [[nodiscard]] float axis(PadAxis axis, Pad pad = Pad::first) const;
  /// The cursor, in window points from the top left corner.
  [[nodiscard]] Vec2 cursor() const;
  /// How far the mouse moved, in window points.
  [[nodiscard]] Vec2 motion() const;
  /// How many notches the wheel turned; Y is positive away from the user.
  [[nodiscard]] Vec2 wheel() const;
  /// What the controls that are bound to an action did.
  [[nodiscard]] ActionState action(Action action) const;
  /// A key or button that went down, if any: for a menu that asks for one. Any gamepad's is given as the first's, as
  /// a Binding has it. Use it in frames.
  [[nodiscard]] std::optional<Key> any_pressed() const;

 private:
  friend class InputContext;

  struct KeyCounts {
    Key key = Key::space;
    int presses = 0;
    int releases = 0;
  };

  std::vector<Key> held_;
  std::vector<KeyCounts> changes_;
  std::array<std::array<float, 6>, 4> axes_{};
  Vec2 cursor_{0};
  Vec2 motion_{0};
  Vec2 wheel_{0};
  std::vector<std::pair<Action, ActionState>> actions_;  // By action.
  detail::InputListener* listener_ = nullptr;
};

}  // namespace tactus
