#pragma once

#include <vector>

#include "render/src/gpu/passes/mesh_painter.h"

namespace tactus::gpu {

/// What is drawn about the scene and is not of it: lines and outlines.
class MarksPass {
 public:
  explicit MarksPass(const MeshPainter::Tools& tools) : tools_(tools), vertex_array_(tools.device) {}

  /// Uploads both lists of lines.
  void prepare(const FrameState& frame);
  /// The lines that the depth test may hide.
  void draw_lines(const FrameState& frame) const;
  /// The outlines and the top lines. It needs a clear stencil buffer, and leaves the depth test off.
  void draw_on_top(const FrameState& frame) const;

 private:
  struct Vertex {
    Vec3 position;
    Vec4 color;
  };

  void add_grid(const FrameState& frame);
  void draw_range(const FrameState& frame, std::size_t first_line, std::size_t count) const;
  void draw_outlines(const FrameState& frame) const;

  MeshPainter::Tools tools_;
  VertexArrayObject vertex_array_;
  BufferObject buffer_;
  std::vector<Vertex> vertices_;
};

}  // namespace tactus::gpu
