#pragma once

#include <tactus/physics/shape.h>
#include <tactus/render/material.h>
#include <tactus/render/mesh.h>
#include <tactus/scene/model.h>

#include <map>
#include <variant>

namespace tactus {

/// State names an asset by its hash. Writing state adds here each one that it names, and reading finds them here.
using KnownAssets = std::map<Hash, std::variant<Mesh, Material, Shape, Model>>;

}  // namespace tactus
