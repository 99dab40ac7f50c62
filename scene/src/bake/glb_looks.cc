#include "scene/src/bake/glb_looks.h"

namespace tactus::bake {
namespace {

using Use = GlbFile::Use;

template <class Map, class Make>
const typename Map::mapped_type& made_once(Map& known, const typename Map::key_type& key, const Make& make) {
  const auto found = known.find(key);
  return found != known.end() ? found->second : known.emplace(key, make()).first->second;
}

template <class T, class Change>
std::vector<T> changed(std::vector<T> values, const Change& change) {
  std::ranges::transform(values, values.begin(), change);
  return values;
}

Vec3 unit_or_up(Vec3 vector) {
  const double length = glm::length(glm::dvec3(vector));
  return length > 0 ? Vec3(glm::dvec3(vector) / length) : Vec3(0, 1, 0);
}

int uv_sets_of(const MaterialDef& def) {
  int sets = 0;
  for (const Texture* texture : {&def.color_texture, &def.metallic_roughness_texture, &def.normal_texture,
                                 &def.occlusion_texture, &def.emissive_texture, &def.transmission_texture}) {
    if (texture->image) sets = std::max(sets, texture->uv_set + 1);
  }
  return sets;
}

// Magnification, minification, and wrapping across and down, as OpenGL's numbers.
std::array<int, 4> sampler_numbers(const Sampler& sampler) {
  constexpr std::array wraps{10497, 33648, 33071};
  constexpr int nearest = 9728, nearest_mipmap_nearest = 9984;
  const auto linear = [](TextureFilter filter) { return filter == TextureFilter::linear ? 1 : 0; };
  const int minify = sampler.mipmaps == Mipmaps::none
                         ? nearest
                         : nearest_mipmap_nearest + (sampler.mipmaps == Mipmaps::linear ? 2 : 0);
  return {nearest + linear(sampler.magnify), minify + linear(sampler.minify),
          wraps.at(static_cast<std::size_t>(sampler.wrap_u)), wraps.at(static_cast<std::size_t>(sampler.wrap_v))};
}

}  // namespace

Entry GlbLooks::mesh(const Look& look, std::size_t joints) {
  const Entry surface = material(look.material, look.tint);
  return made_once(meshes_, {look.mesh.hash(), joints, surface}, [&] {
    const int uv_sets = uv_sets_of(look.material.def());
    Json drawn = made_once(primitives_, {look.mesh.hash(), joints, uv_sets},
                           [&] { return primitive(look.mesh.data(), joints, uv_sets); });
    drawn["material"] = surface;
    return file_.add("meshes", {{"primitives", Json::array({drawn})}});
  });
}

Json GlbLooks::primitive(const MeshData& data, std::size_t joints, int uv_sets) {
  Json attributes{{"POSITION", file_.add_elements(data.positions, Use::positions)}};
  const auto add = [&](Json& to, const char* name, const auto& values) {
    if (!values.empty()) to[name] = file_.add_elements(values, Use::vertices);
  };
  const bool has_tangents = !data.normals.empty() && !data.tangents.empty();
  add(attributes, "NORMAL", changed(data.normals, unit_or_up));
  if (has_tangents) {
    add(attributes, "TANGENT", changed(data.tangents, [](Vec4 t) { return Vec4(unit_or_up(t), t.w < 0 ? -1 : 1); }));
  }
  // A set that a texture names must be there, and so must the one before it.
  const std::vector<Vec2> zeros(data.positions.size(), Vec2(0));
  add(attributes, "TEXCOORD_0", data.uvs.empty() && (uv_sets > 0 || !data.uvs1.empty()) ? zeros : data.uvs);
  add(attributes, "TEXCOORD_1", data.uvs1.empty() && uv_sets > 1 ? zeros : data.uvs1);
  add(attributes, "COLOR_0", changed(data.colors, [](Vec4 color) { return glm::clamp(color, 0.0f, 1.0f); }));
  if (joints > 0) add_skinning(data, joints, attributes);

  const int mode = data.topology == Topology::triangles ? 4 : (data.topology == Topology::lines ? 1 : 0);
  Json drawn{{"attributes", attributes}, {"indices", file_.add_indices(data.indices)}, {"mode", mode}};
  for (const MorphTarget& target : data.morph_targets) {
    const std::vector<Vec3> still(target.positions.empty() ? data.positions.size() : 0, Vec3(0));
    Json offsets{{"POSITION", file_.add_elements(target.positions.empty() ? still : target.positions, Use::positions)}};
    if (!data.normals.empty()) add(offsets, "NORMAL", target.normals);
    if (has_tangents) add(offsets, "TANGENT", target.tangents);
    drawn["targets"].push_back(offsets);
  }
  return drawn;
}

// A vertex may name each joint once, and only those that there are, and its weights must add up to 1.
void GlbLooks::add_skinning(const MeshData& data, std::size_t joints, Json& attributes) {
  std::vector<VertexJoints> indices(data.joints.size());
  std::vector<Vec4> weights(data.joints.size(), Vec4(0));
  for (std::size_t vertex = 0; vertex < indices.size(); ++vertex) {
    int used = 0;
    for (int from = 0; from < 4; ++from) {
      const std::uint16_t joint = data.joints[vertex][from];
      if (joint >= joints || !(data.weights[vertex][from] > 0)) continue;
      const auto place =
          std::find(indices[vertex].begin(), indices[vertex].begin() + used, joint) - indices[vertex].begin();
      used += place == used ? 1 : 0;
      indices[vertex][place] = joint;
      weights[vertex][static_cast<int>(place)] += data.weights[vertex][from];
    }
    const Vec4 own = weights[vertex];
    weights[vertex] = used > 0 ? own / (own.x + own.y + own.z + own.w) : Vec4(1, 0, 0, 0);
  }
  attributes["JOINTS_0"] = file_.add_joints(indices);
  attributes["WEIGHTS_0"] = file_.add_elements(weights, Use::vertices);
}

Entry GlbLooks::material(const Material& material, Vec4 tint) {
  return made_once(materials_, {material.hash(), {tint.r, tint.g, tint.b, tint.a}}, [&] {
    const MaterialDef& def = material.def();
    const Vec4 color = glm::clamp(Vec4(def.color, def.opacity) * tint, 0.0f, 1.0f);
    Json surface{{"doubleSided", def.double_sided}};
    Json& pbr = surface["pbrMetallicRoughness"];
    pbr = {{"baseColorFactor", array_of(color)}, {"metallicFactor", def.metallic}, {"roughnessFactor", def.roughness}};
    if (def.color_texture.image) pbr["baseColorTexture"] = texture(def.color_texture);
    if (def.metallic_roughness_texture.image) pbr["metallicRoughnessTexture"] = texture(def.metallic_roughness_texture);
    if (def.normal_texture.image) (surface["normalTexture"] = texture(def.normal_texture))["scale"] = def.normal_scale;
    if (def.occlusion_texture.image) {
      (surface["occlusionTexture"] = texture(def.occlusion_texture))["strength"] = def.occlusion_strength;
    }
    if (def.emissive_texture.image) surface["emissiveTexture"] = texture(def.emissive_texture);
    const auto extend = [&](const char* name, Json values) {
      file_.use_extension(name);
      surface["extensions"][name] = std::move(values);
    };
    const float strength = std::max({def.emissive.r, def.emissive.g, def.emissive.b, 1.0f});
    surface["emissiveFactor"] = array_of(def.emissive / strength);
    if (def.unlit) extend("KHR_materials_unlit", Json::object());
    if (strength > 1 && !def.unlit) extend("KHR_materials_emissive_strength", {{"emissiveStrength", strength}});
    if (def.transmission > 0 && !def.unlit) {
      Json glass{{"transmissionFactor", def.transmission}};
      if (def.transmission_texture.image) glass["transmissionTexture"] = texture(def.transmission_texture);
      extend("KHR_materials_transmission", std::move(glass));
    }
    if (def.alpha_mode == AlphaMode::mask) surface.update({{"alphaMode", "MASK"}, {"alphaCutoff", def.alpha_cutoff}});
    if (def.alpha_mode == AlphaMode::blend || (def.alpha_mode == AlphaMode::automatic && def.opacity < 1)) {
      surface["alphaMode"] = "BLEND";
    }
    return file_.add("materials", std::move(surface));
  });
}

Json GlbLooks::texture(const Texture& texture) {
  const std::array<int, 4> numbers = sampler_numbers(texture.sampler);
  const Entry index = made_once(textures_, {texture.image.hash(), numbers}, [&] {
    const Entry image = made_once(images_, texture.image.hash(), [&] {
      return file_.add("images",
                       {{"mimeType", "image/png"}, {"bufferView", file_.add_view(encode_png(texture.image))}});
    });
    const Entry sampler =
        file_.add("samplers",
                  {{"magFilter", numbers[0]}, {"minFilter", numbers[1]}, {"wrapS", numbers[2]}, {"wrapT", numbers[3]}});
    return file_.add("textures", {{"source", image}, {"sampler", sampler}});
  });
  Json use{{"index", index}, {"texCoord", texture.uv_set}};
  if (texture.offset != Vec2(0) || texture.rotation != 0 || texture.scale != Vec2(1)) {
    file_.use_extension("KHR_texture_transform");
    use["extensions"]["KHR_texture_transform"] = {
        {"offset", array_of(texture.offset)}, {"rotation", texture.rotation}, {"scale", array_of(texture.scale)}};
  }
  return use;
}

Entry add_light(GlbFile& file, const Light& light) {
  constexpr std::array kinds{"directional", "point", "spot"};
  const float brightest = std::max({light.color.r, light.color.g, light.color.b, 1.0f});
  Json entry{{"type", kinds.at(static_cast<std::size_t>(light.kind))},
             {"color", array_of(light.color / brightest)},
             {"intensity", double{light.intensity} * brightest}};
  if (light.range > 0 && light.kind != LightKind::directional) entry["range"] = light.range;
  if (light.kind == LightKind::spot) {
    // As a float, a right angle is a little over the most that glTF allows.
    const float outer = std::min(light.outer_angle, 1.5707f);
    entry["spot"] = {{"innerConeAngle", std::min(light.inner_angle, 0.999f * outer)}, {"outerConeAngle", outer}};
  }
  file.use_extension("KHR_lights_punctual");
  Json& lights = file.json()["extensions"]["KHR_lights_punctual"]["lights"];
  lights.push_back(std::move(entry));
  return lights.size() - 1;
}

Entry add_camera(GlbFile& file, const Camera& camera) {
  // glTF has no planes that suit themselves to the scene.
  const float near_plane =
      camera.near_plane > 0 ? camera.near_plane : std::min(0.05f, camera.far_plane > 0 ? camera.far_plane / 2 : 1);
  Json lens{{"znear", near_plane}};
  if (camera.far_plane > 0) lens["zfar"] = camera.far_plane;
  if (camera.projection == Projection::perspective) {
    lens["yfov"] = camera.fov;
    return file.add("cameras", {{"type", "perspective"}, {"perspective", lens}});
  }
  lens.update({{"xmag", camera.height / 2}, {"ymag", camera.height / 2}});
  if (camera.far_plane == 0) lens["zfar"] = 2.0 * near_plane + 10'000;
  return file.add("cameras", {{"type", "orthographic"}, {"orthographic", lens}});
}

}  // namespace tactus::bake
