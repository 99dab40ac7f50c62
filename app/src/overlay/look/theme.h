#pragma once

#include <imgui.h>

namespace tactus {

/// The overlay's colours. Red is kept for discarded time, and pink for failures.
namespace palette {
constexpr ImU32 text = IM_COL32(228, 232, 240, 255);
constexpr ImU32 dim = IM_COL32(143, 153, 171, 255);
constexpr ImU32 panel = IM_COL32(19, 23, 31, 238);
constexpr ImU32 well = IM_COL32(8, 10, 15, 170);
constexpr ImU32 control = IM_COL32(43, 51, 67, 255);
constexpr ImU32 hover = IM_COL32(60, 72, 95, 255);
constexpr ImU32 line = IM_COL32(255, 255, 255, 26);
constexpr ImU32 deep_blue = IM_COL32(42, 98, 172, 255);
constexpr ImU32 blue = IM_COL32(92, 166, 255, 255);
constexpr ImU32 green = IM_COL32(86, 211, 148, 255);
constexpr ImU32 amber = IM_COL32(247, 190, 84, 255);
constexpr ImU32 violet = IM_COL32(181, 148, 255, 255);
constexpr ImU32 teal = IM_COL32(84, 208, 214, 255);
constexpr ImU32 grey = IM_COL32(88, 98, 118, 255);
constexpr ImU32 red = IM_COL32(255, 84, 84, 255);
constexpr ImU32 pink = IM_COL32(255, 121, 198, 255);
}  // namespace palette

/// Styles the current context, for the app's panels too. `scale` enlarges everything.
void apply_theme(float scale);

}  // namespace tactus
