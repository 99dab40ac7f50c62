#pragma once

#include <tactus/scene/action.h>
#include <tactus/scene/key.h>

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tactus {

/// Has a control drive an action. Steps then get the action in place of the control, and frames get both.
///
///     config.bindings = {{steer, Key::a, -1}, {steer, Key::d}, {steer, PadAxis::left_x}};
struct Binding {
  Action action{};  ///< What it drives.
  /// A key, a mouse button, or a button or an axis of the first gamepad, which stands for each player's own.
  std::variant<Key, PadAxis> control{};
  float scale = 1;  ///< What the control adds to the action when it is fully on; from -100 to 100.
  /// Whose it is, if it is a key or a mouse button and several play on this machine. A player who is not there leaves
  /// it to the first.
  Pad player = Pad::first;

  /// Exact equality.
  friend bool operator==(const Binding&, const Binding&) = default;
};

/// Throws if one is out of range, or if there are more than 1,024, or more than 256 actions.
void validate(std::span<const Binding> bindings);

/// For a file of the user's: a line each, as `ACTION CONTROL [SCALE [PLAYER]]`, such as "steer a -1". Throws if a key
/// has no name.
std::string bindings_text(std::span<const Binding> bindings);

/// Reads such text, which is taken as an input script's is. Errors start with `name` and the line.
std::vector<Binding> parse_bindings(std::string_view text, std::string_view name = "bindings");

}  // namespace tactus
