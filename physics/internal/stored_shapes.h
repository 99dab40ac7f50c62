#pragma once

#include <tactus/physics/shape.h>

#include "core/internal/stored_assets.h"

namespace tactus {

/// The kinds of asset that physics has, each after those that it is made of: a shape's primitives, and shapes.
std::vector<AssetKind> physics_asset_kinds();

}  // namespace tactus
