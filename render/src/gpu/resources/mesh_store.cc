#include "render/src/gpu/resources/mesh_store.h"

#include <tactus/core/error.h>

#include <algorithm>

namespace tactus::gpu {
namespace {

struct Attribute {
  template <class T>
  Attribute(const std::vector<T>& values, GLint part_count, GLenum part_type = GL_FLOAT)
      : bytes(std::as_bytes(std::span(values))), parts(part_count), type(part_type) {}

  std::span<const std::byte> bytes;
  GLint parts;
  GLenum type;
};

void upload_morph_targets(Device& device, const MeshData& data, MeshBuffers& buffers) {
  std::size_t stride = 1;
  for (const MorphTarget& target : data.morph_targets) {
    stride = std::max<std::size_t>({stride, target.normals.empty() ? 1U : 2U, target.tangents.empty() ? 1U : 3U});
  }
  const std::size_t vertices = data.positions.size();
  const std::size_t count = data.morph_targets.size() * vertices * stride;
  const auto side = static_cast<std::size_t>(std::min(device.max_texture_side, 16384));
  const std::size_t width = std::min(count, side);
  const std::size_t height = (count + width - 1) / width;
  if (height > side) {
    fail("a mesh has ", data.morph_targets.size(), " morph targets of ", grouped(vertices), " vertices, more than ",
         device.name, " can hold; split it");
  }
  std::vector<Vec3> texels(width * height, Vec3(0));
  for (std::size_t t = 0; t < data.morph_targets.size(); ++t) {
    const MorphTarget& target = data.morph_targets[t];
    std::size_t first = t * vertices * stride;
    for (const std::vector<Vec3>* offsets : {&target.positions, &target.normals, &target.tangents}) {
      for (std::size_t v = 0; v < offsets->size(); ++v) texels[first + v * stride] = (*offsets)[v];
      ++first;
    }
  }
  buffers.morph_targets = make_texture(device, GpuUse::meshes, {GL_RGB32F, GL_RGB, GL_FLOAT, 12},
                                       {static_cast<int>(width), static_cast<int>(height)}, GL_NEAREST, texels.data());
  buffers.morph_target_count = static_cast<int>(data.morph_targets.size());
  buffers.morph_stride = static_cast<int>(stride);
}

MeshData edges_of(MeshData data) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (std::size_t i = 0; i < data.indices.size(); ++i) {
    edges.emplace_back(std::minmax(data.indices[i], data.indices[i % 3 == 2 ? i - 2 : i + 1]));
  }
  std::sort(edges.begin(), edges.end());
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  data.indices.clear();
  for (const auto& [from, to] : edges) data.indices.insert(data.indices.end(), {from, to});
  data.topology = Topology::lines;
  return data;
}

}  // namespace

void upload(Device& device, const MeshData& data, GLenum usage, MeshBuffers& buffers) {
  const GladGLContext& gl = device.gl;
  // In the order of their locations in mesh_vertex.glsl.
  const std::array<Attribute, first_instance_location> attributes{{{data.positions, 3},
                                                                   {data.normals, 3},
                                                                   {data.tangents, 4},
                                                                   {data.uvs, 2},
                                                                   {data.uvs1, 2},
                                                                   {data.colors, 4},
                                                                   {data.joints, 4, GL_UNSIGNED_SHORT},
                                                                   {data.weights, 4}}};
  std::size_t total = 0;
  for (const Attribute& attribute : attributes) total += attribute.bytes.size();

  if (!buffers.vertex_array) buffers.vertex_array = VertexArrayObject(device);
  gl.BindVertexArray(buffers.vertex_array.id());
  reserve(device, GpuUse::meshes, buffers.vertices, GL_ARRAY_BUFFER, total, usage);
  std::size_t offset = 0;
  for (GLuint location = 0; location < attributes.size(); ++location) {
    const Attribute& attribute = attributes[location];
    if (attribute.bytes.empty()) continue;
    gl.BufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(attribute.bytes.size()),
                     attribute.bytes.data());
    gl.EnableVertexAttribArray(location);
    if (attribute.type == GL_FLOAT) {
      gl.VertexAttribPointer(location, attribute.parts, GL_FLOAT, GL_FALSE, 0, buffer_offset(offset));
    } else {
      gl.VertexAttribIPointer(location, attribute.parts, attribute.type, 0, buffer_offset(offset));
    }
    offset += attribute.bytes.size();
  }
  for (GLuint location = first_instance_location; location < first_instance_location + 4; ++location) {
    gl.EnableVertexAttribArray(location);
    gl.VertexAttribDivisor(location, 1);
  }

  const std::size_t index_bytes = data.indices.size() * sizeof(std::uint32_t);
  reserve(device, GpuUse::meshes, buffers.indices, GL_ELEMENT_ARRAY_BUFFER, index_bytes, usage);
  gl.BufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(index_bytes), data.indices.data());

  constexpr std::array<GLenum, 3> modes{GL_TRIANGLES, GL_LINES, GL_POINTS};
  buffers.mode = modes[static_cast<std::size_t>(data.topology)];
  buffers.index_count = static_cast<GLsizei>(data.indices.size());
  buffers.vertex_count = static_cast<int>(data.positions.size());
  buffers.has_normals = !data.normals.empty();
  buffers.has_tangents = !data.tangents.empty();
  buffers.has_colors = !data.colors.empty();
  buffers.has_joints = !data.joints.empty();
  if (!data.morph_targets.empty()) upload_morph_targets(device, data, buffers);
}

const MeshBuffers& MeshStore::find(const Mesh& mesh, Detail detail, bool wireframe) {
  const bool coarse = detail == Detail::coarse;
  return copies_.find(mesh, (coarse ? 1U : 0U) | (wireframe ? 2U : 0U), [&] {
    const MeshData simpler = coarse ? primitive_data(mesh.primitive(), detail) : MeshData{};
    const MeshData& data = coarse ? simpler : mesh.data();
    MeshBuffers buffers;
    if (wireframe && data.topology == Topology::triangles) {
      upload(device_, edges_of(data), GL_STATIC_DRAW, buffers);
    } else {
      upload(device_, data, GL_STATIC_DRAW, buffers);
    }
    return buffers;
  });
}

}  // namespace tactus::gpu
