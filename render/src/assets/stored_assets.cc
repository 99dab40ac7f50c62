// Images, meshes, materials and the environment by their content. Reading goes through the functions that make them,
// which check them.

#include "render/internal/stored_assets.h"

#include <tactus/render/material.h>

#include <cstring>

#include "core/internal/checks.h"
#include "render/src/assets/mesh_building.h"

namespace tactus {
namespace {

void image_fields(NamedFields& fields, Image& image) {
  PixelSize size = image.size();
  std::vector<std::array<std::uint8_t, 4>> pixels(image.pixels().size());
  if (!pixels.empty()) std::memcpy(pixels.data(), image.pixels().data(), image.pixels().size_bytes());
  std::vector<Vec3> hdr_pixels(image.hdr_pixels().begin(), image.hdr_pixels().end());
  fields("width", size.width);
  fields("height", size.height);
  fields("pixels", pixels);
  fields("hdr_pixels", hdr_pixels);
  if (!fields.restoring()) return;
  std::vector<Rgba8> colors(pixels.size());
  std::ranges::transform(pixels, colors.begin(), [](const auto& pixel) { return std::bit_cast<Rgba8>(pixel); });
  image = hdr_pixels.empty() ? make_image(size, std::move(colors)) : make_hdr_image(size, std::move(hdr_pixels));
}

Mesh checked_primitive(const Primitive& primitive) {
  const auto [kind, size, radius, minor_radius] = primitive;
  switch (kind) {
    case PrimitiveKind::box: return box(size);
    case PrimitiveKind::sphere: return sphere(radius);
    case PrimitiveKind::capsule: return capsule(radius, size.y);
    case PrimitiveKind::cylinder: return cylinder(radius, size.y);
    case PrimitiveKind::cone: return cone(radius, size.y);
    case PrimitiveKind::plane: return plane({size.x, size.z});
    case PrimitiveKind::torus: return torus(radius, minor_radius);
    case PrimitiveKind::tube: return tube(radius, minor_radius, size.y);
    case PrimitiveKind::wedge: return wedge(size);
    case PrimitiveKind::dome: return dome(radius);
    case PrimitiveKind::rounded_box: return rounded_box(size, radius);
    default: fail("there is no mesh of kind ", static_cast<int>(kind));
  }
}

void vertex_fields(NamedFields& fields, MeshData& data) {
  fields.choice("topology", data.topology, Topology::points);
  fields("positions", data.positions);
  fields("normals", data.normals);
  fields("tangents", data.tangents);
  fields("uvs", data.uvs);
  fields("uvs1", data.uvs1);
  fields("colors", data.colors);
  fields("joints", data.joints);
  fields("weights", data.weights);
  fields("indices", data.indices);
  fields.list("morph_targets", data.morph_targets, [&](MorphTarget& target) {
    fields("positions", target.positions);
    fields("normals", target.normals);
    fields("tangents", target.tangents);
  });
}

void mesh_fields(NamedFields& fields, Mesh& mesh) {
  Primitive primitive = mesh.primitive();
  fields("primitive", primitive.kind);
  if (primitive.kind != PrimitiveKind::none) {
    fields.plain("size", primitive.size);
    fields("radius", primitive.radius);
    fields("minor_radius", primitive.minor_radius);
    if (fields.restoring()) mesh = checked_primitive(primitive);
  } else if (fields.restoring()) {
    MeshData data;
    vertex_fields(fields, data);
    // Drawing lays every target out in full.
    fields.will_hold(data.morph_targets.size(), 3 * data.positions.size() * sizeof(Vec3));
    mesh = remade_mesh(std::move(data));
  } else {
    vertex_fields(fields, const_cast<MeshData&>(mesh.data()));  // Only a restore writes.
  }
}

template <class Def>
auto textures_of(Def& def) {
  return std::array{std::pair("color_texture", &def.color_texture),
                    std::pair("metallic_roughness_texture", &def.metallic_roughness_texture),
                    std::pair("normal_texture", &def.normal_texture),
                    std::pair("occlusion_texture", &def.occlusion_texture),
                    std::pair("emissive_texture", &def.emissive_texture),
                    std::pair("transmission_texture", &def.transmission_texture)};
}

void texture_fields(NamedFields& fields, Texture& texture) {
  fields.asset("image", texture.image);
  if (!texture.image) return;
  fields.choice("wrap_u", texture.sampler.wrap_u, Wrap::clamp);
  fields.choice("wrap_v", texture.sampler.wrap_v, Wrap::clamp);
  fields.choice("magnify", texture.sampler.magnify, TextureFilter::nearest);
  fields.choice("minify", texture.sampler.minify, TextureFilter::nearest);
  fields.choice("mipmaps", texture.sampler.mipmaps, Mipmaps::none);
  fields("uv_set", texture.uv_set);
  fields.plain("offset", texture.offset);
  fields("rotation", texture.rotation);
  fields.plain("scale", texture.scale);
}

void material_fields(NamedFields& fields, Material& stored) {
  fields.will_hold(1, sizeof(MaterialDef));
  MaterialDef def = stored.def();
  fields.plain("color", def.color);
  fields("opacity", def.opacity);
  fields("metallic", def.metallic);
  fields("roughness", def.roughness);
  fields.plain("emissive", def.emissive);
  for (const auto& texture : textures_of(def)) {
    fields.group(texture.first, [&] { texture_fields(fields, *texture.second); });
  }
  fields("normal_scale", def.normal_scale);
  fields("occlusion_strength", def.occlusion_strength);
  fields.choice("alpha_mode", def.alpha_mode, AlphaMode::blend);
  fields("alpha_cutoff", def.alpha_cutoff);
  fields("unlit", def.unlit);
  fields("double_sided", def.double_sided);
  fields("wireframe", def.wireframe);
  fields("casts_shadow", def.casts_shadow);
  fields("point_size", def.point_size);
  fields("transmission", def.transmission);
  if (fields.restoring()) stored = material(std::move(def));
}

void add_textures(const Material& stored, KnownAssets& assets) {
  for (const auto& texture : textures_of(stored.def())) add_asset(texture.second->image, assets);
}

void background_fields(NamedFields& fields, Sky& sky) {
  fields.plain("zenith", sky.zenith);
  fields.plain("horizon", sky.horizon);
  fields.plain("ground", sky.ground);
  fields("clouds", sky.clouds);
}
void background_fields(NamedFields& fields, SolidColor& solid) { fields.plain("color", solid.color); }
void background_fields(NamedFields& fields, CubeMap& cube) {
  for (Image& face : cube.faces) fields.asset("face", face);
}
void background_fields(NamedFields& fields, Panorama& panorama) { fields.asset("image", panorama.image); }

}  // namespace

std::vector<AssetKind> render_asset_kinds() {
  return {AssetKind::of("images", image_fields), AssetKind::of("meshes", mesh_fields),
          AssetKind::of("materials", material_fields, add_textures)};
}

void environment_fields(NamedFields& fields, Environment& environment) {
  fields.one_of("background", environment.background, [&](auto& background) { background_fields(fields, background); });
  fields("ambient", environment.ambient);
  fields.group("sun", [&] {
    fields.plain("direction", environment.sun.direction);
    fields.plain("color", environment.sun.color);
    fields("intensity", environment.sun.intensity);
    fields("casts_shadow", environment.sun.casts_shadow);
    fields("shadow_distance", environment.sun.shadow_distance);
  });
  fields.group("fog", [&] {
    fields("density", environment.fog.density);
    fields("color", environment.fog.color);
  });
  fields.group("grid", [&] {
    fields("visible", environment.grid.visible);
    fields("spacing", environment.grid.spacing);
    fields("height", environment.grid.height);
    fields.plain("color", environment.grid.color);
    fields("opacity", environment.grid.opacity);
  });
  fields("exposure", environment.exposure);
  if (fields.restoring()) validate(environment);
}

void add_images(const Environment& environment, KnownAssets& assets) {
  if (const auto* panorama = std::get_if<Panorama>(&environment.background)) add_asset(panorama->image, assets);
  if (const auto* cube = std::get_if<CubeMap>(&environment.background)) {
    for (const Image& face : cube->faces) add_asset(face, assets);
  }
}

}  // namespace tactus
