#pragma once

#include <tactus/scene/input.h>

#include <array>
#include <optional>
#include <vector>

namespace tactus {

/// Whose an input would be, going by the cursor's place or the keyboard's focus.
enum class Claim { app, overlay };

inline bool is_mouse_button(Key key) { return key >= Key::mouse_left && key <= Key::mouse_forward; }

/// A gamepad at one moment, in the order of Key::pad_a… and of PadAxis. The default one is at rest, or unplugged.
struct PadState {
  std::array<bool, 15> buttons{};
  std::array<float, 6> axes{};
};

/// Decides which of a window's input reaches the Runner. What the overlay claims does not, but a release and a drag go
/// to whoever got the press. Which keys the user holds is the Runner's to know.
class InputRouter {
 public:
  /// As Config::dead_zone.
  explicit InputRouter(float dead_zone = 0.1f) : dead_zone_(dead_zone) {}

  void press(Key key, Claim claim);
  void release(Key key);
  /// The cursor is at `point`.
  void move(Vec2 point, Claim claim);
  /// A captured cursor, which has no place, has moved by `distance`.
  void move_captured(Vec2 distance) { unsent_motion_ += distance; }
  /// The next place has nothing to do with the last, so it makes no motion.
  void forget_cursor() { cursor_.reset(); }
  /// No panel has a claim on one.
  void act(const InputEvent& action);
  void wheel(Vec2 notches, Claim claim);
  /// Reports what has changed since the last call for this pad.
  void pad(Pad pad, const PadState& state);
  void lose_focus();

  /// Moves the events so far to the end of `events`.
  void drain(std::vector<InputEvent>& events);

 private:
  void flush_cursor();

  float dead_zone_;
  std::vector<InputEvent> events_;
  std::vector<Key> claimed_;    // The overlay got their presses, and gets their releases.
  std::vector<Key> app_drags_;  // Mouse buttons.
  std::optional<Vec2> cursor_;
  std::optional<Vec2> unsent_cursor_;
  Vec2 unsent_motion_{0};
  std::array<PadState, 4> pads_{};  // As last reported, since they are polled.
};

}  // namespace tactus
