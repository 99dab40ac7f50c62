#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/src/hosts/input/input_router.h"

namespace tactus {

/// Guesses which of a joystick's buttons and axes are which, from how many it has and where its axes rest, as the part
/// of an SDL mapping that follows the name. Nothing if it does not look like a gamepad. `buttons` leaves out the hats.
std::optional<std::string> guess_pad_layout(int buttons, std::span<const float> axes, int hats);

/// Turns triggers that run from -1 to 1 into ones from 0 to 1. One that the pad does not have reads exactly 0, which
/// would be half pressed, so each is at rest until it has read anything else.
class Triggers {
 public:
  void settle(PadState& state);

 private:
  std::array<bool, 2> present_{};
};

}  // namespace tactus
