#pragma once

#include <tactus/render/environment.h>

#include "core/internal/stored_assets.h"

namespace tactus {

/// The kinds of asset that drawing has, each after those that it is made of: images, meshes and materials.
std::vector<AssetKind> render_asset_kinds();

/// Reading throws unless it is valid.
void environment_fields(NamedFields& fields, Environment& environment);
void add_images(const Environment& environment, KnownAssets& assets);

}  // namespace tactus
