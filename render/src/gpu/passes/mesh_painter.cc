#include "render/src/gpu/passes/mesh_painter.h"

#include <cmath>

namespace tactus::gpu {
namespace {

constexpr Features moving_features{Feature::skinned, Feature::morphed, Feature::points};

Features depth_features(Features features) {
  constexpr Features cutting{Feature::masked, Feature::color_texture, Feature::vertex_colors};
  return (features & (features.has(Feature::masked) ? moving_features | cutting : moving_features)) |
         Features{Feature::depth_only};
}

/// Whether a surface looks much the same from everywhere, so that low quality can light it at its vertices.
bool is_matte(const MaterialDef& material, Features features) {
  constexpr Features by_pixel{Feature::high,           Feature::lights,
                              Feature::double_sided,   Feature::metallic_roughness_texture,
                              Feature::normal_texture, Feature::occlusion_texture,
                              Feature::glass};
  return (features & by_pixel).bits == 0 && material.roughness >= 0.5f && material.metallic <= 0.1f &&
         material.emissive == Vec3(0);
}

Features shading_features(const Draw& draw, const FrameState& frame) {
  if (!draw.features.has(Feature::lit)) {
    Features features = draw.features | (frame.features & Features{Feature::high, Feature::fog, Feature::image_light});
    if (!features.has(Feature::fog)) features.set(Feature::image_light, false);
    return features;
  }
  Features features = draw.features | frame.features;
  // The occlusion map holds only opaque triangles.
  if (features.has(Feature::blended) || draw.mesh->mode != GL_TRIANGLES) features.set(Feature::screen_occlusion, false);
  features.set(Feature::matte, is_matte(*draw.material, features));
  return features;
}

GLsizei index_count_of(const Draw& draw, const MeshBuffers& mesh) {
  return draw.index_count > 0 ? draw.index_count : mesh.index_count;
}

}  // namespace

void MeshPainter::shade(const Draw& draw, const FrameState& frame, RenderStats& stats) {
  const Features features = shading_features(draw, frame);
  const bool blended = features.has(Feature::blended);
  const bool both_sides = draw.material->double_sided;
  const auto side = [&](GLenum culled) {
    if (features.has(Feature::glass)) return shade_glass(draw, frame, features, culled, stats);
    prepare(draw, *draw.mesh, *draw.material, features, frame.list.environment.exposure);
    issue(draw, *draw.mesh, draw.in_view, culled);
    ++stats.draw_calls;
  };
  if (blended && both_sides && draw.mesh->mode == GL_TRIANGLES) side(GL_FRONT);
  side(both_sides && !blended ? GL_NONE : GL_BACK);
  stats.instances += draw.in_view;
  if (draw.mesh->mode == GL_TRIANGLES) {
    stats.triangles += std::int64_t{draw.in_view} * (index_count_of(draw, *draw.mesh) / 3);
  }
}

// One draw multiplies what is behind by what the glass lets through, and another adds what it reflects. Where the
// picture holds sRGB codes, a screen blend stands in for the sum.
void MeshPainter::shade_glass(const Draw& draw, const FrameState& frame, Features features, GLenum culled,
                              RenderStats& stats) {
  const GladGLContext& gl = tools_.device.gl;
  const auto pass = [&](Features its_features, GLenum source, GLenum destination) {
    prepare(draw, *draw.mesh, *draw.material, its_features, frame.list.environment.exposure);
    gl.BlendFuncSeparate(source, destination, GL_ZERO, GL_ONE);
    issue(draw, *draw.mesh, draw.in_view, culled);
    ++stats.draw_calls;
  };
  pass(features | Features{Feature::filtering}, GL_ZERO, GL_SRC_COLOR);
  pass(features, GL_ONE, frame.high ? GL_ONE : GL_ONE_MINUS_SRC_COLOR);
  tools_.device.blend_by_alpha();
}

void MeshPainter::depth(const Draw& draw) {
  prepare(draw, *draw.mesh, *draw.material, depth_features(draw.features));
  issue(draw, *draw.mesh, draw.in_view, draw.material->double_sided ? GL_NONE : GL_BACK);
}

void MeshPainter::shadow(const Draw& draw, Features features) {
  prepare(draw, *draw.shadow_mesh, *draw.material, depth_features(draw.features) | features);
  issue(draw, *draw.shadow_mesh, draw.casters, draw.closed ? GL_BACK : GL_NONE);
}

void MeshPainter::silhouette(const Draw& draw, const FrameState& frame, Vec3 color) {
  prepare(draw, *draw.mesh, {.color = color, .point_size = draw.material->point_size},
          (draw.features & moving_features) | (frame.features & Features{Feature::high}));
  issue(draw, *draw.mesh, draw.in_view, GL_NONE);
}

void MeshPainter::prepare(const Draw& draw, const MeshBuffers& mesh, const MaterialDef& material, Features features,
                          float exposure) {
  const GladGLContext& gl = tools_.device.gl;
  if (program_ == nullptr || features.bits != features_.bits) {
    features_ = features;
    program_ = &tools_.programs.use(Shader::mesh, features);
    gl.UniformMatrix4fv(program_->view_projection, 1, GL_FALSE, &view_projection_[0].x);
  }

  if (program_->material >= 0) {
    // The `material` array of mesh_interface.glsl.
    std::array<Vec4, 16> values{
        Vec4(material.color, material.opacity),
        {material.metallic, material.roughness, material.normal_scale, material.occlusion_strength},
        {material.emissive * exposure, material.alpha_cutoff},
        {material.point_size, draw.mirrored ? -1 : 1, material.transmission, heeds_opacity(material) ? 1 : 0}};
    GLsizei used = 4;
    const auto textures = textures_of(material);
    for (int slot = 0; slot < static_cast<int>(textures.size()); ++slot) {
      if (!features.has(static_cast<Feature>(slot))) continue;
      const Texture& texture = *textures[slot];
      const auto unit = static_cast<Unit>(slot);
      const bool is_color = unit == Unit::color_texture || unit == Unit::emissive_texture;
      tools_.textures.bind(unit, texture, is_color ? Encoding::srgb : Encoding::linear);
      const float c = std::cos(texture.rotation);
      const float s = std::sin(texture.rotation);
      used = 6 + 2 * slot;
      values[used - 2] = {Vec2(c, s) * texture.scale, texture.offset.x, texture.uv_set};
      values[used - 1] = {Vec2(-s, c) * texture.scale, texture.offset.y, 0};
    }
    gl.Uniform4fv(program_->material, used, &values[0].x);
  }
  if (program_->deform >= 0) gl.Uniform4iv(program_->deform, 2, draw.deform.data());
  if (features.has(Feature::morphed)) tools_.device.bind(Unit::morph_targets, GL_TEXTURE_2D, mesh.morph_targets.id());

  // OpenGL 3.3 has no base instance, so the attributes are pointed at the draw's first one.
  gl.BindVertexArray(mesh.vertex_array.id());
  gl.BindBuffer(GL_ARRAY_BUFFER, draw.instances.buffer);
  for (GLuint i = 0; i < 4; ++i) {
    gl.VertexAttribPointer(first_instance_location + i, 4, i < 3 ? GL_FLOAT : GL_HALF_FLOAT, GL_FALSE, sizeof(Instance),
                           buffer_offset(draw.instances.first * sizeof(Instance) + i * sizeof(Vec4)));
  }
  gl.FrontFace(draw.mirrored ? GL_CW : GL_CCW);
}

void MeshPainter::issue(const Draw& draw, const MeshBuffers& mesh, GLsizei instances, GLenum culled) const {
  const GladGLContext& gl = tools_.device.gl;
  tools_.device.set(GL_CULL_FACE, culled != GL_NONE);
  if (culled != GL_NONE) gl.CullFace(culled);
  gl.DrawElementsInstanced(mesh.mode, index_count_of(draw, mesh), GL_UNSIGNED_INT,
                           buffer_offset(draw.first_index * sizeof(std::uint32_t)), instances);
}

}  // namespace tactus::gpu
