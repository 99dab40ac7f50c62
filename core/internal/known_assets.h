#pragma once

#include <tactus/core/state_io.h>

#include <any>
#include <map>

namespace tactus {

/// State names a mesh, material, shape or model by its hash. Writing state adds here each one that it names, and
/// reading finds them here.
using KnownAssets = std::map<Hash, std::any>;

}  // namespace tactus
