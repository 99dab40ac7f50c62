#include "scene/src/gltf/meshes.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "scene/src/gltf/file/draco.h"
#include "scene/src/gltf/materials.h"

namespace tactus::gltf {
namespace {

using Indices = std::vector<std::uint32_t>;

Topology topology_of(PrimitiveMode mode) {
  if (mode == PrimitiveMode::points) return Topology::points;
  return mode < PrimitiveMode::triangles ? Topology::lines : Topology::triangles;
}

/// Turns loops, strips and fans into lists, and drops the indices that complete nothing.
Indices as_list(Indices order, PrimitiveMode mode) {
  const std::size_t count = order.size();
  Indices list;
  switch (mode) {
    case PrimitiveMode::line_loop:
    case PrimitiveMode::line_strip:
      for (std::size_t at = 1; at < count; ++at) list.insert(list.end(), {order[at - 1], order[at]});
      if (mode == PrimitiveMode::line_loop && count > 1) list.insert(list.end(), {order.back(), order.front()});
      return list;
    case PrimitiveMode::triangle_strip:
      for (std::size_t at = 0; at + 2 < count; ++at) {
        list.insert(list.end(), {order[at], order[at + 1 + at % 2], order[at + 2 - at % 2]});
      }
      return list;
    case PrimitiveMode::triangle_fan:
      for (std::size_t at = 2; at < count; ++at) list.insert(list.end(), {order[at - 1], order[at], order.front()});
      return list;
    case PrimitiveMode::lines: order.resize(count - count % 2); return order;
    case PrimitiveMode::triangles: order.resize(count - count % 3); return order;
    default: return order;
  }
}

/// Renumbers `indices` to count only the vertices that they use, and returns those. Exporters often give many
/// primitives one large list of vertices.
Indices compact(Indices& indices) {
  const auto [lowest, highest] = std::minmax_element(indices.begin(), indices.end());
  const std::uint32_t first = *lowest;
  Indices renumbered(*highest - first + 1, 0);
  for (const std::uint32_t index : indices) renumbered[index - first] = 1;
  Indices used;
  for (std::uint32_t at = 0; at < renumbered.size(); ++at) {
    if (renumbered[at] == 0) continue;
    renumbered[at] = static_cast<std::uint32_t>(used.size());
    used.push_back(first + at);
  }
  for (std::uint32_t& index : indices) index = renumbered[index - first];
  return used;
}

class PrimitiveReader {
 public:
  PrimitiveReader(Document& document, Accessors& accessors, const PrimitiveSource& primitive)
      : document_(document), accessors_(accessors), primitive_(primitive) {}

  MeshPart read() {
    const Attributes& attributes = primitive_.attributes;
    if (!attributes.contains("POSITION")) return {};
    count_ = accessors_.floats(attributes.at("POSITION"), 3).size() / 3;
    data_.topology = topology_of(primitive_.mode);
    data_.indices = as_list(draw_order(), primitive_.mode);
    if (data_.indices.empty()) return {};
    used_ = compact(data_.indices);
    // Flat normals give every corner a vertex of its own.
    const bool flat = data_.topology == Topology::triangles && !attributes.contains("NORMAL");
    final_count_ = flat ? data_.indices.size() : used_.size();
    if (flat) document_.charge(std::uint64_t{final_count_} * sizeof(Vec3));

    data_.positions = gather<Vec3>(attributes, "POSITION");
    data_.normals = gather<Vec3>(attributes, "NORMAL");
    if (!data_.normals.empty()) data_.tangents = gather<Vec4>(attributes, "TANGENT");
    data_.uvs = gather<Vec2>(attributes, "TEXCOORD_0");
    data_.uvs1 = gather<Vec2>(attributes, "TEXCOORD_1");
    read_colors();
    read_morph_targets();
    const std::size_t joints_needed = read_influences();
    return {.mesh = finished(), .material = -1, .joints_needed = joints_needed};
  }

 private:
  // make_mesh derives tangents from the first set.
  Mesh finished() {
    if (!primitive_.tangents_from_uvs1 || !data_.tangents.empty() || data_.uvs1.empty())
      return make_mesh(std::move(data_));
    std::swap(data_.uvs, data_.uvs1);
    data_ = MeshData(make_mesh(std::move(data_)).data());
    std::swap(data_.uvs, data_.uvs1);
    return make_mesh(std::move(data_));
  }

  Indices draw_order() {
    const bool listed = primitive_.mode == PrimitiveMode::triangles;
    if (primitive_.indices < 0) {
      document_.charge(std::uint64_t{count_} * (listed ? 1 : 3) * sizeof(std::uint32_t));
      Indices order(count_);
      std::iota(order.begin(), order.end(), 0U);
      return order;
    }
    const std::span<const std::uint32_t> order = accessors_.integers(primitive_.indices, 1);
    document_.charge(std::uint64_t{order.size()} * (listed ? 1 : 3) * sizeof(std::uint32_t));
    for (const std::uint32_t index : order) {
      if (index >= count_) fail("index ", grouped(index), " is out of range for ", grouped(count_), " vertices");
    }
    return {order.begin(), order.end()};
  }

