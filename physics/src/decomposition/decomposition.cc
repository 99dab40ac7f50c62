#include <hacdHACD.h>
#include <tactus/core/random.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "core/internal/checks.h"
#include "physics/src/shapes/geometry.h"

namespace tactus {
namespace {

// HACD's time grows faster than the square of this.
constexpr std::size_t most_clustered_triangles = 800;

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

glm::dvec3 doubled_area(const WeldedMesh& mesh, const MeshTriangle& triangle) {
  const glm::dvec3 a = mesh.positions[triangle[0]], b = mesh.positions[triangle[1]], c = mesh.positions[triangle[2]];
  return glm::cross(b - a, c - a);
}

/// Hollows are looked for along the normals. These must point out of a solid, and into the curve of an open sheet such
/// as a bowl. Returns the volume of a solid, and 0 for a sheet.
double face_the_air(WeldedMesh& mesh, glm::dvec3 center) {
  double volume = 0, surface = 0;
  glm::dvec3 opening(0);
  for (const MeshTriangle& triangle : mesh.triangles) {
    const glm::dvec3 area = doubled_area(mesh, triangle);
    volume += glm::dot(glm::dvec3(mesh.positions[triangle[0]]) - center, area) / 6;
    surface += glm::length(area);
    opening += area;
  }
  const bool solid = glm::length(opening) < 0.1 * surface;
  if ((volume < 0) == solid) {
    for (MeshTriangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  }
  return solid ? std::abs(volume) : 0;
}

/// Whether no triangle is more than `depth` under the hull, along its normal. HACD is at its slowest on such a mesh,
/// and would still split it.
bool fills_hull(const WeldedMesh& mesh, const Polyhedron& hull, float depth) {
  return std::all_of(mesh.triangles.begin(), mesh.triangles.end(), [&](const MeshTriangle& triangle) {
    const Vec3 middle =
        (mesh.positions[triangle[0]] + mesh.positions[triangle[1]] + mesh.positions[triangle[2]]) / 3.0f;
    const Vec3 probe = middle + Vec3(glm::normalize(doubled_area(mesh, triangle))) * depth;
    return std::any_of(hull.faces.begin(), hull.faces.end(),
                       [&](const Polyhedron::Face& face) { return glm::dot(face.normal, probe) > face.offset; });
  });
}

/// The triangles of each nearly convex patch.
std::vector<std::vector<MeshTriangle>> convex_patches(const WeldedMesh& mesh, float diagonal, float concavity) {
  std::vector<HACD::Vec3<HACD::Real>> points;
  std::vector<HACD::Vec3<long>> triangles;
  points.reserve(mesh.positions.size());
  triangles.reserve(mesh.triangles.size());
  // HACD's hulls start again whenever points that share a plane confuse them, so no points may.
  Random random;
  for (const glm::dvec3 position : mesh.positions) {
    const glm::dvec3 p = position + glm::dvec3(random.in_sphere(1e-5f * diagonal));
    points.emplace_back(p.x, p.y, p.z);
  }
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
  const glm::dvec3 facing = doubled_area(mesh, patch.front());
  glm::dvec3 area(0);
  for (const MeshTriangle& triangle : patch) {
    for (const std::uint32_t corner : triangle) points.push_back(mesh.positions[corner]);
    // The two sides of a sheet must not cancel out.
    const glm::dvec3 own = doubled_area(mesh, triangle);
    area += glm::dot(own, facing) < 0 ? -own : own;
  }
  std::optional<Polyhedron> hull = convex_hull(points, max_vertices);
  if (hull && hull_geometry(*hull)->inner_radius > thickness / 4) return hull;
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
  WeldedMesh whole = weld_mesh("decomposed_shape", positions, indices);
  Bounds bounds;
  for (const Vec3 position : whole.positions) bounds.include(position);
  const float diagonal = glm::length(bounds.size());

  const double volume = face_the_air(whole, bounds.center());
  if (const std::optional<Polyhedron> hull = convex_hull(whole.positions, most_hull_vertices);
      hull && volume > 0.85 * hull_geometry(*hull)->volume && fills_hull(whole, *hull, def.concavity * diagonal)) {
    return hull_shape(whole.positions, def.max_vertices);
  }

  WeldedMesh mesh = whole;
  if (mesh.triangles.size() < most_clustered_triangles / 8) split_long_edges(mesh, diagonal / 4);
  for (int cells = 128; mesh.triangles.size() > most_clustered_triangles && cells > 2; cells = cells * 4 / 5) {
    mesh = snapped_mesh(whole, bounds.min, diagonal / cells);
  }

  std::vector<ShapeLeaf> leaves;
  for (const std::vector<MeshTriangle>& patch : convex_patches(mesh, diagonal, def.concavity)) {
    if (std::optional<Polyhedron> hull = patch_hull(mesh, patch, 0.01f * diagonal, def.max_vertices)) {
      leaves.push_back({.geometry = hull_geometry(std::move(*hull))});
    }
  }
  if (leaves.empty()) fail("decomposed_shape: the triangles enclose nothing");
  return ShapeData::make(std::move(leaves));
}

}  // namespace tactus
