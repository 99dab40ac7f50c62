#pragma once

#include <vector>

#include "render/src/gpu/passes/frame_uniforms.h"
#include "render/src/gpu/resources/mesh_store.h"

namespace tactus::gpu {

/// A material's textures, in the order of their features and units.
inline std::array<const Texture*, 5> textures_of(const MaterialDef& material) {
  return {&material.color_texture, &material.metallic_roughness_texture, &material.normal_texture,
          &material.occlusion_texture, &material.emissive_texture};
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
  std::size_t first_instance = 0;
  GLsizei in_view = 0;
  GLsizei casters = 0;            ///< Those in view come first.
  std::array<GLint, 8> deform{};  ///< See mesh_vertex.glsl.
  float screen_size = 0;          ///< Its first instance's size over its distance.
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
  DrawQueue(Device& device, MeshStore& meshes) : device_(device), meshes_(meshes) {}

  void build(const FrameState& frame);

  [[nodiscard]] GLuint instance_buffer() const { return instance_buffers_[turn_].id(); }

  std::vector<Draw> opaque;    ///< Masked ones too. Some may have no instance in view.
  std::vector<Draw> blended;   ///< From far to near.
  std::vector<Draw> outlined;  ///< One for each of the list's highlights that has a mesh.
  std::vector<Vec3> outline_colors;

 private:
  struct Glass {
    float distance;
    std::uint32_t draw;
    const Instance* instance;
  };

  Draw describe(const Batch& batch, const FrameState& frame);
  void add_deformation(const Batch& batch, Draw& draw);
  void add_batch(const Batch& batch, const FrameState& frame);
  void add_tubes(const FrameState& frame);
  void add_glass(const Instance& instance, Vec3 center, const ViewSetup& view);
  void order_glass();
  std::size_t send(std::span<const Instance> instances);
  void send_deformations();

  Device& device_;
  MeshStore& meshes_;
  // The GPU may still be reading the last frame's.
  std::array<BufferObject, 2> instance_buffers_;
  std::size_t turn_ = 0;
  std::size_t instances_sent_ = 0;
  std::vector<Draw> glass_draws_;
  std::vector<Glass> glass_;
  std::vector<Instance> sorted_glass_;
  std::vector<Vec4> deformations_;
  TextureObject deformation_texture_;
  MeshData tube_data_;
  MeshBuffers tube_buffers_;
  Instance untransformed_;
};

}  // namespace tactus::gpu
