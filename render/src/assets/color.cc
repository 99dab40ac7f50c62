#include <tactus/core/elementary.h>
#include <tactus/render/color.h>

#include <algorithm>
#include <cmath>

#include "core/internal/checks.h"
#include "render/src/assets/srgb.h"

namespace tactus {

float srgb_to_linear(float encoded) {
  const auto base = static_cast<float>((encoded + 0.055) / 1.055);
  return encoded <= 0.04045f ? encoded / 12.92f : tactus::pow(base, 2.4f);
}

Rgba8 to_srgb_pixel(Vec3 linear) {
  const auto encode = [](float value) {
    value = std::clamp(value, 0.0f, 1.0f);
    const float encoded = value <= 0.0031308f ? value * 12.92f : 1.055f * tactus::pow(value, 1 / 2.4f) - 0.055f;
    return static_cast<std::uint8_t>(std::lround(encoded * 255));
  };
  return {encode(linear.r), encode(linear.g), encode(linear.b)};
}

Vec3 rgb(std::uint32_t hex) {
  if (hex > 0xffffffU) fail("rgb: takes six hexadecimal digits, as in rgb(0xff8800); opacity is a field of its own");
  const auto channel = [&](unsigned shift) { return srgb_to_linear(static_cast<float>((hex >> shift) & 255U) / 255); };
  return {channel(16), channel(8), channel(0)};
}

Vec3 hsv(float hue, float saturation, float value) {
  require_finite("hsv: hue", hue);
  require_between("hsv: saturation", saturation, 0, 1);
  require_between("hsv: value", value, 0, 1);
  const auto channel = [&](float peak) {
    const float turns = hue - peak;
    const float sixths_away = std::abs(turns - std::round(turns)) * 6;
    return srgb_to_linear(value * (1 - saturation * std::clamp(sixths_away - 1, 0.0f, 1.0f)));
  };
  return {channel(0), channel(1.0f / 3), channel(2.0f / 3)};
}

}  // namespace tactus
