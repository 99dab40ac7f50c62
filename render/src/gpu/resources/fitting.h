#pragma once

#include <tactus/render/image.h>

namespace tactus::gpu {

/// An image as a texture can hold it: no larger than `max_side`, and no brighter than a half float.
Image fit_for_texture(Image image, int max_side);

}  // namespace tactus::gpu
