#pragma once

#include <vector>

#include "render/src/gpu/passes/mesh_painter.h"

namespace tactus::gpu {

/// Billboards, in one draw call for each image, with its emitters from far to near.
class ParticlePass {
 public:
  explicit ParticlePass(const MeshPainter::Tools& tools) : tools_(tools) {}

  /// Blending is on, and depth is not written.
  void draw(const FrameState& frame, RenderStats& stats);

 private:
  static constexpr std::uint32_t smallest_packet = 16, largest_packet = 1024;  // Particles in an instance.
  /// The attributes of particle_vertex.glsl.
  using Packet = std::array<Vec4, 9>;

  void choose(const FrameState& frame);
  void size_packets();
  void bind_arrays();
  void add_packets(const DrawParticles& emitter, Vec3 eye);
  void flush(const FrameState& frame, const Image& image, RenderStats& stats);

  MeshPainter::Tools tools_;
  VertexArrayObject vertex_array_;
  BufferObject indices_;
  BufferObject buffer_;
  std::vector<std::pair<float, const DrawParticles*>> chosen_;  // By the negative of their depth.
  std::vector<Packet> packets_;
  std::uint32_t packet_size_ = smallest_packet;
};

}  // namespace tactus::gpu
