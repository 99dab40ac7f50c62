#pragma once

#include "render/internal/draw_list.h"
#include "render/src/gpu/resources/mesh_store.h"

namespace tactus::gpu {

/// The joints and morph weights of one picture's instances, in a texture. mesh_vertex.glsl has the layout.
class DeformationTable {
 public:
  /// That shader's `deform`.
  using Uniform = std::array<GLint, 8>;

  explicit DeformationTable(Device& device) : device_(device) {}

  void clear() { texels_.clear(); }
  /// Adds the records of a draw whose instances have these of the batch's poses.
  Uniform add(const Batch& batch, const MeshBuffers& mesh, std::span<const PoseIndex> poses);
  /// Uploads them and binds the texture.
  void send();

 private:
  Device& device_;
  std::vector<Vec4> texels_;
  TextureObject texture_;
};

}  // namespace tactus::gpu
