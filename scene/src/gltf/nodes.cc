#include <algorithm>
#include <utility>

#include "core/internal/checks.h"
#include "scene/src/gltf/import.h"

namespace tactus::gltf {
namespace {

std::vector<Transform> read_instances(Import& import, const Json& attributes) {
  std::optional<std::size_t> count;
  const auto numbers = [&](const char* name, int components) -> std::span<const float> {
    if (!attributes.contains(name)) return {};
    const std::span<const float> values = import.accessors.floats(attributes[name], components);
    if (count && *count != values.size() / components) fail("the attributes of its instances differ in length");
    count = values.size() / components;
    return values;
  };
  const std::span<const float> positions = numbers("TRANSLATION", 3);
  const std::span<const float> rotations = numbers("ROTATION", 4);
  const std::span<const float> scales = numbers("SCALE", 3);
  import.document.charge(count.value_or(1) * sizeof(Transform));
  std::vector<Transform> instances(count.value_or(1));
  for (std::size_t at = 0; at < instances.size(); ++at) {
    if (!positions.empty()) instances[at].position = {positions[at * 3], positions[at * 3 + 1], positions[at * 3 + 2]};
    if (!scales.empty()) instances[at].scale = {scales[at * 3], scales[at * 3 + 1], scales[at * 3 + 2]};
    if (!rotations.empty()) {
      const float* xyzw = &rotations[at * 4];
      instances[at].rotation = unit_rotation({xyzw[0], xyzw[1], xyzw[2], xyzw[3]});
    }
  }
  return instances;
}

/// Gives the node its mesh's first primitive, and a child for every other primitive and instance.
void attach_mesh(Import& import, int index, NodeIndex slot) {
  const Json& source = import.document.at("nodes", index);
  const std::vector<MeshPart>& parts = import.meshes.parts(source["mesh"]);
  if (parts.empty()) return;
  const Json::array_t& own_weights = elements(source, "weights");
  const Json::array_t& weights =
      own_weights.empty() ? elements(import.document.at("meshes", source["mesh"]), "weights") : own_weights;
  const Json& instancing = extension(source, "EXT_mesh_gpu_instancing");
  const bool instanced = !instancing.empty();
  const std::vector<Transform> instances =
      instanced ? within([&] { return import.node_label(index); },
                         [&] { return read_instances(import, instancing["attributes"]); })
                : std::vector<Transform>(1);

  std::vector<ModelNode>& nodes = import.model.nodes;
  for (const Transform& instance : instances) {
    for (const MeshPart& part : parts) {
      NodeIndex target = slot;
      if (instanced || &part != &parts.front()) {
        const NodeIndex number = ++nodes[slot].parts;
        target = import.add_node({.name = concat(nodes[slot].name, '.', number), .parent = slot, .local = instance});
      }
      ModelNode& node = nodes[target];
      node.mesh = part.mesh;
      node.material = import.materials.get(part.material);
      const std::size_t targets = part.mesh.data().morph_targets.size();
      import.document.charge(targets * sizeof(float));
      node.weights.resize(targets);
      for (std::size_t at = 0; at < std::min(targets, weights.size()); ++at) {
        node.weights[at] = weights[at].get<float>();
      }
    }
  }
}

}  // namespace

NodeIndex Import::add_node(ModelNode node) {
  const std::uint64_t limit = std::min<std::uint64_t>(document.options().limits.nodes, no_node);
  if (model.nodes.size() >= limit) fail("it has more than the ", grouped(limit), " nodes that limits.nodes allows");
  document.charge(sizeof(ModelNode) + node.name.size());
  model.nodes.push_back(std::move(node));
  return static_cast<NodeIndex>(model.nodes.size() - 1);
}

Transform local_transform(const Json& node) {
  const Json::array_t& numbers = elements(node, "matrix");
  if (numbers.empty()) {
    return {vector_of(node, "translation", Vec3(0)), unit_rotation(vector_of(node, "rotation", Vec4(0, 0, 0, 1))),
            vector_of(node, "scale", Vec3(1))};
  }
  Mat4 matrix(1);
  for (int at = 0; at < 16; ++at) matrix[at / 4][at % 4] = numbers[at].get<float>();
  return Transform::from_matrix(matrix);
}

void read_nodes(Import& import) {
  const Json::array_t& nodes = elements(import.document.json(), "nodes");
  const std::function<void(float)>& progress = import.document.options().progress;
  import.slots.assign(nodes.size(), no_node);
  import.model.nodes.reserve(import.order.size());
  std::vector<NodeIndex> parents(nodes.size(), no_node);
  std::size_t done = 0;
  for (const int index : import.order) {
    const Json& source = nodes[index];
    const Transform local = local_transform(source);
    if (!is_finite(local.rotation) || !is_finite(local.scale))
      fail(import.node_label(index), ": its matrix is too large");
    const NodeIndex slot =
        import.add_node({.name = name_of(source, "node", index), .parent = parents[index], .local = local});
    import.slots[index] = slot;
    for (const int child : elements(source, "children")) parents[child] = slot;
    ++done;
    if (!source.contains("mesh")) continue;
    attach_mesh(import, index, slot);
    if (progress) progress(static_cast<float>(done) / static_cast<float>(import.order.size() + 1));
  }
}

}  // namespace tactus::gltf
