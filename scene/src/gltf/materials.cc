#include "scene/src/gltf/materials.h"

#include <algorithm>

#include "scene/src/gltf/specular_glossiness.h"

namespace tactus::gltf {
namespace {

float unit_factor(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

// The format's numbers for a sampler's modes, which are OpenGL's.
enum class SamplerMode {
  unset = 0,
  nearest = 9728,
  linear = 9729,
  nearest_mipmap_nearest = 9984,
  linear_mipmap_nearest = 9985,
  nearest_mipmap_linear = 9986,
  clamp_to_edge = 33071,
  mirrored_repeat = 33648,
};

Wrap wrap_of(SamplerMode mode) {
  if (mode == SamplerMode::clamp_to_edge) return Wrap::clamp;
  return mode == SamplerMode::mirrored_repeat ? Wrap::mirror : Wrap::repeat;
}

Sampler sampler_of(const Json& source) {
  using enum SamplerMode;
  Sampler sampler{.wrap_u = wrap_of(source.value("wrapS", unset)), .wrap_v = wrap_of(source.value("wrapT", unset))};
  if (source.value("magFilter", unset) == nearest) sampler.magnify = TextureFilter::nearest;
  const SamplerMode minify = source.value("minFilter", unset);
  if (minify == nearest || minify == nearest_mipmap_nearest || minify == nearest_mipmap_linear) {
    sampler.minify = TextureFilter::nearest;
  }
  if (minify == nearest || minify == linear) sampler.mipmaps = Mipmaps::none;
  if (minify == nearest_mipmap_nearest || minify == linear_mipmap_nearest) sampler.mipmaps = Mipmaps::nearest;
  return sampler;
}

AlphaMode alpha_mode_of(std::string_view name) {
  if (name == "MASK") return AlphaMode::mask;
  return name == "BLEND" ? AlphaMode::blend : AlphaMode::opaque;
}

}  // namespace

const Material& Materials::get(int index) {
  const auto [entry, fresh] = materials_.try_emplace(index);
  if (!fresh) return entry->second;
  if (index < 0) return entry->second = material({.color = Vec3(1), .metallic = 1, .roughness = 1});
  return entry->second = within([&] { return document_.label("material", "materials", index); },
                                [&] { return material(read(index)); });
}

MaterialDef Materials::read(int index) {
  const Json& json = document_.at("materials", index);
  // Where a file has both models, the newer is only a fallback.
  const bool older = member(json, "extensions").contains("KHR_materials_pbrSpecularGlossiness");
  const Json& pbr = member(json, older ? "" : "pbrMetallicRoughness");
  const Json& glass = extension(json, "KHR_materials_transmission");
  const Vec4 color = glm::clamp(vector_of(pbr, "baseColorFactor", Vec4(1)), 0.0f, 1.0f);
  const float strength = extension(json, "KHR_materials_emissive_strength").value("emissiveStrength", 1.0f);
  MaterialDef def{.color = Vec3(color),
                  .opacity = color.a,
                  .metallic = unit_factor(pbr.value("metallicFactor", 1.0)),
                  .roughness = unit_factor(pbr.value("roughnessFactor", 1.0)),
                  .emissive = glm::max(vector_of(json, "emissiveFactor", Vec3(0)), 0.0f) * strength,
                  .color_texture = texture(member(pbr, "baseColorTexture"), Use::color),
                  .metallic_roughness_texture = texture(member(pbr, "metallicRoughnessTexture"), Use::data),
                  .normal_texture = texture(member(json, "normalTexture"), Use::data),
                  .occlusion_texture = texture(member(json, "occlusionTexture"), Use::data),
                  .emissive_texture = texture(member(json, "emissiveTexture"), Use::color),
                  .normal_scale = member(json, "normalTexture").value("scale", 1.0f),
                  .occlusion_strength = unit_factor(member(json, "occlusionTexture").value("strength", 1.0)),
                  .alpha_mode = alpha_mode_of(json.value("alphaMode", "OPAQUE")),
                  .alpha_cutoff = unit_factor(json.value("alphaCutoff", 0.5)),
                  .unlit = member(json, "extensions").contains("KHR_materials_unlit"),
                  .double_sided = json.value("doubleSided", false),
                  .transmission = unit_factor(glass.value("transmissionFactor", 0.0)),
                  .transmission_texture = texture(member(glass, "transmissionTexture"), Use::data)};
  if (older) read_specular_glossiness(extension(json, "KHR_materials_pbrSpecularGlossiness"), def);
  return def;
}

void Materials::read_specular_glossiness(const Json& source, MaterialDef& def) {
  const SpecularGlossiness surface{glm::clamp(vector_of(source, "diffuseFactor", Vec4(1)), 0.0f, 1.0f),
                                   Vec4(glm::clamp(vector_of(source, "specularFactor", Vec3(1)), 0.0f, 1.0f),
                                        unit_factor(source.value("glossinessFactor", 1.0))),
                                   texture(member(source, "diffuseTexture"), Use::color),
                                   texture(member(source, "specularGlossinessTexture"), Use::data)};
  document_.charge(bytes_to_convert(surface));
  convert(surface, def);
}

Texture Materials::texture(const Json& use, Use kind) {
  if (use.empty()) return {};
  const int index = use["index"];
  const Json& source = document_.at("textures", index);
  const int picture = index_in(source.contains("source") ? source : extension(source, "EXT_texture_webp"), "source");
  const int sampler = index_in(source, "sampler");
  const Json& transform = extension(use, "KHR_texture_transform");
  Texture texture{.image = picture < 0 ? Image() : image(picture),
                  .sampler = sampler < 0 ? Sampler() : sampler_of(document_.at("samplers", sampler)),
                  .uv_set = uv_set_of(use),
                  .offset = vector_of(transform, "offset", Vec2(0)),
                  .rotation = transform.value("rotation", 0.0f),
                  .scale = vector_of(transform, "scale", Vec2(1))};
  if (picture < 0) document_.warn(concat("texture ", index, " has no PNG, JPEG or WebP image"));
  if (!texture.image && kind == Use::color) texture.image = placeholder_image();
  if (texture.uv_set > 1) {
    document_.warn(
        concat("texture ", index, " uses UV set ", texture.uv_set, ", but only two are read; it gets set 0"));
    texture.uv_set = 0;
  }
  return texture;
}

const Image& Materials::image(int index) {
  const auto [entry, fresh] = images_.try_emplace(index);
  Image& image = entry->second;
  if (!fresh) return image;
  const Json& source = document_.at("images", index);
  std::string what = document_.label("image", "images", index);
  // A view out of range means that the model itself is damaged, so that error is not caught.
  std::string_view bytes = source.contains("bufferView") ? document_.view_bytes(source["bufferView"]) : "";
  try {
    std::string file;
    if (source.contains("uri")) {
      const auto& uri = source["uri"].get_ref<const std::string&>();
      what += ": " + describe_uri(uri);
      bytes = file = within([&] { return what; }, [&] { return document_.read_uri(uri); });
    }
    image = decode_image(std::as_bytes(std::span(bytes)), what,
                         {.max_side = document_.options().limits.image_side,
                          .max_bytes = static_cast<std::size_t>(
                              std::min<std::uint64_t>(ImageLimits().max_bytes, document_.memory_left()))});
  } catch (const Error& error) {
    document_.warn(concat(error.what(), " (a placeholder stands in for it)"));
  }
  document_.charge(image.pixels().size_bytes() + image.hdr_pixels().size_bytes());
  return image;
}

}  // namespace tactus::gltf
