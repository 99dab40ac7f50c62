#include "render/src/gpu/passes/backdrop.h"

#include <algorithm>
#include <bit>

#include "core/internal/hasher.h"
#include "render/src/gpu/resources/fitting.h"
#include "render/src/gpu/resources/texture_store.h"

namespace tactus::gpu {
namespace {

constexpr PixelFormat half_floats{GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8};
constexpr int filtered_levels = 5;  // One more than `roughest_level` in common.glsl.
constexpr Sky studio{.zenith = Vec3(0.5f), .horizon = Vec3(0.6f), .ground = Vec3(0.15f)};

Hash hash_of_images(const Background& background) {
  if (const auto* panorama = std::get_if<Panorama>(&background)) return panorama->image.hash();
  const auto* cube = std::get_if<CubeMap>(&background);
  if (cube == nullptr) return {};
  Hasher hasher;
  for (const Image& face : cube->faces) hasher.add(face.hash());
  return hasher.finish();
}

}  // namespace

void Backdrop::prepare(FrameState& frame) {
  const Environment& environment = frame.list.environment;
  const Hash images = hash_of_images(environment.background);
  if (images != images_) {
    background_ = {};
    filtered_ = {};
    images_ = {};
    if (images != Hash{}) load_images(environment.background);
    images_ = images;
  }
  if (filtered_) {
    frame.features.set(Feature::image_light);
    device_.bind(Unit::environment_map, GL_TEXTURE_CUBE_MAP, filtered_.id());
    device_.bind(Unit::background_map, GL_TEXTURE_CUBE_MAP, background_.id());
  }

  const auto* own_sky = std::get_if<Sky>(&environment.background);
  const Sky& sky = own_sky != nullptr ? *own_sky : studio;
  const float exposure = environment.exposure;
  FrameUniforms& uniforms = frame.uniforms;
  uniforms.sky_zenith = {sky.zenith * exposure, sky.clouds};
  uniforms.sky_horizon = {sky.horizon * exposure, exposure};
  uniforms.sky_ground = {sky.ground * exposure, environment.ambient};
  // Outdoors, clouds and bounced sunlight take most of the blue out of the shade.
  const auto paler = [](Vec3 color) { return glm::mix(color, Vec3(glm::dot(color, Vec3(0.21f, 0.72f, 0.07f))), 0.6f); };
  uniforms.ambient_above = {paler(glm::mix(sky.zenith, sky.horizon, 0.2f)) * exposure, 0};
  uniforms.ambient_below = {paler(glm::mix(sky.ground, sky.horizon, 0.14f)) * exposure, 0};

  frame.features.set(Feature::fog, environment.fog.density > 0);
  const auto* solid = std::get_if<SolidColor>(&environment.background);
  uniforms.fog = {environment.fog.color.value_or(solid != nullptr ? solid->color : Vec3(-1)), environment.fog.density};
}

Vec3 Backdrop::clear_color(const FrameState& frame) {
  const auto* solid = std::get_if<SolidColor>(&frame.list.environment.background);
  return solid != nullptr ? solid->color : Vec3(0);
}

void Backdrop::draw_background(const FrameState& frame) {
  if (std::holds_alternative<SolidColor>(frame.list.environment.background)) return;
  const Features features = frame.features & Features{Feature::high, Feature::image_light, Feature::fog};
  if (frame.high || background_) {
    programs_.cover_viewport(programs_.use(Shader::sky, features), {Vec4(hdr_ ? 1 : 0)});
    return;
  }
  const GladGLContext& gl = device_.gl;
  device_.set_depth_range(1, 1);
  programs_.use(Shader::dome, features);
  programs_.draw_generated(16 * 24 * 6);
  gl.Enable(GL_BLEND);
  programs_.use(Shader::dome, features | Features{Feature::glare});
  programs_.draw_generated(6);
  device_.set_depth_range(0, 1);
}

void Backdrop::draw_grid(const FrameState& frame) {
  const Grid& grid = frame.list.environment.grid;
  if (!grid.visible || !frame.high) return;
  const ShaderProgram& program = programs_.use(Shader::grid);
  device_.gl.UniformMatrix4fv(program.view_projection, 1, GL_FALSE, &frame.view_projection[0].x);
  programs_.cover_viewport(program, {Vec4(grid.color, grid.opacity), Vec4(grid.spacing, grid.height, 0, 0)});
}

void Backdrop::load_images(const Background& background) {
  const GladGLContext& gl = device_.gl;
  if (const auto* panorama = std::get_if<Panorama>(&background)) {
    const int max_side = std::min(device_.max_cube_side, 2048);
    const Image image = fit_for_texture(panorama->image, std::min(device_.max_texture_side, 4 * max_side));
    hdr_ = image.is_hdr();
    std::vector<Vec4> room;
    const TextureObject flat = make_texture(device_, GpuUse::textures, format_of(device_, image, Encoding::srgb),
                                            image.size(), GL_LINEAR, pixels_of(device_, image, room).data());
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    device_.bind(Unit::source_image, GL_TEXTURE_2D, flat.id());
    const int side =
        std::clamp(static_cast<int>(std::bit_ceil(static_cast<unsigned>(image.size().width / 4))), 32, max_side);
    background_ = make_cube(side, 1, half_floats);
    fill_faces(background_, 0, side, {}, 0);
  } else {
    std::array<Image, 6> faces = std::get<CubeMap>(background).faces;
    for (Image& face : faces) face = fit_for_texture(face, device_.max_cube_side);
    hdr_ = faces[0].is_hdr();
    background_ = make_cube(faces[0].size().width, 1, format_of(device_, faces[0], Encoding::srgb), faces);
  }
  device_.bind(Unit::background_map, GL_TEXTURE_CUBE_MAP, background_.id());
  gl.TexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, 1000);
  gl.GenerateMipmap(GL_TEXTURE_CUBE_MAP);
  background_.set_bytes(background_.bytes() * 4 / 3, GpuUse::textures);

