#pragma once

#include "runner/internal/arrival.h"

// Input in the words of a script.
namespace tactus {

/// By PadAxis.
inline constexpr std::array<std::string_view, 6> pad_axis_names{"left_x",  "left_y",       "right_x",
                                                                "right_y", "left_trigger", "right_trigger"};

/// Every key and button that has a name, those of all four gamepads included.
std::vector<Key> all_keys();

/// What was used, such as "space", "pad_a 2", "left_x" or "cursor".
std::string control_name(const InputEvent& event);

/// Whether `words_for` gives what a script's line has after its time.
bool fits_script(const Arrival& arrival);
/// Such as "down space", "axis left_x 0.5" or `event "kick"`.
std::string words_for(const Arrival& arrival);

}  // namespace tactus
