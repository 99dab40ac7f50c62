#pragma once

#include "scene/internal/input_context.h"

namespace tactus {

/// The input that steers the free camera, and that the app does not get meanwhile.
class FlightInput {
 public:
  /// Whether a key or a button is one of the camera's.
  static bool steers_with(Key key) {
    return key == Key::w || key == Key::a || key == Key::s || key == Key::d || key == Key::q || key == Key::e ||
           key == Key::left_shift || key == Key::right_shift || key == Key::mouse_left || key == Key::mouse_right;
  }

  void press(Key key) { input_.apply(key_down(as_flown(key))); }
  void release(Key key) { input_.apply(key_up(as_flown(key))); }
  void move(Vec2 distance) { input_.apply(mouse_motion(distance)); }
  void lose_focus() { input_.apply(focus_lost()); }

  void begin_frame() { input_.begin(); }
  [[nodiscard]] const Input& input() const { return input_.input(); }

 private:
  // Either button turns it.
  static Key as_flown(Key key) { return key == Key::mouse_left ? Key::mouse_right : key; }

  InputContext input_;
};

}  // namespace tactus
