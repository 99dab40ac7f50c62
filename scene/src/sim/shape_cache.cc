#include "scene/src/sim/shape_cache.h"

#include <tactus/core/error.h>

namespace tactus {
namespace {

constexpr float plane_thickness = 0.1f;

template <class Map, class Make>
Shape cached(Map& shapes, const typename Map::key_type& key, const Make& make) {
  constexpr std::size_t most_shapes = 256;
  if (const auto found = shapes.find(key); found != shapes.end()) return found->second;
  if (shapes.size() == most_shapes) shapes.clear();
  return shapes.emplace(key, make()).first->second;
}

}  // namespace

Shape shape_of(const Mesh& mesh, BodyKind kind) {
  if (!mesh) fail("shape_of: the mesh is empty");
  const Primitive form = mesh.primitive();
  switch (form.kind) {
    case PrimitiveKind::box: return box_shape(form.size);
    case PrimitiveKind::sphere: return sphere_shape(form.radius);
    case PrimitiveKind::capsule: return capsule_shape(form.radius, form.size.y);
    case PrimitiveKind::cylinder: return cylinder_shape(form.radius, form.size.y);
    case PrimitiveKind::cone: return cone_shape(form.radius, form.size.y);
    case PrimitiveKind::plane:
      return compound_shape({{.shape = box_shape({form.size.x, plane_thickness, form.size.z}),
                              .pose = {.position = {0, -plane_thickness / 2, 0}}}});
    case PrimitiveKind::wedge:
    case PrimitiveKind::dome:
    case PrimitiveKind::rounded_box: return hull_shape(mesh.data().positions);
    case PrimitiveKind::torus:
    case PrimitiveKind::tube:
    case PrimitiveKind::none: break;
  }
  const MeshData& data = mesh.data();
  if (kind == BodyKind::dynamic || data.topology != Topology::triangles) return hull_shape(data.positions);
  return mesh_shape(data.positions, data.indices);
}

Shape ShapeCache::of(const Mesh& mesh, BodyKind kind) {
  return cached(by_mesh_, {mesh.hash(), kind == BodyKind::dynamic}, [&] { return shape_of(mesh, kind); });
}

Shape ShapeCache::scaled(const Shape& shape, Vec3 scale) {
  if (!shape || scale == Vec3(1)) return shape;
  return cached(by_scale_, {shape.hash(), scale.x, scale.y, scale.z}, [&] { return tactus::scaled(shape, scale); });
}

}  // namespace tactus
