#pragma once

#include <map>

#include "scene/src/bake/baked_run.h"
#include "scene/src/bake/glb_file.h"

namespace tactus::bake {

/// Adds meshes, materials and images to a file, each once, and within what glTF allows of their values.
class GlbLooks {
 public:
  explicit GlbLooks(GlbFile& file) : file_(file) {}

  /// `joints` is how many its skin has, or zero.
  Entry mesh(const Look& look, std::size_t joints);

 private:
  Json primitive(const MeshData& data, std::size_t joints, int uv_sets);
  void add_skinning(const MeshData& data, std::size_t joints, Json& attributes);
  Entry material(const Material& material, Vec4 tint);
  Json texture(const Texture& texture);

  GlbFile& file_;
  std::map<std::tuple<Hash, std::size_t, int>, Json> primitives_;
  std::map<std::tuple<Hash, std::size_t, Entry>, Entry> meshes_;
  std::map<std::pair<Hash, std::array<float, 4>>, Entry> materials_;
  std::map<std::pair<Hash, std::array<int, 4>>, Entry> textures_;
  std::map<Hash, Entry> images_;
};

Entry add_light(GlbFile& file, const Light& light);
Entry add_camera(GlbFile& file, const Camera& camera);

}  // namespace tactus::bake
