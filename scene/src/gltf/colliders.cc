#include "scene/src/gltf/colliders.h"

#include <algorithm>
#include <array>
#include <utility>

#include "scene/src/gltf/rest_pose.h"

namespace tactus::gltf {
namespace {

// The file's collision systems take layers from the top down, which leaves the low ones to the app.
constexpr std::size_t max_collision_systems = 48;
// Beyond this, cutting a mesh into convex pieces takes longer than anyone waits for a file to load.
constexpr std::size_t max_decomposed_triangles = 100000;
// Enough for a wheel to roll as its author made it.
constexpr int max_collider_corners = 128;
// A file cannot say how closely to follow a mesh, and its author counts on every bucket and slot in it.
constexpr DecompositionDef collider_pieces{.concavity = 0.01f, .max_vertices = 32};

Combine combine_of(const Json& material, const char* name, Combine fallback) {
  const std::string rule = material.value(name, "");
  if (rule == "average") return Combine::average;
  if (rule == "minimum") return Combine::minimum;
  if (rule == "maximum") return Combine::maximum;
  return rule == "multiply" ? Combine::multiply : fallback;
}

/// A capsule or cylinder whose two radii differ. `height` is between the centres of its ends.
Shape tapered_shape(float height, float top, float bottom, bool round_ends) {
  constexpr int sides = 16;
  const int rings = round_ends ? 3 : 0;
  std::vector<Vec3> points;
  for (int side = 0; side < sides; ++side) {
    const Quat around = rotation_about({0, 1, 0}, 2 * pi * static_cast<float>(side) / sides);
    for (int ring = -rings; ring <= rings; ++ring) {
      const Vec3 out = around * (rotation_about({0, 0, 1}, pi / 6 * static_cast<float>(ring)) * Vec3(1, 0, 0));
      points.push_back(Vec3(0, height / 2, 0) + out * top);
      points.push_back(Vec3(0, -height / 2, 0) + out * bottom);
    }
  }
  return hull_shape(points, max_collider_corners);
}

Shape round_shape(const Json& size, bool capsule, bool khronos) {
  // Older OMI files give one radius, and a capsule's full height.
  const bool older = size.contains("radius");
  const float radius = size.value("radius", khronos ? 0.25f : 0.5f);
  const float top = size.value("radiusTop", radius);
  const float bottom = size.value("radiusBottom", radius);
  float height = size.value("height", khronos ? 0.5f : capsule && !older ? 1.0f : 2.0f);
  if (capsule && older) height = std::max(height - 2 * radius, 0.0f);
  if (top != bottom) return tapered_shape(height, top, bottom, capsule);
  if (!capsule) return cylinder_shape(top, height);
  return height == 0 ? sphere_shape(top) : capsule_shape(top, height + 2 * top);
}

Shape flat_shape(const Json& size, bool solid) {
  if (!solid && !size.contains("sizeX") && !size.contains("sizeZ") && !size.value("doubleSided", false)) {
    return plane_shape();
  }
  constexpr float endless = 2000;
  const float x = size.value("sizeX", endless) / 2;
  const float z = size.value("sizeZ", endless) / 2;
  if (solid) return box_shape({2 * x, 0.01f, 2 * z});
  return mesh_shape(std::array<Vec3, 4>{{{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}}},
                    std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3});
}

struct Soup {
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;
};

void add_mesh(Import& import, int mesh, const Mat4& matrix, Soup& soup) {
  for (const MeshPart& part : import.meshes.parts(mesh)) {
    const MeshData& data = part.mesh.data();
    import.document.charge(data.positions.size() * sizeof(Vec3) + data.indices.size() * sizeof(std::uint32_t));
    const auto first = static_cast<std::uint32_t>(soup.positions.size());
    for (const Vec3 position : data.positions) soup.positions.emplace_back(matrix * Vec4(position, 1));
    if (data.topology != Topology::triangles) continue;
    for (const std::uint32_t index : data.indices) soup.indices.push_back(first + index);
  }
}

/// The meshes of a node and of all under it that are no body of their own, in that node's space.
void add_subtree(Import& import, const Dialect& dialect, int root, Soup& soup) {
  std::vector<std::pair<int, Mat4>> stack{{root, Mat4(1)}};
  while (!stack.empty()) {
    const auto [index, matrix] = stack.back();
    stack.pop_back();
    const Json& node = import.document.at("nodes", index);
    if (node.contains("mesh")) add_mesh(import, node["mesh"], matrix, soup);
    import.document.charge(elements(node, "children").size() * sizeof(Mat4));
    for (const int child : elements(node, "children")) {
      if (extension(import.document.json()["nodes"][child], dialect.body).contains("motion")) continue;
      stack.emplace_back(child, matrix * local_transform(import.document.at("nodes", child)).matrix());
    }
  }
}

/// Such as `mesh 3 "Wheel"`.
std::string source_label(const Json& file, bool mesh, int index) {
  const std::string name = file[mesh ? "meshes" : "nodes"][index].value("name", "");
  return concat(mesh ? "mesh " : "node ", index, name.empty() ? "" : " " + in_quotes(name));
}

/// Early Khronos files and all OMI files name the shape on the collider itself.
const Json& geometry_of(const Json& collider) {
  return collider.contains("geometry") ? collider["geometry"] : collider;
}

}  // namespace

Colliders::Colliders(Import& import, const Dialect& dialect) : import_(import), dialect_(dialect) {
  read_surfaces();
  read_filters();
}

bool Colliders::has_geometry(const Json& collider) {
  const Json& source = geometry_of(collider);
  return source.contains("shape") || source.contains("mesh") || source.contains("node");
}

