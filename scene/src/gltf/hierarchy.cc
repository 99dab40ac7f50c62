#include <algorithm>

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

}  // namespace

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

}  // namespace tactus::gltf
