#pragma once

#include <tactus/core/error.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace tactus {

class State;

/// Something that a player can do, by name, whichever control is bound to it. Recordings and matches hold the name.
///
///     constexpr Action jump("jump");
///     config.bindings = {{jump, Key::space}, {jump, Key::pad_a}};
///     if (step.input.action(jump).pressed()) hero.jump(5);
class Action {
 public:
  /// The most letters in a name.
  static constexpr std::size_t longest_name = 23;

  /// No action.
  constexpr Action() = default;
  /// Throws unless `name` is made of lower-case ASCII letters, digits and underscores.
  constexpr explicit Action(std::string_view name) {
    if (name.empty() || name.size() > longest_name ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != name.npos) {
      fail("an action's name is 1 to ", longest_name, " of a to z, 0 to 9 and _, not ", in_quotes(name.substr(0, 40)));
    }
    std::copy(name.begin(), name.end(), letters_.begin());
  }

  /// Empty for no action.
  [[nodiscard]] constexpr std::string_view name() const { return letters_.data(); }
  /// Names its name.
  void state(State& state);
  /// By name.
  friend constexpr auto operator<=>(const Action&, const Action&) = default;

 private:
  std::array<char, longest_name + 1> letters_{};
};

/// An action during one step or frame.
struct ActionState {
  float value = 0;   ///< At the end: the sum of its controls, from -1 to 1.
  int presses = 0;   ///< How often it came to be held.
  int releases = 0;  ///< How often it stopped being held.

  /// Whether it is at least half way to either end.
  [[nodiscard]] bool held() const { return value >= 0.5f || value <= -0.5f; }
  /// Whether it came to be held, even if it was let go again.
  [[nodiscard]] bool pressed() const { return presses > 0; }
  /// Whether it was let go.
  [[nodiscard]] bool released() const { return releases > 0; }
};

}  // namespace tactus
