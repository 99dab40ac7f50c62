#pragma once

#include <tactus/render/mesh.h>

#include <map>
#include <tuple>
#include <vector>

#include "scene/src/gltf/file/accessor.h"

namespace tactus::gltf {

/// One primitive of a mesh of the file.
struct MeshPart {
  Mesh mesh;
  int material = -1;
  std::size_t joints_needed = 0;  // One more than the highest joint that moves a vertex.
};

/// Makes meshes as they are asked for. Primitives with the same accessors share one.
class Meshes {
 public:
  Meshes(Document& document, Accessors& accessors) : document_(document), accessors_(accessors) {}

  /// The primitives that draw something.
  const std::vector<MeshPart>& parts(int mesh);

 private:
  using Attributes = std::map<std::string, int>;

  Document& document_;
  Accessors& accessors_;
  std::map<int, std::vector<MeshPart>> meshes_;
  std::map<std::tuple<int, int, Attributes, std::vector<Attributes>>, MeshPart> primitives_;
};

}  // namespace tactus::gltf