ShapePart Colliders::read(const Json& collider, bool solid) {
  const Json& source = geometry_of(collider);
  const Form concave = solid ? Form::pieces : Form::triangles;
  const Form form = source.value("convexHull", false) ? Form::hull : concave;
  ShapePart part{.filter = filter_of(collider)};
  if (collider.contains("physicsMaterial")) part.surface = surfaces_[collider["physicsMaterial"].get<std::size_t>()];
  if (source.contains("shape")) {
    part.shape = geometry(Source::shape, source["shape"], concave);
  } else if (source.contains("mesh")) {
    part.shape = geometry(Source::mesh, source["mesh"], form);
  } else {
    part.shape = geometry(Source::node, source["node"], form);
  }
  return part;
}

Shape Colliders::geometry(Source source, int index, Form form) {
  Shape& shape = shapes_[{source, index, form}];
  if (shape) return shape;
  if (source != Source::shape) return shape = from_meshes(source, index, form);
  return shape = within(
             [&] { return concat("shape ", index); },
             [&] { return implicit(extension(import_.document.json(), dialect_.shapes)["shapes"][index], form); });
}

Shape Colliders::implicit(const Json& shape, Form form) {
  const std::string type = shape["type"];
  const Json& size = member(shape, type);
  if (type == "box") return box_shape(vector_of(size, "size", Vec3(1)));
  if (type == "sphere") return sphere_shape(size.value("radius", 0.5f));
  if (type == "capsule" || type == "cylinder") return round_shape(size, type == "capsule", dialect_.khronos);
  if (type == "plane") return flat_shape(size, form == Form::pieces);
  if (type != "convex" && type != "trimesh") fail("the type ", in_quotes(type), " is not supported");
  if (size.empty()) fail("it has no \"", type, '"');
  return geometry(Source::mesh, size["mesh"], type == "convex" ? Form::hull : form);
}

Shape Colliders::from_meshes(Source source, int index, Form form) {
  Soup soup;
  if (source == Source::mesh) {
    add_mesh(import_, index, Mat4(1), soup);
  } else {
    add_subtree(import_, dialect_, index, soup);
  }
  if (form == Form::hull || soup.indices.empty()) return solid_hull(soup.positions, max_collider_corners);
  if (form == Form::triangles) return mesh_shape(soup.positions, soup.indices);

  const std::string collider =
      "the collider made from " + source_label(import_.document.json(), source == Source::mesh, index);
  std::string cause = concat("it has over ", grouped(max_decomposed_triangles), " triangles");
  try {
    if (soup.indices.size() <= 3 * max_decomposed_triangles) {
      const Decomposition pieces = decompose(soup.positions, soup.indices, collider_pieces);
      if (pieces.concavity > collider_pieces.concavity) {
        import_.document.warn(concat(collider, " fills hollows as deep as ", fixed(100 * pieces.concavity, 1),
                                     "% of its size, since ", collider_pieces.max_hulls,
                                     " convex pieces cannot follow it; share it out among several colliders"));
      }
      return pieces.shape;
    }
  } catch (const Error& error) {
    cause = error.what();
  }
  import_.document.warn(concat(collider, " is its convex hull, since it cannot be cut into convex pieces: ", cause));
  return solid_hull(soup.positions, max_collider_corners);
}

void Colliders::read_surfaces() {
  const Json::array_t& materials = elements(extension(import_.document.json(), dialect_.body), "physicsMaterials");
  // Khronos files expect an average where neither side names a rule, and a side that names none to yield.
  const auto unnamed_rule = [&](const char* name) {
    const bool used =
        std::any_of(materials.begin(), materials.end(), [&](const Json& one) { return one.contains(name); });
    return dialect_.khronos && used ? Combine::automatic : Combine::average;
  };
  const Combine friction_rule = unnamed_rule("frictionCombine");
  const Combine restitution_rule = unnamed_rule("restitutionCombine");
  for (const Json& material : materials) {
    surfaces_.push_back({.friction = material.value("dynamicFriction", material.value("staticFriction", 0.6f)),
                         .restitution = std::min(material.value("restitution", 0.0f), 1.0f),
                         .friction_combine = combine_of(material, "frictionCombine", friction_rule),
                         .restitution_combine = combine_of(material, "restitutionCombine", restitution_rule)});
  }
}

std::optional<Filter> Colliders::filter_of(const Json& collider) const {
  if (!collider.contains("collisionFilter")) return std::nullopt;
  return filters_[collider["collisionFilter"].get<std::size_t>()];
}

void Colliders::read_filters() {
  const Json::array_t& filters = elements(extension(import_.document.json(), dialect_.body), "collisionFilters");
  std::map<std::string, Layers> systems;
  for (const Json& filter : filters) {
    for (const Json& name : elements(filter, "collisionSystems")) systems[name.get<std::string>()] = {};
  }
  if (systems.size() > max_collision_systems) {
    fail("it has ", systems.size(), " collision systems, and at most ", max_collision_systems, " can be told apart");
  }
  Layers named;
  int number = Layers::capacity;
  for (auto& [name, layer] : systems) {
    layer = Layers::numbered(--number);
    named = named | layer;
  }
  const auto layers_of = [&](const Json& filter, const char* list) {
    Layers layers;
    for (const Json& name : elements(filter, list)) layers = layers | systems[name.get<std::string>()];
    return layers;
  };
  for (const Json& source : filters) {
    Filter& filter = filters_.emplace_back();
    if (!elements(source, "collisionSystems").empty()) filter.layers = layers_of(source, "collisionSystems");
    // A file cannot name the app's own bodies, and they should not fall through its floors.
    if (source.contains("collideWithSystems")) filter.collides_with = layers_of(source, "collideWithSystems") | ~named;
    filter.collides_with = filter.collides_with & ~layers_of(source, "notCollideWithSystems");
  }
}

}  // namespace tactus::gltf
