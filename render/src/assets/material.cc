#include <tactus/render/material.h>

#include "core/internal/checks.h"
#include "core/internal/hasher.h"

namespace tactus {
namespace {

void check_texture(std::string_view field, const Texture& texture) {
  if (texture.uv_set != 0 && texture.uv_set != 1) fail(field, ".uv_set must be 0 or 1, not ", texture.uv_set);
  if (!is_finite(Vec3(texture.offset, texture.rotation)) || !is_finite(Vec3(texture.scale, 0))) {
    fail(field, ": offset, rotation and scale must be finite");
  }
}

void check_material(const MaterialDef& def) {
  require_not_negative("material: color", def.color);
  require_between("material: opacity", def.opacity, 0, 1);
  require_between("material: metallic", def.metallic, 0, 1);
  require_between("material: roughness", def.roughness, 0, 1);
  require_not_negative("material: emissive", def.emissive);
  require_finite("material: normal_scale", def.normal_scale);
  require_between("material: occlusion_strength", def.occlusion_strength, 0, 1);
  require_not_negative("material: alpha_cutoff", def.alpha_cutoff);
  require_positive("material: point_size", def.point_size);
  check_texture("material: color_texture", def.color_texture);
  check_texture("material: metallic_roughness_texture", def.metallic_roughness_texture);
  check_texture("material: normal_texture", def.normal_texture);
  check_texture("material: occlusion_texture", def.occlusion_texture);
  check_texture("material: emissive_texture", def.emissive_texture);
  require_between("material: transmission", def.transmission, 0, 1);
  check_texture("material: transmission_texture", def.transmission_texture);
}

Hash hash_of(const MaterialDef& def) {
  Hasher hasher;
  const auto add = [&](const auto&... values) { (hasher.add(values), ...); };
  add(def.color, def.opacity, def.metallic, def.roughness, def.emissive, def.normal_scale, def.occlusion_strength,
      def.alpha_mode, def.alpha_cutoff, def.unlit, def.double_sided, def.wireframe, def.casts_shadow, def.point_size);
  for (const Texture* texture : {&def.color_texture, &def.metallic_roughness_texture, &def.normal_texture,
                                 &def.occlusion_texture, &def.emissive_texture}) {
    add(texture->image.hash());
    if (texture->image) add(texture->sampler, texture->uv_set, texture->offset, texture->rotation, texture->scale);
  }
  // Only if they are used, so that stored materials that have neither keep their hashes.
  if (const Texture& texture = def.transmission_texture; def.transmission > 0 || texture.image) {
    add(def.transmission, texture.image.hash(), texture.sampler, texture.uv_set, texture.offset, texture.rotation,
        texture.scale);
  }
  return hasher.finish();
}

}  // namespace

const MaterialDef& Material::def() const {
  static const MaterialDef neutral;
  return content_ ? content_->def : neutral;
}

Material material(MaterialDef def) {
  check_material(def);
  Material made;
  static const Hash neutral = hash_of(Material().def());
  const Hash hash = hash_of(def);
  if (hash != neutral) made.content_ = std::make_shared<Material::Content>(Material::Content{hash, std::move(def)});
  return made;
}

}  // namespace tactus
