#pragma once

#include <tactus/core/log.h>

#include <array>
#include <string>

#include "app/src/hosts/input/pad_layout.h"

namespace tactus {

/// The gamepads that GLFW sees. A pad keeps its number while it is plugged in, and a new one takes the lowest that is
/// free. One that GLFW's table lacks gets a guessed layout, and a warning.
class Gamepads {
 public:
  /// GLFW must have been started. Adds the user's own mappings to its table.
  explicit Gamepads(Log log);

  /// By Pad.
  [[nodiscard]] std::array<PadState, 4> read();

 private:
  struct Joystick {
    std::string guid{};
    bool warned = false;
    std::optional<Pad> pad{};
    Triggers triggers{};
  };

  void guess_layout(int id);
  [[nodiscard]] std::optional<Pad> free_pad() const;

  Log log_;
  std::array<Joystick, 16> joysticks_{};  // By GLFW's number.
};

}  // namespace tactus
