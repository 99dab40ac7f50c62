#pragma once

#include <tactus/render/material.h>

namespace tactus::gltf {

/// A surface as KHR_materials_pbrSpecularGlossiness has it. Each texture multiplies its factor.
struct SpecularGlossiness {
  Vec4 diffuse{1};
  Vec4 specular{1};  ///< With the glossiness last.
  Texture diffuse_texture{};
  Texture specular_texture{};
};

/// Of the images that `convert` makes.
std::uint64_t bytes_to_convert(const SpecularGlossiness& surface);

/// Sets the colour, the opacity, the metalness and the roughness that look most alike, pixel by pixel where there are
/// textures. Those are taken to lie on the mesh in the same way.
void convert(const SpecularGlossiness& surface, MaterialDef& def);

}  // namespace tactus::gltf
