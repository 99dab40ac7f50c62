#include <algorithm>
#include <cstring>
#include <map>

#include "scene/src/gltf/import.h"

namespace tactus::gltf {
namespace {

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

}  // namespace

void read_skins(Import& import) {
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

}  // namespace tactus::gltf
