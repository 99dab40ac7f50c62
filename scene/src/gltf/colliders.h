#pragma once

#include <tactus/physics/shape.h>

#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "scene/src/gltf/import.h"

namespace tactus::gltf {

/// Where one of the two dialects of physics keeps its lists.
struct Dialect {
  bool khronos = true;
  const char* body = "KHR_physics_rigid_bodies";
  const char* shapes = "KHR_implicit_shapes";
  const char* joints = "KHR_physics_rigid_bodies";
};

/// Turns a node's collider or trigger into a shape with its surface and filter. Equal geometry is made once.
class Colliders {
 public:
  Colliders(Import& import, const Dialect& dialect);

  /// Whether it names geometry of its own, which the parent of a compound does not.
  static bool has_geometry(const Json& collider);

  /// In the node's space. A shape that must be `solid`, as a dynamic body's or a trigger's, gets no triangle mesh.
  ShapePart read(const Json& collider, bool solid);
  [[nodiscard]] std::optional<Filter> filter_of(const Json& collider) const;

 private:
  enum class Source { shape, mesh, node };
  enum class Form { triangles, pieces, hull };

  Shape geometry(Source source, int index, Form form);
  Shape implicit(const Json& shape, Form form);
  Shape from_meshes(Source source, int index, Form form);
  void read_surfaces();
  void read_filters();

  Import& import_;
  Dialect dialect_;
  std::vector<Surface> surfaces_;
  std::vector<Filter> filters_;
  std::map<std::tuple<Source, int, Form>, Shape> shapes_;
};

}  // namespace tactus::gltf
