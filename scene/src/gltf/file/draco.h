#pragma once

#include "scene/src/gltf/file/accessor.h"

namespace tactus::gltf {

inline constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

/// Decodes a primitive that has that extension, and supplies its accessors with the result.
void decode_draco(Document& document, Accessors& accessors, const Json& primitive);

}  // namespace tactus::gltf
