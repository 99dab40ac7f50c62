#include "render/src/gpu/passes/marks_pass.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace tactus::gpu {

void MarksPass::prepare(const FrameState& frame) {
  vertices_.clear();
  if (frame.list.environment.grid.visible && !frame.high) add_grid(frame);
  for (const std::vector<DrawLine>* lines : {&frame.list.lines, &frame.list.top_lines}) {
    for (const DrawLine& line : *lines)
      vertices_.insert(vertices_.end(), {{line.from, line.color}, {line.to, line.color}});
  }
  if (vertices_.empty()) return;
  const GladGLContext& gl = tools_.device.gl;
  const std::size_t bytes = vertices_.size() * sizeof(Vertex);
  gl.BindVertexArray(vertex_array_.id());
  reserve(tools_.device, GpuUse::frame, buffer_, GL_ARRAY_BUFFER, bytes);
  gl.BufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(bytes), vertices_.data());
  gl.VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, position)));
  gl.VertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, color)));
  gl.EnableVertexAttribArray(0);
  gl.EnableVertexAttribArray(1);
}

// A shader on every pixel would cost a software renderer more than the scene does. These lines follow the view, and
// fade out towards their ends.
void MarksPass::add_grid(const FrameState& frame) {
  const Grid& grid = frame.list.environment.grid;
  const ViewSetup& view = frame.view;
  const float above = view.eye.y - grid.height;
  const float seen = view.perspective ? std::max(std::abs(above) * 4, view.subject_depth) : 3 * view.half_extent.y;
  const float to_plane = view.forward.y * above < 0 ? -above / view.forward.y : 0;
  const Vec3 ahead = view.eye + view.forward * (view.perspective ? std::min(to_plane, seen / 4) : to_plane);
  const Vec2 center(ahead.x, ahead.z);

  constexpr int lines_each_way = 20;
  float spacing = grid.spacing * std::pow(10.0f, std::max(std::floor(std::log10(seen / grid.spacing / 10)), 0.0f));
  for (const float strength : {0.5f, 1.0f}) {
    const float reach = std::min(lines_each_way * spacing, 4 * seen);
    for (int axis = 0; axis < 2; ++axis) {
      for (int line = -lines_each_way; line <= lines_each_way; ++line) {
        Vec2 middle = center;
        middle[axis] = (std::round(center[axis] / spacing) + static_cast<float>(line)) * spacing;
        const float aside = std::abs(middle[axis] - center[axis]);
        if (aside >= reach) continue;
        const Vertex strongest{{middle.x, grid.height, middle.y},
                               {grid.color, grid.opacity * strength * 0.7f * (1 - aside / reach)}};
        Vec3 along(0);
        along[axis == 0 ? 2 : 0] = std::sqrt(reach * reach - aside * aside);
        for (const Vec3 end : {strongest.position - along, strongest.position + along}) {
          vertices_.insert(vertices_.end(), {strongest, {end, {grid.color, 0}}});
        }
      }
    }
    spacing *= 10;
  }
}

void MarksPass::draw_lines(const FrameState& frame) const {
  draw_range(frame, 0, vertices_.size() / 2 - frame.list.top_lines.size());
}

void MarksPass::draw_on_top(const FrameState& frame) const {
  tools_.device.gl.Disable(GL_DEPTH_TEST);
  if (!tools_.queue.outlined.empty()) draw_outlines(frame);
  const std::size_t count = frame.list.top_lines.size();
  draw_range(frame, vertices_.size() / 2 - count, count);
}

void MarksPass::draw_range(const FrameState& frame, std::size_t first_line, std::size_t count) const {
  if (count == 0) return;
  const GladGLContext& gl = tools_.device.gl;
  const ShaderProgram& program = tools_.programs.use(Shader::line, frame.features & Features{Feature::high});
  gl.UniformMatrix4fv(program.view_projection, 1, GL_FALSE, &frame.view_projection[0].x);
  gl.BindVertexArray(vertex_array_.id());
  gl.DrawArrays(GL_LINES, static_cast<GLint>(2 * first_line), static_cast<GLsizei>(2 * count));
}

// The silhouettes go into the stencil buffer, and are then drawn around it, shifted in eight directions. That works
// for any mesh, and touches no pixel far from it.
void MarksPass::draw_outlines(const FrameState& frame) const {
  const GladGLContext& gl = tools_.device.gl;
  const DrawQueue& queue = tools_.queue;
  const auto draw_shifted = [&](Vec2 pixels) {
    Mat4 shift(1);
    shift[3] = Vec4(2.0f * pixels / Vec2(frame.size.width, frame.size.height), 0, 1);
    MeshPainter painter(tools_, shift * frame.view_projection);
    for (std::size_t i = 0; i < queue.outlined.size(); ++i)
      painter.silhouette(queue.outlined[i], frame, queue.outline_colors[i]);
  };
  gl.Enable(GL_STENCIL_TEST);
  gl.StencilFunc(GL_ALWAYS, 1, 1);
  gl.StencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  gl.ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  draw_shifted(Vec2(0));
  gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  gl.StencilFunc(GL_NOTEQUAL, 1, 1);
  const float width = std::max(2.0f, frame.size.height / 300.0f);
  for (int i = 0; i < 8; ++i) draw_shifted(width * Vec2(std::cos(i * pi / 4), std::sin(i * pi / 4)));
  gl.Disable(GL_STENCIL_TEST);
}

}  // namespace tactus::gpu
