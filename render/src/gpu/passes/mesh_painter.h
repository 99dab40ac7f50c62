#pragma once

#include "render/src/gpu/passes/draw_queue.h"
#include "render/src/gpu/resources/texture_store.h"

namespace tactus::gpu {

/// Issues a queue's draws for one pass, into whatever framebuffer is bound. Make one for each run of draws: it
/// remembers the current program.
class MeshPainter {
 public:
  /// What every pass that draws meshes needs.
  struct Tools {
    Device& device;
    Programs& programs;
    TextureStore& textures;
    const DrawQueue& queue;
  };

  MeshPainter(const Tools& tools, const Mat4& view_projection) : tools_(tools), view_projection_(view_projection) {}

  /// The instances in view, shaded. Counts them in `stats`.
  void shade(const Draw& draw, const FrameState& frame, RenderStats& stats);
  /// The instances in view, into depth alone.
  void depth(const Draw& draw);
  /// Every caster, into depth alone, with those features besides its own.
  void shadow(const Draw& draw, Features features);
  /// The instances in view, in one colour.
  void silhouette(const Draw& draw, const FrameState& frame, Vec3 color);

 private:
  void shade_glass(const Draw& draw, const FrameState& frame, Features features, GLenum culled, RenderStats& stats);
  void prepare(const Draw& draw, const MeshBuffers& mesh, const MaterialDef& material, Features features,
               float exposure = 1);
  /// `culled` is GL_FRONT, GL_BACK or GL_NONE.
  void issue(const Draw& draw, const MeshBuffers& mesh, GLsizei instances, GLenum culled) const;

  Tools tools_;
  Mat4 view_projection_;
  const ShaderProgram* program_ = nullptr;
  Features features_;
};

}  // namespace tactus::gpu
