#pragma once

#include <tactus/core/math.h>

#include <cstdint>

namespace tactus {

/// The linear colour of an sRGB one written as in CSS: `rgb(0xff8800)`. Every colour in the API is linear.
Vec3 rgb(std::uint32_t hex);

/// The linear colour of an sRGB hue (in turns: 0 is red, 1/3 green), saturation and value (each 0 to 1).
Vec3 hsv(float hue, float saturation, float value);

}  // namespace tactus
