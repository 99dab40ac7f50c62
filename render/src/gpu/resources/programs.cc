#include "render/src/gpu/resources/programs.h"

#include <tactus/core/error.h>
#include <tactus_glsl.h>

#include <array>

namespace tactus::gpu {
namespace {

constexpr std::string_view desktop_prelude = "#version 330 core\n";
constexpr std::string_view es_prelude =
    "#version 300 es\n"
    "precision highp float;\n"
    "precision highp int;\n"
    "precision highp sampler2D;\n"
    "precision highp sampler2DShadow;\n"
    "precision highp samplerCube;\n";

constexpr std::array feature_names{"COLOR_TEXTURE",
                                   "METALLIC_ROUGHNESS_TEXTURE",
                                   "NORMAL_TEXTURE",
                                   "OCCLUSION_TEXTURE",
                                   "EMISSIVE_TEXTURE",
                                   "TRANSMISSION_TEXTURE",
                                   "VERTEX_COLORS",
                                   "SKINNED",
                                   "MORPHED",
                                   "POINTS",
                                   "MASKED",
                                   "BLENDED",
                                   "DOUBLE_SIDED",
                                   "LIT",
                                   "MATTE",
                                   "DEPTH_ONLY",
                                   "HIGH",
                                   "SUN_SHADOW",
                                   "SPOT_SHADOWS",
                                   "LIGHTS",
                                   "IMAGE_LIGHT",
                                   "SCREEN_OCCLUSION",
                                   "FOG",
                                   "GLARE",
                                   "BLUR",
                                   "DEPTH_CLAMP",
                                   "GLASS",
                                   "FILTERING",
                                   "TO_TEXTURE"};
static_assert(feature_names.size() == static_cast<std::size_t>(Feature::to_texture) + 1);

constexpr std::array sampler_names{"color_texture",    "metallic_roughness_texture",
                                   "normal_texture",   "occlusion_texture",
                                   "emissive_texture", "transmission_texture",
                                   "sun_shadow_map",   "spot_shadow_map",
                                   "environment_map",  "background_map",
                                   "occlusion_map",    "deformations",
                                   "morph_targets",    "source_depth",
                                   "source_image"};
static_assert(sampler_names.size() == static_cast<std::size_t>(Unit::upload));

constexpr std::array block_names{"Frame", "Lights", "LightMasks"};

struct Sources {
  std::string vertex;
  std::string fragment;
};

Sources sources_of(Shader shader) {
  switch (shader) {
    case Shader::mesh:
      return {concat("#define VARYING out\n", glsl::mesh_interface, glsl::mesh_vertex),
              concat("#define VARYING in\n", glsl::mesh_interface, glsl::lighting, glsl::mesh_fragment)};
    case Shader::sky: return {glsl::screen_vertex, concat(glsl::sky, glsl::sky_fragment)};
    case Shader::dome: return {concat(glsl::sky, glsl::dome_vertex), concat(glsl::sky, glsl::dome_fragment)};
    case Shader::grid: return {glsl::screen_vertex, glsl::grid_fragment};
    case Shader::line: return {glsl::line_vertex, glsl::line_fragment};
    case Shader::occlusion: return {glsl::screen_vertex, glsl::occlusion_fragment};
    case Shader::cube: return {glsl::screen_vertex, glsl::cube_fragment};
    case Shader::copy: return {glsl::screen_vertex, glsl::copy_fragment};
    case Shader::particle: return {glsl::particle_vertex, glsl::particle_fragment};
    case Shader::text: return {glsl::text_vertex, glsl::text_fragment};
  }
  return {};
}

/// Attaches a compiled stage to `program`, and returns what the compiler said.
std::string attach_stage(const GladGLContext& gl, GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = gl.CreateShader(stage);
  const char* text = source.c_str();
  gl.ShaderSource(shader, 1, &text, nullptr);
  gl.CompileShader(shader);
  std::array<char, 2048> said{};
  gl.GetShaderInfoLog(shader, said.size(), nullptr, said.data());
  gl.AttachShader(program, shader);
  gl.DeleteShader(shader);
  return said.data();
}

}  // namespace

Programs::~Programs() {
  device_.gl.UseProgram(0);
  for (const auto& [key, program] : linked_) device_.gl.DeleteProgram(program.id);
}

const ShaderProgram& Programs::use(Shader shader, Features features) {
  const std::uint64_t key = static_cast<std::uint64_t>(shader) << 32U | features.bits;
  auto found = linked_.find(key);
  if (found == linked_.end()) found = linked_.emplace(key, link(shader, features)).first;
  device_.gl.UseProgram(found->second.id);
  return found->second;
}

void Programs::cover_viewport(const ShaderProgram& program, std::initializer_list<Vec4> parameters) const {
  const GladGLContext& gl = device_.gl;
  if (!std::empty(parameters)) {
    gl.Uniform4fv(program.parameters, static_cast<GLsizei>(parameters.size()), &parameters.begin()->x);
  }
  draw_generated(3);
}

void Programs::draw_generated(GLsizei vertex_count) const {
  const GladGLContext& gl = device_.gl;
  gl.Disable(GL_CULL_FACE);
  gl.BindVertexArray(no_vertices_.id());
  gl.DrawArrays(GL_TRIANGLES, 0, vertex_count);
}

ShaderProgram Programs::link(Shader shader, Features features) const {
  const GladGLContext& gl = device_.gl;
  std::string prelude(device_.es ? es_prelude : desktop_prelude);
  for (std::size_t i = 0; i < feature_names.size(); ++i) {
    if (features.has(static_cast<Feature>(i))) prelude += concat("#define ", feature_names[i], "\n");
  }
  prelude += glsl::common;

  const Sources sources = sources_of(shader);
  const GLuint id = gl.CreateProgram();
  std::string complaints = attach_stage(gl, id, GL_VERTEX_SHADER, prelude + sources.vertex);
  complaints += attach_stage(gl, id, GL_FRAGMENT_SHADER, prelude + sources.fragment);
  gl.LinkProgram(id);
  GLint linked = GL_FALSE;
  gl.GetProgramiv(id, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    std::array<char, 2048> said{};
    gl.GetProgramInfoLog(id, said.size(), nullptr, said.data());
    gl.DeleteProgram(id);
    fail(device_.name, " cannot compile one of Tactus's shaders; please report this:\n", complaints, said.data());
  }

  gl.UseProgram(id);
  for (GLuint unit = 0; unit < sampler_names.size(); ++unit) {
    gl.Uniform1i(gl.GetUniformLocation(id, sampler_names[unit]), static_cast<GLint>(unit));
  }
  for (GLuint block = 0; block < block_names.size(); ++block) {
    const GLuint index = gl.GetUniformBlockIndex(id, block_names[block]);
    if (index != GL_INVALID_INDEX) gl.UniformBlockBinding(id, index, block);
  }
  return {.id = id,
          .view_projection = gl.GetUniformLocation(id, "view_projection"),
          .material = gl.GetUniformLocation(id, "material"),
          .deform = gl.GetUniformLocation(id, "deform"),
          .parameters = gl.GetUniformLocation(id, "parameters")};
}

}  // namespace tactus::gpu
