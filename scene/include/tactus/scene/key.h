#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tactus {

/// Anything that is up or down: a key, named for its place on a US keyboard, a mouse button or a gamepad button.
/// Recordings store these numbers, so they never change.
enum class Key : std::uint16_t {
  space = 32,              ///< The space bar.
  apostrophe = 39,         ///< The apostrophe.
  comma = 44,              ///< The comma.
  minus = 45,              ///< The minus sign.
  period = 46,             ///< The full stop.
  slash = 47,              ///< The slash.
  digit_0 = 48,            ///< 0 in the top row.
  digit_1 = 49,            ///< 1 in the top row.
  digit_2 = 50,            ///< 2 in the top row.
  digit_3 = 51,            ///< 3 in the top row.
  digit_4 = 52,            ///< 4 in the top row.
  digit_5 = 53,            ///< 5 in the top row.
  digit_6 = 54,            ///< 6 in the top row.
  digit_7 = 55,            ///< 7 in the top row.
  digit_8 = 56,            ///< 8 in the top row.
  digit_9 = 57,            ///< 9 in the top row.
  semicolon = 59,          ///< The semicolon.
  equal = 61,              ///< The equals sign.
  a = 65,                  ///< A.
  b = 66,                  ///< B.
  c = 67,                  ///< C.
  d = 68,                  ///< D.
  e = 69,                  ///< E.
  f = 70,                  ///< F.
  g = 71,                  ///< G.
  h = 72,                  ///< H.
  i = 73,                  ///< I.
  j = 74,                  ///< J.
  k = 75,                  ///< K.
  l = 76,                  ///< L.
  m = 77,                  ///< M.
  n = 78,                  ///< N.
  o = 79,                  ///< O.
  p = 80,                  ///< P.
  q = 81,                  ///< Q.
  r = 82,                  ///< R.
  s = 83,                  ///< S.
  t = 84,                  ///< T.
  u = 85,                  ///< U.
  v = 86,                  ///< V.
  w = 87,                  ///< W.
  x = 88,                  ///< X.
  y = 89,                  ///< Y.
  z = 90,                  ///< Z.
  left_bracket = 91,       ///< The opening bracket.
  backslash = 92,          ///< The backslash.
  right_bracket = 93,      ///< The closing bracket.
  grave = 96,              ///< The key left of 1.
  escape = 256,            ///< Escape.
  enter = 257,             ///< Enter.
  tab = 258,               ///< Tab.
  backspace = 259,         ///< Backspace.
  insert = 260,            ///< Insert.
  del = 261,               ///< Delete.
  right = 262,             ///< Right arrow.
  left = 263,              ///< Left arrow.
  down = 264,              ///< Down arrow.
  up = 265,                ///< Up arrow.
  page_up = 266,           ///< Page up.
  page_down = 267,         ///< Page down.
  home = 268,              ///< Home.
  end = 269,               ///< End.
  caps_lock = 280,         ///< Caps lock.
  scroll_lock = 281,       ///< Scroll lock.
  num_lock = 282,          ///< Num lock.
  print_screen = 283,      ///< Print screen.
  pause = 284,             ///< Pause.
  f1 = 290,                ///< F1.
  f2 = 291,                ///< F2.
  f3 = 292,                ///< F3.
  f4 = 293,                ///< F4.
  f5 = 294,                ///< F5.
  f6 = 295,                ///< F6.
  f7 = 296,                ///< F7.
  f8 = 297,                ///< F8.
  f9 = 298,                ///< F9.
  f10 = 299,               ///< F10.
  f11 = 300,               ///< F11.
  f12 = 301,               ///< F12.
  keypad_0 = 320,          ///< 0 on the keypad.
  keypad_1 = 321,          ///< 1 on the keypad.
  keypad_2 = 322,          ///< 2 on the keypad.
  keypad_3 = 323,          ///< 3 on the keypad.
  keypad_4 = 324,          ///< 4 on the keypad.
  keypad_5 = 325,          ///< 5 on the keypad.
  keypad_6 = 326,          ///< 6 on the keypad.
  keypad_7 = 327,          ///< 7 on the keypad.
  keypad_8 = 328,          ///< 8 on the keypad.
  keypad_9 = 329,          ///< 9 on the keypad.
  keypad_decimal = 330,    ///< Decimal on the keypad.
  keypad_divide = 331,     ///< Divide on the keypad.
  keypad_multiply = 332,   ///< Multiply on the keypad.
  keypad_subtract = 333,   ///< Subtract on the keypad.
  keypad_add = 334,        ///< Add on the keypad.
  keypad_enter = 335,      ///< Enter on the keypad.
  keypad_equal = 336,      ///< Equal on the keypad.
  left_shift = 340,        ///< Left shift.
  left_control = 341,      ///< Left control.
  left_alt = 342,          ///< Left alt.
  left_super = 343,        ///< Left super.
  right_shift = 344,       ///< Right shift.
  right_control = 345,     ///< Right control.
  right_alt = 346,         ///< Right alt.
  right_super = 347,       ///< Right super.
  menu = 348,              ///< Menu.
  mouse_left = 400,        ///< The left mouse button.
  mouse_right = 401,       ///< The right mouse button.
  mouse_middle = 402,      ///< The middle mouse button.
  mouse_back = 403,        ///< The back mouse button.
  mouse_forward = 404,     ///< The forward mouse button.
  pad_a = 448,             ///< Gamepad: the bottom face button.
  pad_b = 449,             ///< Gamepad: the right face button.
  pad_x = 450,             ///< Gamepad: the left face button.
  pad_y = 451,             ///< Gamepad: the top face button.
  pad_left_bumper = 452,   ///< Gamepad: left bumper.
  pad_right_bumper = 453,  ///< Gamepad: right bumper.
  pad_back = 454,          ///< Gamepad: back.
  pad_start = 455,         ///< Gamepad: start.
  pad_guide = 456,         ///< Gamepad: guide.
  pad_left_stick = 457,    ///< Gamepad: left stick, pressed.
  pad_right_stick = 458,   ///< Gamepad: right stick, pressed.
  pad_up = 459,            ///< Gamepad: up on the cross.
  pad_right = 460,         ///< Gamepad: right on the cross.
  pad_down = 461,          ///< Gamepad: down on the cross.
  pad_left = 462,          ///< Gamepad: left on the cross.
};

/// A gamepad's analogue control.
enum class PadAxis : std::uint8_t {
  left_x,         ///< The left stick, from -1 (left) to 1.
  left_y,         ///< The left stick, from -1 (up) to 1.
  right_x,        ///< The right stick, from -1 (left) to 1.
  right_y,        ///< The right stick, from -1 (up) to 1.
  left_trigger,   ///< From 0 to 1.
  right_trigger,  ///< From 0 to 1.
};

/// Which gamepad.
enum class Pad : std::uint8_t {
  first,   ///< The one that the `Key::pad_…` names mean.
  second,  ///< The second.
  third,   ///< The third.
  fourth,  ///< The fourth.
};

/// A gamepad button on another pad: `on_pad(Key::pad_a, Pad::second)`. Throws for any other key.
Key on_pad(Key button, Pad pad);

/// The enumerator's name, such as "left_shift"; empty if it has none.
std::string_view key_name(Key key);

/// The key with this name, in any letter case. "0" to "9" and "delete" count too.
std::optional<Key> key_named(std::string_view name);

}  // namespace tactus
