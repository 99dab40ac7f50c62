#pragma once

#include <tactus/physics/surface.h>

#include <string_view>

namespace tactus {

/// Throws an Error that names the bad member of `field`, such as "body.surface.friction".
void require_valid(std::string_view field, const Surface& surface);

}  // namespace tactus