  const int side = device_.software ? 128 : 256;
  filtered_ = make_cube(side, filtered_levels, half_floats);
  for (int level = 0; level < filtered_levels; ++level) {
    fill_faces(filtered_, level, side >> level, {Feature::blur}, static_cast<float>(level) / (filtered_levels - 1));
  }
}

TextureObject Backdrop::make_cube(int side, int levels, PixelFormat format, std::span<const Image> faces) {
  const GladGLContext& gl = device_.gl;
  TextureObject cube(device_);
  std::vector<Vec4> room;
  device_.bind(Unit::upload, GL_TEXTURE_CUBE_MAP, cube.id());
  for (int level = 0; level < levels; ++level, side /= 2) {
    for (GLenum face = 0; face < 6; ++face) {
      gl.TexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, static_cast<GLint>(format.internal), side, side, 0,
                    format.layout, format.type, faces.empty() ? nullptr : pixels_of(device_, faces[face], room).data());
    }
    cube.set_bytes(cube.bytes() + std::int64_t{6} * format.bytes * side * side, GpuUse::textures);
  }
  gl.TexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, levels - 1);
  gl.TexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  gl.TexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl.TexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return cube;
}

void Backdrop::fill_faces(const TextureObject& cube, int level, int side, Features features, float roughness) {
  const GladGLContext& gl = device_.gl;
  const FramebufferObject framebuffer(device_);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
  gl.Viewport(0, 0, side, side);
  const ShaderProgram& program = programs_.use(Shader::cube, features);
  const int samples = level == 0 ? 1 : 16 << level;
  for (GLenum face = 0; face < 6; ++face) {
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, cube.id(),
                            level);
    if (face == 0) require_complete_framebuffer(device_);
    programs_.cover_viewport(program, {Vec4(face, roughness, samples, side)});
  }
}

}  // namespace tactus::gpu
