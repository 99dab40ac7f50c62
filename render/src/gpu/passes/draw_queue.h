#pragma once

#include <vector>

#include "render/src/gpu/passes/frame_uniforms.h"
#include "render/src/gpu/resources/deformation_table.h"
#include "render/src/gpu/resources/instance_store.h"

namespace tactus::gpu {

/// A material's textures, in the order of their features and units.
inline std::array<const Texture*, 6> textures_of(const MaterialDef& material) {
  return {&material.color_texture,     &material.metallic_roughness_texture, &material.normal_texture,
          &material.occlusion_texture, &material.emissive_texture,           &material.transmission_texture};
}

/// One instanced draw call, with its data on the GPU. It is good for one frame.
struct Draw {
  const MeshBuffers* mesh = nullptr;
  const MeshBuffers* shadow_mesh = nullptr;  ///< Null if it casts none.
  const MaterialDef* material = nullptr;
  const Batch* batch = nullptr;  ///< Null for a tube.
  Features features;
  bool mirrored = false;
  bool closed = false;  ///< Its back faces are all behind front faces.
  std::size_t first_index = 0;
  GLsizei index_count = 0;  ///< 0 for the whole mesh.
  InstancePlace instances;
  GLsizei in_view = 0;
  GLsizei casters = 0;  ///< Those in view come first.
  DeformationTable::Uniform deform{};
  float screen_size = 0;  ///< Its first instance's size over its distance.

  [[nodiscard]] bool deformed() const { return features.has(Feature::skinned) || features.has(Feature::morphed); }
};

/// The world box around a mesh's box.
inline Bounds bounds_of(const Bounds& local, const Affine& world) {
  const Vec4 center(local.center(), 1);
  const Vec3 half = (local.max - local.min) * 0.5f;
  Bounds bounds;
  for (int axis = 0; axis < 3; ++axis) {
    const float middle = glm::dot(world.rows[axis], center);
    const float reach = glm::dot(glm::abs(Vec3(world.rows[axis])), half);
    bounds.min[axis] = middle - reach;
    bounds.max[axis] = middle + reach;
  }
  return bounds;
}

/// Turns a draw list into ordered draws, and sends their instances, joints and tubes to the GPU.
class DrawQueue {
 public:
  DrawQueue(Device& device, MeshStore& meshes)
      : device_(device), meshes_(meshes), instances_(device), deformations_(device) {}

  void build(const FrameState& frame);

  [[nodiscard]] std::int64_t sent_instances() const { return instances_.sent(); }

  std::vector<Draw> opaque;    ///< Masked ones too. Some may have no instance in view.
  std::vector<Draw> blended;   ///< From far to near.
  std::vector<Draw> outlined;  ///< One for each of the list's highlights that has a mesh.
  std::vector<Vec3> outline_colors;

 private:
  struct Glass {
    float distance;
    std::uint32_t draw;
    const Instance* instance;
    PoseIndex pose;
  };

  Draw describe(const Batch& batch, const FrameState& frame);
  void add_batch(const Batch& batch, const FrameState& frame);
  void send_instances(const Batch& batch, Draw& draw);
  void add_tubes(const FrameState& frame);
  void add_glass(const Instance& instance, PoseIndex pose, Vec3 center, const ViewSetup& view);
  void order_glass();

  Device& device_;
  MeshStore& meshes_;
  InstanceStore instances_;
  DeformationTable deformations_;
  std::vector<Draw> glass_draws_;
  std::vector<Glass> glass_;
  std::vector<Instance> sorted_glass_;
  std::vector<PoseIndex> poses_;  // Of one draw's instances.
  MeshData tube_data_;
  MeshBuffers tube_buffers_;
  Instance untransformed_;
};

}  // namespace tactus::gpu
