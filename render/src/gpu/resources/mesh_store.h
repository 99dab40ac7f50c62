#pragma once

#include "render/src/assets/mesh_building.h"
#include "render/src/gpu/resources/device.h"
#include "render/src/gpu/resources/residency.h"

namespace tactus::gpu {

/// The first of the four attribute locations that an Instance fills.
inline constexpr GLuint first_instance_location = 8;

/// A mesh in GPU memory.
struct MeshBuffers {
  VertexArrayObject vertex_array;
  BufferObject vertices;
  BufferObject indices;
  TextureObject morph_targets;
  GLenum mode = GL_TRIANGLES;
  GLsizei index_count = 0;
  int vertex_count = 0;
  int morph_target_count = 0;
  int morph_stride = 0;  ///< Texels a vertex: its position, then its normal and tangent if any target moves them.
  bool has_normals = false;
  bool has_tangents = false;
  bool has_colors = false;
  bool has_joints = false;
};

/// Fills `buffers` with `data`, reusing their memory. Refilling keeps to the same attributes.
void upload(Device& device, const MeshData& data, GLenum usage, MeshBuffers& buffers);

class MeshStore {
 public:
  explicit MeshStore(Device& device) : device_(device) {}

  /// Only a primitive has a coarse form. A wireframe is made of lines.
  const MeshBuffers& find(const Mesh& mesh, Detail detail, bool wireframe);
  void sweep() { copies_.sweep(); }
  [[nodiscard]] std::int64_t size() const { return copies_.size(); }

 private:
  Device& device_;
  Residency<MeshBuffers> copies_;
};

}  // namespace tactus::gpu
