#pragma once

#include <tactus/render/image.h>

namespace tactus {

/// The linear value of an sRGB one; both run from 0 to 1.
float srgb_to_linear(float encoded);

/// An opaque sRGB pixel from a linear colour, clamped.
Rgba8 to_srgb_pixel(Vec3 linear);

}  // namespace tactus
