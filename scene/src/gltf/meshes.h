#pragma once

#include <tactus/render/mesh.h>

#include <compare>
#include <map>
#include <vector>

#include "scene/src/gltf/file/accessor.h"

namespace tactus::gltf {

/// In the order of the format's numbers for them.
enum class PrimitiveMode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

/// Accessors, by what they hold.
using Attributes = std::map<std::string, int>;

/// Where one primitive's geometry is.
struct PrimitiveSource {
  PrimitiveMode mode = PrimitiveMode::triangles;
  int indices = -1;
  Attributes attributes;
  std::vector<Attributes> targets;
  int draco_view = -1;
  bool tangents_from_uvs1 = false;  // Where it has none: its normal map lies on the second UV set.

  friend auto operator<=>(const PrimitiveSource&, const PrimitiveSource&) = default;
};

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
  Document& document_;
  Accessors& accessors_;
  std::map<int, std::vector<MeshPart>> meshes_;
  std::map<PrimitiveSource, MeshPart> primitives_;
};

}  // namespace tactus::gltf
