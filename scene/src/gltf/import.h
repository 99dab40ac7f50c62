#pragma once

#include <vector>

#include "scene/src/gltf/file/accessor.h"
#include "scene/src/gltf/file/document.h"
#include "scene/src/gltf/materials.h"
#include "scene/src/gltf/meshes.h"
#include "scene/src/gltf/model_data.h"

namespace tactus::gltf {

/// What the stages of one load share.
struct Import {
  Import(Document& source, ModelData& target)
      : document(source), accessors(source), meshes(source, accessors), materials(source), model(target) {}

  /// Appends to the model's nodes, within the limits.
  NodeIndex add_node(ModelNode node);
  /// How a message names a node of the file.
  [[nodiscard]] std::string node_label(int node) const { return document.label("node", "nodes", node); }

  Document& document;
  Accessors accessors;
  Meshes meshes;
  Materials materials;
  ModelData& model;
  std::vector<int> order;        // The file's nodes that are in the scene, parents first.
  std::vector<NodeIndex> slots;  // By node of the file; no_node if it is not in the scene.
};

/// A node's transform in its parent's space.
Transform local_transform(const Json& node);

/// The stages, in their order.
void choose_nodes(Import& import);
void read_nodes(Import& import);
void read_skins(Import& import);
void read_lights_and_cameras(Import& import);
void read_clips(Import& import);
void read_physics(Import& import);

}  // namespace tactus::gltf
