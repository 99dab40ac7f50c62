#pragma once

#include <tactus/render/color.h>
#include <tactus/render/image.h>

#include <memory>

namespace tactus {

/// What a texture shows outside the range 0 to 1.
enum class Wrap {
  repeat,  ///< Itself again.
  mirror,  ///< Itself, flipped each time.
  clamp,   ///< Its edge.
};

/// How a texture is read between its pixels.
enum class TextureFilter {
  linear,   ///< Blended.
  nearest,  ///< The closest one.
};

/// How a texture's smaller copies are used.
enum class Mipmaps {
  linear,   ///< The two closest, blended.
  nearest,  ///< The closest.
  none,     ///< Not at all.
};

/// How an image is read.
struct Sampler {
  Wrap wrap_u = Wrap::repeat;                     ///< Across.
  Wrap wrap_v = Wrap::repeat;                     ///< Down.
  TextureFilter magnify = TextureFilter::linear;  ///< Seen from close by.
  TextureFilter minify = TextureFilter::linear;   ///< Seen from far away.
  Mipmaps mipmaps = Mipmaps::linear;              ///< Seen from far away.
};

/// An image and how it lies on a mesh. UVs are scaled, then rotated, then offset, as in glTF.
struct Texture {
  Image image{};       ///< Empty for no texture.
  Sampler sampler{};   ///< Wrapping and filtering.
  int uv_set = 0;      ///< 0 or 1.
  Vec2 offset{0};      ///< In UV units.
  float rotation = 0;  ///< Radians, anticlockwise about the UV origin.
  Vec2 scale{1};       ///< How often the image repeats.
};

/// What opacity does. It is the product of the material's, its colour texture's, the vertex's and the tint's.
enum class AlphaMode {
  automatic,  ///< `blend` if MaterialDef::opacity is under 1, else `opaque`.
  opaque,     ///< Nothing.
  mask,       ///< Cuts holes where it is under MaterialDef::alpha_cutoff.
  blend,      ///< Shows what is behind. Nodes are drawn from far to near, and cast no shadow.
};

/// A surface, in glTF's metallic-roughness model. Each texture multiplies its factor.
struct MaterialDef {
  Vec3 color{0.55f};                            ///< Linear base colour; see rgb().
  float opacity = 1;                            ///< 0 to 1.
  float metallic = 0;                           ///< 0 to 1.
  float roughness = 0.6f;                       ///< 0 is a mirror, 1 is chalk.
  Vec3 emissive{0};                             ///< Linear light given off; may exceed 1. It lights nothing else.
  Texture color_texture{};                      ///< sRGB, with opacity in alpha.
  Texture metallic_roughness_texture{};         ///< Roughness in green, metallic in blue.
  Texture normal_texture{};                     ///< In tangent space, green up.
  Texture occlusion_texture{};                  ///< How much ambient light arrives, in red.
  Texture emissive_texture{};                   ///< sRGB.
  float normal_scale = 1;                       ///< How strong the normal texture's bumps are.
  float occlusion_strength = 1;                 ///< 0 to 1.
  AlphaMode alpha_mode = AlphaMode::automatic;  ///< What opacity does.
  float alpha_cutoff = 0.5f;                    ///< For AlphaMode::mask.
  bool unlit = false;                           ///< Shows the base colour as it is: no light, exposure or tone mapping.
  bool double_sided = false;                    ///< Draws back faces too.
  bool wireframe = false;                       ///< Draws only the triangles' edges.
  bool casts_shadow = true;                     ///< Whether it blocks the sun and spot lights.
  float point_size = 4;                         ///< Pixels, for a mesh of points.
  /// From 0 to 1, where it is glass: what is behind shows through in its colour, under all its reflections. It is
  /// drawn as AlphaMode::blend is, and bends no light.
  float transmission = 0;
  Texture transmission_texture{};  ///< In red.
};

/// A surface that never changes. Copies are cheap, and materials with equal content are drawn together even if they
/// were made apart.
class Material {
 public:
  /// A light, matt grey: `material({})`.
  Material() = default;

  /// The digest of its content; zero for the default material.
  [[nodiscard]] Hash hash() const { return content_ ? content_->hash : Hash{}; }
  /// What it was made from. Valid while any copy of this material lives.
  [[nodiscard]] const MaterialDef& def() const;

  /// Equality of content.
  friend bool operator==(const Material& a, const Material& b) { return a.hash() == b.hash(); }

 private:
  friend Material material(MaterialDef def);
  struct Content {
    Hash hash{};
    MaterialDef def;
  };
  std::shared_ptr<const Content> content_;
};

/// Makes a material: `material({.color = rgb(0xff8800), .roughness = 0.3f})`. Throws if a field is out of range.
Material material(MaterialDef def);

}  // namespace tactus
