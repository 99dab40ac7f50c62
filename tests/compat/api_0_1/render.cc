// Written by scripts/api.py from a release's headers. Never edit it.

#include <tactus/render/camera.h>
#include <tactus/render/color.h>
#include <tactus/render/environment.h>
#include <tactus/render/image.h>
#include <tactus/render/light.h>
#include <tactus/render/material.h>
#include <tactus/render/mesh.h>

#include "tests/compat/pins.h"

namespace api_0_1 {

using namespace pins;

void pin_render() {
  static_assert(std::is_enum_v<Projection>);
  static_assert(numbered_from(0, {Projection::perspective, Projection::orthographic}));
  CALL(tactus::look_at(any<Vec3>(), any<Vec3>(), any<const Camera&>()), View);
  CALL(tactus::look_at(any<Vec3>(), any<Vec3>()), View);
  CALL(tactus::validate(any<const Camera&>()), void);
  CALL(tactus::rgb(any<std::uint32_t>()), Vec3);
  CALL(tactus::hsv(any<float>(), any<float>(), any<float>()), Vec3);
  CALL(tactus::make_image(any<PixelSize>(), any<std::vector<Rgba8>>()), Image);
  CALL(tactus::make_hdr_image(any<PixelSize>(), any<std::vector<Vec3>>()), Image);
  CALL(tactus::decode_image(any<std::span<const std::byte>>(), any<std::string_view>(), any<const ImageLimits&>()),
       Image);
  CALL(tactus::decode_image(any<std::span<const std::byte>>()), Image);
  CALL(tactus::load_image(any<const std::filesystem::path&>(), any<const ImageLimits&>()), Image);
  CALL(tactus::load_image(any<const std::filesystem::path&>()), Image);
  CALL(tactus::placeholder_image(), Image);
  CALL(tactus::encode_png(any<const Image&>()), Bytes);
  static_assert(std::is_enum_v<Quality>);
  static_assert(numbered_from(0, {Quality::low, Quality::high}));
  static_assert(std::same_as<Background, std::variant<Sky, SolidColor, CubeMap, Panorama>>);
  CALL(tactus::validate(any<const Environment&>()), void);
  static_assert(std::is_enum_v<LightKind>);
  static_assert(numbered_from(0, {LightKind::directional, LightKind::point, LightKind::spot}));
  CALL(tactus::validate(any<const Light&>()), void);
  static_assert(std::is_enum_v<Wrap>);
  static_assert(numbered_from(0, {Wrap::repeat, Wrap::mirror, Wrap::clamp}));
  static_assert(std::is_enum_v<TextureFilter>);
  static_assert(numbered_from(0, {TextureFilter::linear, TextureFilter::nearest}));
  static_assert(std::is_enum_v<Mipmaps>);
  static_assert(numbered_from(0, {Mipmaps::linear, Mipmaps::nearest, Mipmaps::none}));
  static_assert(std::is_enum_v<AlphaMode>);
  static_assert(numbered_from(0, {AlphaMode::automatic, AlphaMode::opaque, AlphaMode::mask, AlphaMode::blend}));
  CALL(tactus::material(any<MaterialDef>()), Material);
  static_assert(std::is_enum_v<Topology>);
  static_assert(numbered_from(0, {Topology::triangles, Topology::lines, Topology::points}));
  static_assert(std::same_as<VertexJoints, std::array<std::uint16_t, 4>>);
  static_assert(std::is_enum_v<PrimitiveKind>);
  static_assert(
      numbered_from(0, {PrimitiveKind::none, PrimitiveKind::box, PrimitiveKind::sphere, PrimitiveKind::capsule,
                        PrimitiveKind::cylinder, PrimitiveKind::cone, PrimitiveKind::plane, PrimitiveKind::torus,
                        PrimitiveKind::tube, PrimitiveKind::wedge, PrimitiveKind::dome, PrimitiveKind::rounded_box}));
  CALL(tactus::make_mesh(any<MeshData>()), Mesh);
  CALL(tactus::box(any<Vec3>()), Mesh);
  CALL(tactus::sphere(any<float>()), Mesh);
  CALL(tactus::capsule(any<float>(), any<float>()), Mesh);
  CALL(tactus::cylinder(any<float>(), any<float>()), Mesh);
  CALL(tactus::cone(any<float>(), any<float>()), Mesh);
  CALL(tactus::plane(any<Vec2>()), Mesh);
  CALL(tactus::torus(any<float>(), any<float>()), Mesh);
  CALL(tactus::tube(any<float>(), any<float>(), any<float>()), Mesh);
  CALL(tactus::wedge(any<Vec3>()), Mesh);
  CALL(tactus::dome(any<float>()), Mesh);
  CALL(tactus::rounded_box(any<Vec3>(), any<float>()), Mesh);
}

void pin(Camera*) {
  using Self = Camera;
  static_assert(Layout<Self>::begins<FIELD(projection, Projection), FIELD(fov, float), FIELD(height, float),
                                     FIELD(near_plane, float), FIELD(far_plane, float)>);
  CALL(any<Camera&>().state(any<State&>()), void);
  CALL((any<const Camera&>() == any<const Camera&>()), bool);
}

void pin(View*) {
  using Self = View;
  static_assert(Layout<Self>::begins<FIELD(pose, Pose), FIELD(camera, Camera)>);
  CALL(any<const View&>().ray(any<Vec2>(), any<Vec2>()), Ray);
  CALL(any<const View&>().project(any<Vec3>(), any<Vec2>()), std::optional<Vec2>);
  CALL((any<const View&>() == any<const View&>()), bool);
}

void pin(PixelSize*) {
  using Self = PixelSize;
  static_assert(Layout<Self>::begins<FIELD(width, int), FIELD(height, int)>);
  CALL(any<const PixelSize&>().empty(), bool);
  CALL((any<const PixelSize&>() == any<const PixelSize&>()), bool);
}

void pin(Rgba8*) {
  using Self = Rgba8;
  static_assert(Layout<Self>::begins<FIELD(r, std::uint8_t), FIELD(g, std::uint8_t), FIELD(b, std::uint8_t),
                                     FIELD(a, std::uint8_t)>);
  CALL((any<const Rgba8&>() == any<const Rgba8&>()), bool);
}

void pin(Image*) {
  CALL((Image()), Image);
  CALL(static_cast<bool>(any<const Image&>()), bool);
  CALL(any<const Image&>().hash(), Hash);
  CALL(any<const Image&>().size(), PixelSize);
  CALL(any<const Image&>().is_hdr(), bool);
  CALL(any<const Image&>().pixels(), std::span<const Rgba8>);
  CALL(any<const Image&>().hdr_pixels(), std::span<const Vec3>);
  CALL(any<const Image&>().at(any<int>(), any<int>()), Rgba8);
  CALL((any<const Image&>() == any<const Image&>()), bool);
}

void pin(ImageLimits*) {
  using Self = ImageLimits;
  static_assert(
      Layout<Self>::begins<FIELD(max_side, int), FIELD(max_file_bytes, std::size_t), FIELD(max_bytes, std::size_t)>);
}

void pin(Sky*) {
  using Self = Sky;
  static_assert(
      Layout<Self>::begins<FIELD(zenith, Vec3), FIELD(horizon, Vec3), FIELD(ground, Vec3), FIELD(clouds, float)>);
}

void pin(SolidColor*) {
  using Self = SolidColor;
  static_assert(Layout<Self>::begins<FIELD(color, Vec3)>);
}

void pin(CubeMap*) {
  using Self = CubeMap;
  static_assert(Layout<Self>::begins<FIELD(faces, std::array<Image, 6>)>);
}

void pin(Panorama*) {
  using Self = Panorama;
  static_assert(Layout<Self>::begins<FIELD(image, Image)>);
}

void pin(Sun*) {
  using Self = Sun;
  static_assert(Layout<Self>::begins<FIELD(direction, Vec3), FIELD(color, Vec3), FIELD(intensity, float),
                                     FIELD(casts_shadow, bool), FIELD(shadow_distance, float)>);
}

void pin(Fog*) {
  using Self = Fog;
  static_assert(Layout<Self>::begins<FIELD(density, float), FIELD(color, std::optional<Vec3>)>);
}

void pin(Grid*) {
  using Self = Grid;
  static_assert(Layout<Self>::begins<FIELD(visible, bool), FIELD(spacing, float), FIELD(height, float),
                                     FIELD(color, Vec3), FIELD(opacity, float)>);
}

void pin(Environment*) {
  using Self = Environment;
  static_assert(Layout<Self>::begins<FIELD(background, Background), FIELD(ambient, float), FIELD(sun, Sun),
                                     FIELD(fog, Fog), FIELD(grid, Grid), FIELD(exposure, float)>);
}

void pin(Light*) {
  using Self = Light;
  static_assert(
      Layout<Self>::begins<FIELD(kind, LightKind), FIELD(color, Vec3), FIELD(intensity, float), FIELD(range, float),
                           FIELD(inner_angle, float), FIELD(outer_angle, float), FIELD(casts_shadow, bool)>);
  CALL(any<Light&>().state(any<State&>()), void);
  CALL((any<const Light&>() == any<const Light&>()), bool);
}

void pin(Sampler*) {
  using Self = Sampler;
  static_assert(Layout<Self>::begins<FIELD(wrap_u, Wrap), FIELD(wrap_v, Wrap), FIELD(magnify, TextureFilter),
                                     FIELD(minify, TextureFilter), FIELD(mipmaps, Mipmaps)>);
}

void pin(Texture*) {
  using Self = Texture;
  static_assert(Layout<Self>::begins<FIELD(image, Image), FIELD(sampler, Sampler), FIELD(uv_set, int),
                                     FIELD(offset, Vec2), FIELD(rotation, float), FIELD(scale, Vec2)>);
}

void pin(MaterialDef*) {
  using Self = MaterialDef;
  static_assert(
      Layout<Self>::begins<FIELD(color, Vec3), FIELD(opacity, float), FIELD(metallic, float), FIELD(roughness, float),
                           FIELD(emissive, Vec3), FIELD(color_texture, Texture),
                           FIELD(metallic_roughness_texture, Texture), FIELD(normal_texture, Texture),
                           FIELD(occlusion_texture, Texture), FIELD(emissive_texture, Texture),
                           FIELD(normal_scale, float), FIELD(occlusion_strength, float), FIELD(alpha_mode, AlphaMode),
                           FIELD(alpha_cutoff, float), FIELD(unlit, bool), FIELD(double_sided, bool),
                           FIELD(wireframe, bool), FIELD(casts_shadow, bool), FIELD(point_size, float)>);
}

void pin(Material*) {
  CALL((Material()), Material);
  CALL(any<const Material&>().hash(), Hash);
  CALL(any<const Material&>().def(), const MaterialDef&);
  CALL((any<const Material&>() == any<const Material&>()), bool);
  CALL(tactus::material(any<MaterialDef>()), Material);
}

void pin(MorphTarget*) {
  using Self = MorphTarget;
  static_assert(Layout<Self>::begins<FIELD(positions, std::vector<Vec3>), FIELD(normals, std::vector<Vec3>),
                                     FIELD(tangents, std::vector<Vec3>)>);
}

void pin(MeshData*) {
  using Self = MeshData;
  static_assert(Layout<Self>::begins<FIELD(positions, std::vector<Vec3>), FIELD(normals, std::vector<Vec3>),
                                     FIELD(tangents, std::vector<Vec4>), FIELD(uvs, std::vector<Vec2>),
                                     FIELD(uvs1, std::vector<Vec2>), FIELD(colors, std::vector<Vec4>),
                                     FIELD(joints, std::vector<VertexJoints>), FIELD(weights, std::vector<Vec4>),
                                     FIELD(morph_targets, std::vector<MorphTarget>),
                                     FIELD(indices, std::vector<std::uint32_t>), FIELD(topology, Topology)>);
}

void pin(Primitive*) {
  using Self = Primitive;
  static_assert(Layout<Self>::begins<FIELD(kind, PrimitiveKind), FIELD(size, Vec3), FIELD(radius, float),
                                     FIELD(minor_radius, float)>);
}

void pin(MeshHit*) {
  using Self = MeshHit;
  static_assert(Layout<Self>::begins<FIELD(distance, float), FIELD(normal, Vec3), FIELD(triangle, std::uint32_t)>);
}

void pin(Mesh*) {
  CALL((Mesh()), Mesh);
  CALL(static_cast<bool>(any<const Mesh&>()), bool);
  CALL(any<const Mesh&>().hash(), Hash);
  CALL(any<const Mesh&>().bounds(), Bounds);
  CALL(any<const Mesh&>().primitive(), Primitive);
  CALL(any<const Mesh&>().triangle_count(), std::size_t);
  CALL(any<const Mesh&>().data(), const MeshData&);
  CALL(any<const Mesh&>().raycast(any<const Ray&>()), std::optional<MeshHit>);
  CALL((any<const Mesh&>() == any<const Mesh&>()), bool);
}

}  // namespace api_0_1
