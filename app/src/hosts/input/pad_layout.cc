#include "app/src/hosts/input/pad_layout.h"

#include <tactus/core/text.h>

#include <algorithm>
#include <cmath>

namespace tactus {
namespace {

// Linux numbers a pad's buttons in the order of their key codes, so the count tells which driver it has.
std::string_view buttons_by_count(int count, bool analogue_triggers) {
  // Xbox pads on a cable, with or without a share button.
  if (analogue_triggers && count <= 12) {
    return "a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,back:b6,start:b7,guide:b8,leftstick:b9,rightstick:"
           "b10,";
  }
  // PlayStation pads.
  if (analogue_triggers && count <= 14) {
    return "a:b0,b:b1,x:b3,y:b2,leftshoulder:b4,rightshoulder:b5,back:b8,start:b9,guide:b10,leftstick:b11,"
           "rightstick:b12,";
  }
  // The full set of the HID gamepad, with its gaps: Xbox pads over Bluetooth, and most others that are.
  if (count >= 15) {
    return "a:b0,b:b1,x:b3,y:b4,leftshoulder:b6,rightshoulder:b7,back:b10,start:b11,guide:b12,leftstick:b13,"
           "rightstick:b14,";
  }
  return "a:b2,b:b1,x:b3,y:b0,leftshoulder:b4,rightshoulder:b5,back:b8,start:b9,leftstick:b10,rightstick:b11,";
}

}  // namespace

std::optional<std::string> guess_pad_layout(int buttons, std::span<const float> axes, int hats) {
  std::vector<int> sticks, triggers;
  for (int axis = 0; axis < std::min<int>(std::ssize(axes), 6); ++axis) {
    (axes[axis] < -0.9f ? triggers : sticks).push_back(axis);
  }
  // A wheel or a flight stick has pedals or a throttle where a pad has its second stick.
  const bool analogue = triggers.size() == 2 && triggers[0] >= 2;
  if (buttons < (analogue ? 11 : 12) || buttons > 20 || sticks.size() < 4 || !(analogue || triggers.empty())) return {};

  std::string layout(buttons_by_count(buttons, analogue));
  layout += concat("leftx:a0,lefty:a1,rightx:a", sticks[2], ",righty:a", sticks[3], ',');
  if (analogue) {
    // Where they come last they are the HID's accelerator and brake, in that order.
    const bool swapped = triggers[0] == 4;
    layout += concat("lefttrigger:a", triggers[swapped ? 1 : 0], ",righttrigger:a", triggers[swapped ? 0 : 1], ',');
  } else {
    layout += buttons >= 15 ? "lefttrigger:b8,righttrigger:b9," : "lefttrigger:b6,righttrigger:b7,";
  }
  if (hats > 0) layout += "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,";
  return layout;
}

void Triggers::settle(PadState& state) {
  for (std::size_t i = 0; i < present_.size(); ++i) {
    float& value = state.axes[static_cast<std::size_t>(PadAxis::left_trigger) + i];
    present_[i] = present_[i] || value != 0;
    value = present_[i] ? (value + 1) / 2 : 0;
  }
}

}  // namespace tactus
