#include <hacdHACD.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "core/src/checks.h"
#include "physics/src/geometry.h"

namespace tactus {
namespace {

// HACD's time grows faster than the square of this.
constexpr std::size_t most_clustered_triangles = 1500;

using MeshTriangle = std::array<std::uint32_t, 3>;

/// The mesh with all the corners in each cube of side `cell` made one.
WeldedMesh snapped_mesh(const WeldedMesh& mesh, Vec3 origin, float cell) {
  std::map<std::array<int, 3>, Vec3> first_in_cell;
  std::vector<Vec3> positions;
  for (const Vec3 position : mesh.positions) {
    const glm::ivec3 at((position - origin) / cell);
    positions.push_back(first_in_cell.try_emplace({at.x, at.y, at.z}, position).first->second);
  }
  return weld_mesh("decomposed_shape", positions, {mesh.triangles[0].data(), mesh.triangles.size() * 3});
}

/// Halves edges longer than `longest`. HACD groups whole triangles and measures hollows only at their corners and
/// middles, so on a few large ones it sees too little.
void split_long_edges(WeldedMesh& mesh, float longest) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
  for (std::size_t t = 0; t < mesh.triangles.size();) {
    MeshTriangle triangle = mesh.triangles[t];
    const auto length = [&](int i) {
      return glm::distance(mesh.positions[triangle[i]], mesh.positions[triangle[(i + 1) % 3]]);
    };
    const int edge = length(0) >= std::max(length(1), length(2)) ? 0 : length(1) >= length(2) ? 1 : 2;
    if (length(edge) <= longest) {
      ++t;
      continue;
    }
    std::rotate(triangle.begin(), triangle.begin() + edge, triangle.end());
    const auto [a, b, c] = triangle;
    const auto [middle, is_new] = middles.try_emplace(std::minmax(a, b), mesh.positions.size());
    if (is_new) mesh.positions.push_back((mesh.positions[a] + mesh.positions[b]) * 0.5f);
    mesh.triangles[t] = {a, middle->second, c};
    mesh.triangles.push_back({middle->second, b, c});
  }
}

/// HACD looks for hollows along the normals, so they have to point outwards.
void face_outwards(WeldedMesh& mesh, glm::dvec3 center) {
  double volume = 0;
  for (const auto [a, b, c] : mesh.triangles) {
    const auto arm = [&](std::uint32_t i) { return glm::dvec3(mesh.positions[i]) - center; };
    volume += glm::dot(arm(a), glm::cross(arm(b), arm(c)));
  }
  if (volume >= 0) return;
  for (MeshTriangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
}

/// The triangles of each nearly convex patch.
std::vector<std::vector<MeshTriangle>> convex_patches(const WeldedMesh& mesh, float concavity) {
  std::vector<HACD::Vec3<HACD::Real>> points;
  std::vector<HACD::Vec3<long>> triangles;
  points.reserve(mesh.positions.size());
  triangles.reserve(mesh.triangles.size());
  for (const Vec3 p : mesh.positions) points.emplace_back(p.x, p.y, p.z);
  for (const auto [a, b, c] : mesh.triangles) triangles.emplace_back(a, b, c);

  HACD::HACD hacd;
  hacd.SetPoints(points.data());
  hacd.SetNPoints(points.size());
  hacd.SetTriangles(triangles.data());
  hacd.SetNTriangles(triangles.size());
  hacd.SetNClusters(1);
  hacd.SetConcavity(concavity * 2 * hacd.GetScaleFactor());  // It scales the diagonal to twice that factor.
  hacd.SetConnectDist(-1);
  hacd.SetAddFacesPoints(true);
  hacd.SetAddExtraDistPoints(true);
  {
    // HACD keeps a cancel flag for the whole process. It draws random numbers only to colour the files it saves.
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    if (!hacd.Compute(true)) fail("decomposed_shape: the mesh could not be split; try hull_shape");
  }
  std::vector<std::vector<MeshTriangle>> patches(hacd.GetNClusters());
  for (std::size_t t = 0; t < mesh.triangles.size(); ++t) patches[hacd.GetPartition()[t]].push_back(mesh.triangles[t]);
  return patches;
}

/// A patch that is thinner than `thickness`, such as one side of a wall, is backed with that much.
std::optional<Polyhedron> patch_hull(const WeldedMesh& mesh, const std::vector<MeshTriangle>& patch, float thickness,
                                     int max_vertices) {
  std::vector<Vec3> points;
  glm::dvec3 area(0);
  for (const auto [a, b, c] : patch) {
    points.insert(points.end(), {mesh.positions[a], mesh.positions[b], mesh.positions[c]});
    area += glm::cross(glm::dvec3(mesh.positions[b] - mesh.positions[a]),
                       glm::dvec3(mesh.positions[c] - mesh.positions[a]));
  }
  std::optional<Polyhedron> hull = convex_hull(points, max_vertices);
  if ((hull && hull_geometry(*hull)->inner_radius > thickness / 4) || area == glm::dvec3(0)) return hull;
  const Vec3 backing = Vec3(glm::normalize(area)) * -thickness;
  for (std::size_t i = points.size(); i-- > 0;) points.push_back(points[i] + backing);
  return convex_hull(points, max_vertices);
}

}  // namespace

Shape decomposed_shape(std::span<const Vec3> positions, std::span<const std::uint32_t> indices,
                       const DecompositionDef& def) {
  require_between("decomposed_shape: concavity", def.concavity, 0.001f, 1);
  if (def.max_vertices < 4 || def.max_vertices > most_hull_vertices) {
    fail("decomposed_shape: max_vertices must be from 4 to ", most_hull_vertices, ", not ", def.max_vertices);
  }
  const WeldedMesh whole = weld_mesh("decomposed_shape", positions, indices);
  Bounds bounds;
  for (const Vec3 position : whole.positions) bounds.include(position);
  const float diagonal = glm::length(bounds.size());

  WeldedMesh mesh = whole;
  if (mesh.triangles.size() < most_clustered_triangles / 8) split_long_edges(mesh, diagonal / 4);
  for (int cells = 128; mesh.triangles.size() > most_clustered_triangles && cells > 2; cells = cells * 4 / 5) {
    mesh = snapped_mesh(whole, bounds.min, diagonal / cells);
  }
  face_outwards(mesh, bounds.center());

  std::vector<ShapeLeaf> leaves;
  for (const std::vector<MeshTriangle>& patch : convex_patches(mesh, def.concavity)) {
    if (std::optional<Polyhedron> hull = patch_hull(mesh, patch, 0.01f * diagonal, def.max_vertices)) {
      leaves.push_back({.geometry = hull_geometry(std::move(*hull))});
    }
  }
  if (leaves.empty()) fail("decomposed_shape: the triangles enclose nothing");
  return ShapeData::make(std::move(leaves));
}

}  // namespace tactus
