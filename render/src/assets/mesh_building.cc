#include "render/src/assets/mesh_building.h"

#include <tactus/core/error.h>

#include <cmath>
#include <limits>
#include <numeric>

namespace tactus {
namespace {

template <class T>
void check_attribute(std::string_view name, const std::vector<T>& values, std::size_t vertex_count) {
  if (!values.empty() && values.size() != vertex_count) {
    fail("make_mesh: ", name, " has ", values.size(), " entries for ", vertex_count,
         " positions; give one for each, or none");
  }
  if constexpr (!std::is_same_v<T, VertexJoints>) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      for (glm::length_t part = 0; part < T::length(); ++part) {
        if (!std::isfinite(values[i][part])) fail("make_mesh: ", name, "[", i, "] is not finite");
      }
    }
  }
}

template <class T>
void unweld(std::vector<T>& values, const std::vector<std::uint32_t>& indices) {
  if (values.empty()) return;
  std::vector<T> spread;
  spread.reserve(indices.size());
  for (const std::uint32_t index : indices) spread.push_back(values[index]);
  values = std::move(spread);
}

// In doubles, because the square of a tiny or huge triangle's area leaves the range of a float.
Vec3 unit_or(glm::dvec3 v, Vec3 fallback) {
  const double length = glm::length(v);
  return length > 0 && std::isfinite(length) ? Vec3(v / length) : fallback;
}

Vec3 face_normal(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) { return unit_or(glm::cross(b - a, c - a), {0, 1, 0}); }

}  // namespace

Vec3 any_perpendicular(Vec3 v) {
  return unit_or(glm::cross(v, std::abs(v.y) < 0.9f ? Vec3(0, 1, 0) : Vec3(1, 0, 0)), {1, 0, 0});
}

void validate(const MeshData& data) {
  const std::size_t count = data.positions.size();
  if (count == 0) fail("make_mesh: there are no positions; for a mesh that draws nothing, use Mesh{}");
  const std::size_t corners = data.indices.empty() ? count : data.indices.size();
  constexpr std::size_t most = std::numeric_limits<std::int32_t>::max();
  if (count > most || corners > most) fail("make_mesh: more than ", grouped(most), " vertices or indices; split it");

  check_attribute("positions", data.positions, count);
  check_attribute("normals", data.normals, count);
  check_attribute("tangents", data.tangents, count);
  check_attribute("uvs", data.uvs, count);
  check_attribute("uvs1", data.uvs1, count);
  check_attribute("colors", data.colors, count);
  check_attribute("joints", data.joints, count);
  check_attribute("weights", data.weights, count);
  if (data.joints.empty() != data.weights.empty()) fail("make_mesh: joints and weights must be given together");
  for (std::size_t i = 0; i < data.morph_targets.size(); ++i) {
    const MorphTarget& target = data.morph_targets[i];
    check_attribute(concat("morph_targets[", i, "].positions"), target.positions, count);
    check_attribute(concat("morph_targets[", i, "].normals"), target.normals, count);
    check_attribute(concat("morph_targets[", i, "].tangents"), target.tangents, count);
  }

  const std::string_view what = data.indices.empty() ? " positions" : " indices";
  if (data.topology == Topology::triangles && corners % 3 != 0) {
    fail("make_mesh: ", corners, what, " do not make whole triangles, which take 3 each");
  }
  if (data.topology == Topology::lines && corners % 2 != 0) {
    fail("make_mesh: ", corners, what, " do not make whole lines, which take 2 each");
  }
  for (std::size_t i = 0; i < data.indices.size(); ++i) {
    if (data.indices[i] >= count) {
      fail("make_mesh: indices[", i, "] is ", data.indices[i], " but there are only ", count, " positions");
    }
  }
}

void add_flat_normals(MeshData& data) {
  data.tangents.clear();  // They belong to normals that we do not have.
  unweld(data.positions, data.indices);
  unweld(data.uvs, data.indices);
  unweld(data.uvs1, data.indices);
  unweld(data.colors, data.indices);
  unweld(data.joints, data.indices);
  unweld(data.weights, data.indices);

  const std::vector<Vec3>& p = data.positions;
  data.normals.reserve(p.size());
  for (std::size_t i = 0; i < p.size(); i += 3) {
    data.normals.insert(data.normals.end(), 3, face_normal(p[i], p[i + 1], p[i + 2]));
  }
  for (MorphTarget& target : data.morph_targets) {
    unweld(target.positions, data.indices);
    target.normals.clear();
    target.tangents.clear();
    const std::vector<Vec3>& d = target.positions;
    for (std::size_t i = 0; i < d.size(); i += 3) {
      const Vec3 morphed = face_normal(p[i] + d[i], p[i + 1] + d[i + 1], p[i + 2] + d[i + 2]);
      target.normals.insert(target.normals.end(), 3, morphed - data.normals[i]);
    }
  }
  std::iota(data.indices.begin(), data.indices.end(), 0U);
}

void add_tangents(MeshData& data) {
  const std::size_t count = data.positions.size();
  std::vector<Vec3> rights(count, Vec3(0));
  std::vector<Vec3> ups(count, Vec3(0));
  for (std::size_t i = 0; i < data.indices.size(); i += 3) {
    const std::array corners{data.indices[i], data.indices[i + 1], data.indices[i + 2]};
    const glm::dvec3 e1 = data.positions[corners[1]] - data.positions[corners[0]];
    const glm::dvec3 e2 = data.positions[corners[2]] - data.positions[corners[0]];
    const glm::dvec2 t1 = data.uvs[corners[1]] - data.uvs[corners[0]];
    const glm::dvec2 t2 = data.uvs[corners[2]] - data.uvs[corners[0]];
    const double area = t1.x * t2.y - t2.x * t1.y;
    if (area == 0) continue;
    const Vec3 right = unit_or((e1 * t2.y - e2 * t1.y) / area, Vec3(0));
    // V runs down an image, and a normal texture's green runs up it.
    const Vec3 up = -unit_or((e2 * t1.x - e1 * t2.x) / area, Vec3(0));
    for (const std::uint32_t corner : corners) {
      rights[corner] += right;
      ups[corner] += up;
    }
  }
  data.tangents.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 normal = unit_or(data.normals[i], {0, 1, 0});
    const Vec3 tangent = unit_or(rights[i] - normal * glm::dot(normal, rights[i]), any_perpendicular(normal));
    data.tangents[i] = Vec4(tangent, glm::dot(glm::cross(normal, tangent), ups[i]) < 0 ? -1 : 1);
  }
}

}  // namespace tactus
