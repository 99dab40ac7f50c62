#pragma once

#include "core/internal/known_assets.h"

// Images, meshes, materials, shapes and models by their content, for the state that names them by their hashes.
namespace tactus {

/// Adds what they are made of, such as a material's images.
void add_parts(KnownAssets& assets);

/// Names the content of `assets`. A part that is not among them must be known to whoever reads that.
void write_assets(State& state, const KnownAssets& assets);
/// Adds to `known` what that wrote. It checks every index, count and value, and throws.
void read_assets(State& state, KnownAssets& known);

}  // namespace tactus
