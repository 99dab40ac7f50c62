#pragma once

#include <tactus/render/material.h>

#include <map>

#include "scene/src/gltf/file/document.h"

namespace tactus::gltf {

/// Makes materials as they are asked for, and decodes only the images that those use.
class Materials {
 public:
  explicit Materials(Document& document) : document_(document) {}

  /// A negative index gives the format's default material.
  const Material& get(int index);

 private:
  /// A colour map that cannot be read gives way to the placeholder, and any other map to nothing.
  enum class Use { color, data };

  MaterialDef read(int index);
  void read_specular_glossiness(const Json& source, MaterialDef& def);
  Texture texture(const Json& use, Use kind);
  /// Empty, after a warning, if it cannot be read.
  const Image& image(int index);

  Document& document_;
  std::map<int, Material> materials_;
  std::map<int, Image> images_;
};

/// Of a material's use of a texture.
inline int uv_set_of(const Json& use) {
  return extension(use, "KHR_texture_transform").value("texCoord", use.value("texCoord", 0));
}

}  // namespace tactus::gltf
