#include <algorithm>
#include <cstring>
#include <utility>

#include "core/internal/checks.h"
#include "scene/src/gltf/import.h"

namespace tactus::gltf {
namespace {

/// The parent of each node of the file, or -1. Throws unless they make trees.
std::vector<int> find_parents(const Import& import) {
  const Json::array_t& nodes = elements(import.document.json(), "nodes");
  const int count = static_cast<int>(nodes.size());
  std::vector<int> parents(count, -1);
  int shared = -1;
  for (int node = 0; node < count; ++node) {
    for (const int child : elements(nodes[node], "children")) {
      if (parents[child] >= 0) shared = child;
      parents[child] = node;
    }
  }

  // Kahn's topological sort: peeling off the nodes with no parent left leaves those on or under a cycle.
  std::vector<int> waiting(count, 0);
  for (const Json& node : nodes) {
    for (const int child : elements(node, "children")) ++waiting[child];
  }
  std::vector<int> peeled;
  for (int node = 0; node < count; ++node) {
    if (waiting[node] == 0) peeled.push_back(node);
  }
  for (std::size_t at = 0; at < peeled.size(); ++at) {
    for (const int child : elements(nodes[peeled[at]], "children")) {
      if (--waiting[child] == 0) peeled.push_back(child);
    }
  }
  const auto stuck = std::find_if(waiting.begin(), waiting.end(), [](int left) { return left > 0; });
  if (stuck != waiting.end()) {
    fail("the nodes form a cycle, at or above ", import.node_label(static_cast<int>(stuck - waiting.begin())));
  }
  if (shared >= 0) fail(import.node_label(shared), " is listed as a child more than once");
  return parents;
}

/// The nodes that the chosen scene lists; all of them if the file has no scenes.
std::vector<bool> listed_nodes(Import& import) {
  const Json& json = import.document.json();
  std::vector<std::string>& names = import.model.scenes;
  for (const Json& scene : elements(json, "scenes")) names.push_back(name_of(scene, "scene", names.size()));
  std::size_t chosen = json.value("scene", 0);
  if (const std::string& wanted = import.document.options().scene; !wanted.empty()) {
    chosen = std::find(names.begin(), names.end(), wanted) - names.begin();
    if (chosen == names.size()) fail("it has no scene ", in_quotes(wanted), "; it has ", quoted_list(names));
  }
  std::vector<bool> listed(elements(json, "nodes").size(), names.empty());
  if (!names.empty()) {
    for (const int node : elements(json["scenes"][chosen], "nodes")) listed[node] = true;
  }
  return listed;
}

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

/// Null, after a warning, if the skin cannot be used.
std::shared_ptr<const ModelSkin> read_skin(Import& import, int index) {
  const Json& source = import.document.at("skins", index);
  const std::string what = import.document.label("skin", "skins", index);
  auto skin = std::make_shared<ModelSkin>();
  for (const int joint : elements(source, "joints")) skin->joints.push_back(import.slots[joint]);
  if (std::count(skin->joints.begin(), skin->joints.end(), no_node) > 0) {
    import.document.warn(what + " has a joint that is not in the scene, and is ignored");
    return nullptr;
  }
  skin->inverse_binds.resize(skin->joints.size(), Mat4(1));
  if (!source.contains("inverseBindMatrices")) return skin;
  const std::span<const float> numbers = within(
      [&] { return std::string(what); }, [&] { return import.accessors.floats(source["inverseBindMatrices"], 16); });
  if (numbers.size() / 16 < skin->joints.size()) {
    fail(what, " has ", skin->joints.size(), " joints but ", numbers.size() / 16, " inverse bind matrices");
  }
  for (std::size_t at = 0; at < skin->joints.size(); ++at) {
    std::memcpy(&skin->inverse_binds[at][0][0], &numbers[at * 16], sizeof(Mat4));
  }
  return skin;
}

void attach_skins(Import& import) {
  std::map<int, std::shared_ptr<const ModelSkin>> skins;
  for (const int index : import.order) {
    const Json& source = import.document.at("nodes", index);
    const int used = index_in(source, "skin");
    if (used < 0 || !source.contains("mesh")) continue;
    if (!skins.contains(used)) skins[used] = read_skin(import, used);
    const std::shared_ptr<const ModelSkin>& skin = skins[used];
    if (!skin) continue;
    for (const MeshPart& part : import.meshes.parts(source["mesh"])) {
      if (part.joints_needed <= skin->joints.size()) continue;
      fail(import.node_label(index), ": joint ", part.joints_needed - 1, " of its mesh is out of range for a skin of ",
           skin->joints.size());
    }
    const NodeIndex slot = import.slots[index];
    for (ModelNode& node : std::span(import.model.nodes).subspan(slot, import.model.nodes[slot].parts + 1)) {
      if (!node.mesh || node.mesh.data().joints.empty()) continue;
      import.document.charge(skin->joints.size() * sizeof(Mat4));
      node.skin = skin;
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

void choose_nodes(Import& import) {
  const Json::array_t& nodes = elements(import.document.json(), "nodes");
  const std::vector<int> parents = find_parents(import);
  const std::vector<bool> listed = listed_nodes(import);
  const std::uint64_t max_depth = import.document.options().limits.node_depth;

  struct Visit {
    int node;
    std::uint64_t depth;  // Zero above the scene. Some files list a child there too, or only a child.
  };
  std::vector<Visit> stack;
  for (int node = static_cast<int>(nodes.size()) - 1; node >= 0; --node) {
    if (parents[node] < 0) stack.push_back({node, 0});
  }
  while (!stack.empty()) {
    Visit visit = stack.back();
    stack.pop_back();
    if (visit.depth > 0 || listed[visit.node]) {
      if (++visit.depth > max_depth) {
        fail("its nodes are nested more than the ", grouped(max_depth), " deep that limits.node_depth allows");
      }
      import.order.push_back(visit.node);
      // One more for the children that primitives, instances and triggers become.
      import.model.depth = std::max(import.model.depth, visit.depth + 1);
    }
    const Json::array_t& children = elements(nodes[visit.node], "children");
    for (auto child = children.rbegin(); child != children.rend(); ++child)
      stack.push_back({child->get<int>(), visit.depth});
  }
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
  attach_skins(import);
}

}  // namespace tactus::gltf
