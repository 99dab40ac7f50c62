#include <tactus/core/error.h>
#include <tactus/scene/model.h>

#include <utility>

#include "scene/src/gltf/model_data.h"
#include "scene/src/gltf/rest_pose.h"

namespace tactus {

const ModelData& ModelData::of(const Model& model) {
  static const ModelData nothing;
  return model.data_ ? *model.data_ : nothing;
}

Model ModelData::handle(std::shared_ptr<const ModelData> data) {
  Model model;
  model.data_ = std::move(data);
  return model;
}

Shape ModelData::hull() const {
  if (bounds.empty()) fail("model ", in_quotes(name), " draws nothing, so it has no hull");
  const std::lock_guard lock(shapes_mutex_);
  constexpr int corners = 32;
  if (!hull_) hull_ = solid_hull(RestPose(*this).points(), corners);
  return hull_;
}

Shape ModelData::triangle_shape() const {
  if (triangles == 0) fail("model ", in_quotes(name), " has no triangles to collide with");
  const std::lock_guard lock(shapes_mutex_);
  if (triangle_shape_) return triangle_shape_;
  const RestPose rest(*this);
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;
  for (NodeIndex slot = 0; slot < nodes.size(); ++slot) {
    if (nodes[slot].mesh.triangle_count() == 0) continue;
    const auto first = static_cast<std::uint32_t>(positions.size());
    rest.append_points(slot, positions);
    for (const std::uint32_t index : nodes[slot].mesh.data().indices) indices.push_back(first + index);
  }
  return triangle_shape_ = mesh_shape(positions, indices);
}

std::string quoted_list(std::span<const std::string> names) {
  constexpr std::size_t most = 20;
  std::string list = names.empty() ? "none" : "";
  for (const std::string& name : names.first(std::min(names.size(), most))) {
    list += concat(list.empty() ? "" : ", ", in_quotes(name));
  }
  return names.size() > most ? list + " and more" : list;
}

const std::string& Model::name() const { return ModelData::of(*this).name; }
std::uint64_t Model::triangles() const { return ModelData::of(*this).triangles; }
Bounds Model::bounds() const { return ModelData::of(*this).bounds; }
std::vector<Vec3> Model::points() const { return RestPose(ModelData::of(*this)).points(); }
Shape Model::hull() const { return ModelData::of(*this).hull(); }
std::span<const ClipInfo> Model::clips() const { return ModelData::of(*this).clip_infos; }
std::span<const CameraInfo> Model::cameras() const { return ModelData::of(*this).cameras; }
std::span<const std::string> Model::scenes() const { return ModelData::of(*this).scenes; }
bool Model::has_physics() const { return ModelData::of(*this).has_physics; }
bool Model::has_lights() const { return ModelData::of(*this).has_lights; }
Hash Model::hash() const { return ModelData::of(*this).hash; }

}  // namespace tactus
