// A baked run's nodes as glTF's. That can animate only transforms and morph weights, so what is not there, or not
// shown, has a scale of zero, and a node that changes its look has a child for each.

#include <set>

#include "scene/src/bake/glb_animation.h"
#include "scene/src/bake/glb_looks.h"

namespace tactus {
namespace bake {
namespace {

class NodeWriter {
 public:
  explicit NodeWriter(const BakedRun& run) : run_(run), root_(run.nodes.size()) {}

  Bytes write(std::string_view name) {
    file_.json()["asset"] = {{"version", "2.0"}, {"generator", "Tactus"}};
    for (BakedIndex index = 0; index < run_.nodes.size(); ++index) {
      const BakedNode& node = run_.nodes[index];
      file_.add("nodes", node.name.empty() ? Json::object() : Json{{"name", node.name}});
      by_id_[{node.scene, node.id}] = index;
    }
    // A skin's joints must have one root, and bodies are in the world's space.
    file_.add("nodes", Json::object());
    file_.json()["scene"] = file_.add("scenes", {{"name", name}, {"nodes", {root_}}});
    add_view();
    for (BakedIndex index = 0; index < run_.nodes.size(); ++index) {
      add_motion(index);
      add_looks(index);
      add_light_and_camera(index);
    }
    animation_.finish(name);
    return file_.finish();
  }

 private:
  Json& entry(Entry node) { return file_.json()["nodes"][node]; }

  Entry add_child(Entry parent) {
    const Entry child = file_.add("nodes", Json::object());
    entry(parent)["children"].push_back(child);
    return child;
  }

  // Before the scene's own cameras, since viewers take the first.
  void add_view() {
    const Entry node = add_child(root_), camera = add_camera(file_, run_.view.lens);
    entry(node)["name"] = "Tactus view";
    entry(node)["camera"] = camera;
    animation_.add(node, "translation", run_.view.position, GlbAnimation::Between::linear);
    animation_.add(node, run_.view.rotation);
  }

  // A glTF node has one parent, so one that changes its parent is given in the world's space.
  [[nodiscard]] BakedNode in_world_space(const BakedNode& node) const {
    BakedNode flat;
    for (BakedFrame frame = node.born; frame < std::min<std::size_t>(node.gone, run_.times.size()); ++frame) {
      Transform world = node.transform_at(frame);
      Mat4 matrix = world.matrix();
      for (BakedIndex above = node.parent.at(frame); above != not_baked; above = run_.nodes[above].parent.at(frame)) {
        matrix = run_.nodes[above].transform_at(frame).matrix() * matrix;
      }
      if (node.parent.at(frame) != not_baked) world = Transform::from_matrix(matrix);
      flat.position.set(frame, world.position);
      flat.rotation.set(frame, world.rotation);
      flat.scale.set(frame, world.scale);
    }
    return flat;
  }

  void add_motion(BakedIndex index) {
    const BakedNode& node = run_.nodes[index];
    const bool changes_parent = node.parent.keys.size() > 1;
    const BakedNode flat = changes_parent ? in_world_space(node) : BakedNode{};
    const BakedNode& moves = changes_parent ? flat : node;
    const BakedIndex parent = changes_parent ? not_baked : node.parent.keys[0].value;
    entry(parent == not_baked ? root_ : parent)["children"].push_back(index);

    Keys<Vec3> scale;
    if (node.born > 0) scale.set(0, Vec3(0));
    for (const auto& key : moves.scale.keys) scale.set(key.frame, key.value);
    if (node.gone != no_frame) scale.set(node.gone, Vec3(0));
    animation_.add(index, "translation", moves.position, GlbAnimation::Between::linear);
    animation_.add(index, moves.rotation);
    animation_.add(index, "scale", scale,
                   moves.scale.keys.size() > 1 ? GlbAnimation::Between::linear : GlbAnimation::Between::step);
  }

  void add_looks(BakedIndex index) {
    const BakedNode& node = run_.nodes[index];
    // A skinned mesh takes no notice of its own node's scale, so it keeps its first look.
    const auto skinned = std::ranges::find_if(node.looks, is_skinned);
    if (skinned != node.looks.end()) return add_look(index, node, *skinned);
    if (node.look.keys.size() == 1) {
      if (const BakedIndex look = node.look.keys[0].value; look != not_baked) add_look(index, node, node.looks[look]);
      return;
    }
    std::vector<Keys<Vec3>> shown(node.looks.size());
    BakedIndex before = not_baked;
    for (const auto& [frame, look] : node.look.keys) {
      if (before != not_baked) shown[before].set(frame, Vec3(0));
      before = look;
      if (look == not_baked) continue;
      if (shown[look].keys.empty() && frame > node.born) shown[look].set(0, Vec3(0));
      shown[look].set(frame, Vec3(1));
    }
    for (BakedIndex look = 0; look < node.looks.size(); ++look) {
      if (shown[look].keys.empty()) continue;  // Only steps that no longer count had it.
      const Entry child = add_child(index);
      add_look(child, node, node.looks[look]);
      animation_.add(child, "scale", shown[look], GlbAnimation::Between::step);
    }
  }

  static bool is_skinned(const Look& look) { return look.skin && !look.mesh.data().joints.empty(); }

  void add_look(Entry to, const BakedNode& node, const Look& look) {
    const Entry mesh = looks_.mesh(look, is_skinned(look) ? look.skin->joints.size() : 0);
    entry(to)["mesh"] = mesh;
    if (const std::size_t targets = look.mesh.data().morph_targets.size()) animation_.add(to, node.weights, targets);
    if (!is_skinned(look)) return;
    const Entry skin = add_skin(node, *look.skin);
    entry(to)["skin"] = skin;
  }

  Entry add_skin(const BakedNode& node, const Skin& skin) {
    const auto [known, fresh] = skins_.try_emplace({node.scene, skin.joints});
    if (!fresh) return known->second;
    std::vector<Entry> joints;
    std::set<Entry> used;
    for (const NodeId id : skin.joints) {
      const auto baked = by_id_.find({node.scene, id});
      // A joint may have been removed before the first frame, and glTF takes none twice.
      const Entry joint = baked != by_id_.end() ? baked->second : root_;
      joints.push_back(joint != root_ && used.insert(joint).second ? joint : add_child(joint));
    }
    std::vector<Mat4> matrices = skin.inverse_bind;
    for (Mat4& matrix : matrices) matrix = Mat4(glm::mat4x3(matrix));
    return known->second = file_.add(
               "skins",
               {{"joints", joints}, {"inverseBindMatrices", file_.add_elements(matrices, GlbFile::Use::other)}});
  }

  void add_light_and_camera(BakedIndex index) {
    const BakedNode& node = run_.nodes[index];
    // No scale puts a light out.
    if (node.light && node.born == 0 && node.gone == no_frame) {
      const Entry light = add_light(file_, *node.light);
      entry(index)["extensions"]["KHR_lights_punctual"]["light"] = light;
    }
    if (node.camera && node.born == 0) {
      const Entry camera = add_camera(file_, *node.camera);
      entry(index)["camera"] = camera;
    }
  }

  const BakedRun& run_;
  Entry root_;
  GlbFile file_;
  GlbLooks looks_{file_};
  GlbAnimation animation_{file_, run_.times};
  std::map<std::pair<std::uint32_t, NodeId>, BakedIndex> by_id_;
  std::map<std::pair<std::uint32_t, std::vector<NodeId>>, Entry> skins_;
};

}  // namespace
}  // namespace bake

Bytes write_glb(const BakedRun& run, std::string_view name) { return bake::NodeWriter(run).write(name); }

}  // namespace tactus