  void require_count(const std::string& name, std::size_t count) const {
    if (count != count_) fail(name, " has ", grouped(count), " elements but POSITION has ", grouped(count_));
  }

  /// The values of the used vertices; none if there is no such attribute. Components that it lacks are 1.
  template <class Vector>
  std::vector<Vector> gather(const Attributes& attributes, const std::string& name, int components = Vector::length()) {
    const auto found = attributes.find(name);
    if (found == attributes.end()) return {};
    const std::span<const float> numbers = accessors_.floats(found->second, components);
    require_count(name, numbers.size() / components);
    document_.charge(std::uint64_t{final_count_} * sizeof(Vector));
    std::vector<Vector> values(used_.size(), Vector(1));
    for (std::size_t at = 0; at < used_.size(); ++at) {
      for (int part = 0; part < components; ++part)
        values[at][part] = numbers[std::size_t{used_[at]} * components + part];
    }
    return values;
  }

  void read_colors() {
    const auto found = primitive_.attributes.find("COLOR_0");
    if (found == primitive_.attributes.end()) return;
    const bool opaque = document_.at("accessors", found->second)["type"] == "VEC3";
    data_.colors = gather<Vec4>(primitive_.attributes, "COLOR_0", opaque ? 3 : 4);
  }

  void read_morph_targets() {
    for (const Attributes& offsets : primitive_.targets) {
      document_.charge(sizeof(MorphTarget));
      MorphTarget& target = data_.morph_targets.emplace_back();
      target.positions = gather<Vec3>(offsets, "POSITION");
      if (!data_.normals.empty()) target.normals = gather<Vec3>(offsets, "NORMAL");
      if (!data_.tangents.empty()) target.tangents = gather<Vec3>(offsets, "TANGENT");
    }
  }

  /// Keeps the four heaviest joints of each vertex, from any number of sets.
  std::size_t read_influences() {
    const Attributes& attributes = primitive_.attributes;
    for (int set = 0; attributes.contains(concat("JOINTS_", set)); ++set) {
      const std::string name = concat("JOINTS_", set);
      const std::vector<Vec4> weights = gather<Vec4>(attributes, concat("WEIGHTS_", set));
      if (weights.empty()) fail("it has ", name, " but no WEIGHTS_", set);
      const std::span<const std::uint32_t> joints = accessors_.integers(attributes.at(name), 4);
      require_count(name, joints.size() / 4);
      data_.joints.resize(used_.size(), VertexJoints{});
      data_.weights.resize(used_.size(), Vec4(0));
      for (std::size_t at = 0; at < used_.size(); ++at) {
        for (int part = 0; part < 4; ++part) offer(at, joints[std::size_t{used_[at]} * 4 + part], weights[at][part]);
      }
    }
    std::size_t needed = 0;
    for (std::size_t at = 0; at < data_.joints.size(); ++at) {
      if (data_.weights[at] == Vec4(0)) data_.weights[at].x = 1;
      for (const std::uint16_t joint : data_.joints[at]) needed = std::max(needed, joint + std::size_t{1});
    }
    return needed;
  }

  void offer(std::size_t vertex, std::uint32_t joint, float weight) {
    Vec4& weights = data_.weights[vertex];
    int lightest = 0;
    for (int part = 1; part < 4; ++part) {
      if (weights[part] < weights[lightest]) lightest = part;
    }
    if (weight <= weights[lightest]) return;
    if (joint > UINT16_MAX) fail("joint ", grouped(joint), " is out of range");
    weights[lightest] = weight;
    data_.joints[vertex][lightest] = static_cast<std::uint16_t>(joint);
  }

  Document& document_;
  Accessors& accessors_;
  const PrimitiveSource& primitive_;
  std::size_t count_ = 0;
  std::size_t final_count_ = 0;
  Indices used_;
  MeshData data_;
};

}  // namespace

const std::vector<MeshPart>& Meshes::parts(int mesh) {
  const auto [entry, fresh] = meshes_.try_emplace(mesh);
  if (!fresh) return entry->second;
  for (const Json& source : elements(document_.at("meshes", mesh), "primitives")) {
    const int draco_view = index_in(extension(source, draco_extension), "bufferView");
    const int material = index_in(source, "material");
    const auto found = primitives_.try_emplace(
        {draco_view >= 0 ? PrimitiveMode::triangles : source.value("mode", PrimitiveMode::triangles),
         index_in(source, "indices"), source["attributes"].get<Attributes>(),
         source.value("targets", std::vector<Attributes>()), draco_view,
         material >= 0 && uv_set_of(member(document_.at("materials", material), "normalTexture")) == 1});
    const PrimitiveSource& primitive = found.first->first;
    MeshPart& part = found.first->second;
    if (found.second) {
      part = within([&] { return document_.label("mesh", "meshes", mesh); },
                    [&] {
                      if (draco_view >= 0) decode_draco(document_, accessors_, source);
                      return PrimitiveReader(document_, accessors_, primitive).read();
                    });
    }
    if (part.mesh) entry->second.emplace_back(part).material = material;
  }
  return entry->second;
}

}  // namespace tactus::gltf
