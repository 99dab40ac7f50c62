#pragma once

#include <unordered_map>

#include "render/src/gpu/resources/device.h"

namespace tactus::gpu {

enum class Shader { mesh, sky, dome, grid, line, occlusion, cube, copy, particle, text };

/// Each is a #define of the same name, in capitals. A software renderer pays for every instruction, taken or not, so
/// a program holds only what its draws use.
enum class Feature {
  color_texture,  // These six are in the order of a material's textures.
  metallic_roughness_texture,
  normal_texture,
  occlusion_texture,
  emissive_texture,
  transmission_texture,
  vertex_colors,
  skinned,
  morphed,
  points,
  masked,
  blended,
  double_sided,
  lit,
  matte,
  depth_only,
  high,
  sun_shadow,
  spot_shadows,
  lights,
  image_light,
  screen_occlusion,
  fog,
  glare,
  blur,
  depth_clamp,
  glass,
  filtering,
  to_texture,
};

/// A set of features.
struct Features {
  constexpr Features() = default;
  constexpr Features(std::initializer_list<Feature> features) {
    for (const Feature feature : features) set(feature);
  }

  constexpr void set(Feature feature, bool on = true) {
    const std::uint32_t bit = 1U << static_cast<unsigned>(feature);
    bits = on ? bits | bit : bits & ~bit;
  }
  [[nodiscard]] constexpr bool has(Feature feature) const { return (*this & Features{feature}).bits != 0; }
  friend constexpr Features operator|(Features a, Features b) { return a.bits |= b.bits, a; }
  friend constexpr Features operator&(Features a, Features b) { return a.bits &= b.bits, a; }

  std::uint32_t bits = 0;
};

/// A linked program and where its loose uniforms are; -1 for those that it lacks.
struct ShaderProgram {
  GLuint id = 0;
  GLint view_projection = -1;
  GLint material = -1;
  GLint deform = -1;
  GLint parameters = -1;
};

/// Compiles each program when it is first used.
class Programs {
 public:
  explicit Programs(Device& device) : device_(device), no_vertices_(device) {}
  Programs(const Programs&) = delete;
  Programs& operator=(const Programs&) = delete;
  ~Programs();

  /// Makes the program current.
  const ShaderProgram& use(Shader shader, Features features = {});

  /// Runs `program`, which is current, on every pixel of the viewport.
  void cover_viewport(const ShaderProgram& program, std::initializer_list<Vec4> parameters = {}) const;

  /// Draws triangles that the current program makes from their vertices' numbers alone.
  void draw_generated(GLsizei vertex_count) const;

  /// How many have been compiled.
  [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(linked_.size()); }

 private:
  [[nodiscard]] ShaderProgram link(Shader shader, Features features) const;

  Device& device_;
  VertexArrayObject no_vertices_;
  std::unordered_map<std::uint64_t, ShaderProgram> linked_;
};

}  // namespace tactus::gpu
