#pragma once

#include <tactus/scene/events.h>
#include <tactus/scene/input.h>

#include <span>

namespace tactus {

/// Throws if a field is out of range.
void validate(const InputEvent& event);

/// Beyond this many at once, an action is ignored, since a peer could name any number.
inline constexpr std::size_t most_actions = 256;

/// Hears what an app asks of an Input.
class detail::InputListener {
 public:
  virtual ~InputListener() = default;

  /// `held` asks as `down`, `presses` as `taps` and `releases` as `up`. It is `active` unless the answer was no or
  /// zero.
  virtual void asked(const InputEvent& what, bool active) = 0;
};

/// Folds input events into what a step or a frame sees. A copy is a snapshot.
class InputContext {
 public:
  [[nodiscard]] const Input& input() const { return input_; }
  [[nodiscard]] std::span<const Key> held() const { return input_.held_; }
  /// Those that are not at rest, or have been used since `begin`.
  [[nodiscard]] std::vector<Action> actions() const;
  /// No listener hears of it.
  [[nodiscard]] float value_of(Action action) const;
  /// Null for nobody. It is no part of the state.
  void set_listener(detail::InputListener* listener) { input_.listener_ = listener; }

  /// Starts the next step or frame: what is held stays, and presses and motion are forgotten.
  void begin();

  /// A press of what is held, or a release of what is not, is ignored. The others are appended to `changes`, if given.
  void apply(const InputEvent& event, std::vector<KeyEvent>* changes = nullptr);

  /// Counts a press or a release whatever is held, and leaves the key `held` or not.
  void count(const KeyEvent& change, bool held);
  /// As Input::axis, but no listener hears of it.
  [[nodiscard]] float position(PadAxis axis, Pad pad) const {
    return input_.axes_[static_cast<std::size_t>(pad)][static_cast<std::size_t>(axis)];
  }

  /// Names what outlasts a step.
  void state(State& state);
  /// Likewise, for a hash. With no action in use that is as it was before there were any.
  void hashed_state(State& state);

 private:
  void set(Action action, float value, int taps);
  void control_fields(State& state);
  void action_fields(State& state);
  void set(Key key, bool down, std::vector<KeyEvent>* changes);

  Input input_;
};

}  // namespace tactus
