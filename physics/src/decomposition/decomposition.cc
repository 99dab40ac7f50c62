#include <algorithm>
#include <map>
#include <numeric>

#include "core/internal/checks.h"
#include "physics/src/decomposition/best_cut.h"
#include "physics/src/decomposition/hull_volume.h"

// Approximate convex decomposition, from the top down. The piece whose hull fills the deepest hollow is cut by a plane,
// again and again, and then neighbours are joined wherever one hull does as well as two. The work is done on a copy
// of the mesh that is centred on the origin and has a diagonal of one.
namespace tactus::decomposition {
namespace {

constexpr std::size_t most_triangles = 8000;
constexpr int most_hulls = 1024;
constexpr float finest_cell = 1.0f / 250;

using MeshTriangle = std::array<std::uint32_t, 3>;

/// Vertex clustering: the mesh with all the corners in each cube of side `cell` made one.
WeldedMesh snapped_mesh(const WeldedMesh& mesh, float cell) {
  std::map<std::array<int, 3>, Vec3> first_in_cell;
  std::vector<Vec3> positions;
  for (const Vec3 position : mesh.positions) {
    const glm::ivec3 at((position + 1.0f) / cell);
    positions.push_back(first_in_cell.try_emplace({at.x, at.y, at.z}, position).first->second);
  }
  return weld_mesh("decomposed_shape", positions, {mesh.triangles[0].data(), mesh.triangles.size() * 3});
}

glm::dvec3 doubled_area(const WeldedMesh& mesh, const MeshTriangle& triangle) {
  const glm::dvec3 a = mesh.positions[triangle[0]], b = mesh.positions[triangle[1]], c = mesh.positions[triangle[2]];
  return glm::cross(b - a, c - a);
}

/// The sets of triangles that are joined by their corners, or all as one if there are more than `most` sets.
std::vector<std::vector<MeshTriangle>> connected_parts(const WeldedMesh& mesh, std::size_t most) {
  std::vector<std::uint32_t> parents(mesh.positions.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](std::uint32_t corner) {
    while (parents[corner] != corner) corner = parents[corner] = parents[parents[corner]];
    return corner;
  };
  for (const auto [a, b, c] : mesh.triangles) {
    for (const std::uint32_t other : {b, c}) {
      const std::uint32_t first = root(a);
      parents[root(other)] = first;
    }
  }
  std::map<std::uint32_t, std::vector<MeshTriangle>> by_root;
  for (const MeshTriangle& triangle : mesh.triangles) by_root[root(triangle[0])].push_back(triangle);
  if (by_root.size() > most) return {mesh.triangles};
  std::vector<std::vector<MeshTriangle>> parts;
  parts.reserve(by_root.size());
  for (auto& entry : by_root) parts.push_back(std::move(entry.second));
  return parts;
}

/// Its normals point out of a closed part, and into the curve of an open sheet such as a bowl.
Solid solid_of(const WeldedMesh& mesh, const std::vector<MeshTriangle>& part, const AirGrid& air) {
  double volume = 0, surface = 0;
  glm::dvec3 opening(0);
  for (const MeshTriangle& triangle : part) {
    const glm::dvec3 area = doubled_area(mesh, triangle);
    volume += glm::dot(glm::dvec3(mesh.positions[triangle[0]]), area);
    surface += glm::length(area);
    opening += area;
  }
  const bool closed = glm::length(opening) < 0.1 * surface;
  Solid solid{.air = &air};
  for (MeshTriangle triangle : part) {
    if ((volume < 0) == closed) std::swap(triangle[1], triangle[2]);
    const glm::dvec3 area = doubled_area(mesh, triangle);
    if (area == glm::dvec3(0)) continue;
    solid.triangles.push_back({{mesh.positions[triangle[0]], mesh.positions[triangle[1]], mesh.positions[triangle[2]]},
                               glm::normalize(area)});
  }
  return solid;
}

/// A hull, and the air that it fills.
struct Cover {
  Polyhedron hull{};
  Hollow hollow{};
};

class Decomposer {
 public:
  Decomposer(const WeldedMesh& mesh, const Bounds& bounds, const DecompositionDef& def)
      : def_(def), air_(mesh, bounds, std::clamp(def.concavity / 4, finest_cell, 1.0f / 64)) {
    for (const auto& part : connected_parts(mesh, def.max_hulls / 2)) solids_.push_back(solid_of(mesh, part, air_));
  }

  std::vector<Cover> run() {
    for (const Solid& solid : solids_) add(Piece(solid));
    cut_pieces(2 * def_.max_hulls);
    for (Open& open : open_) done_.push_back(std::move(open.cover));
    join_neighbours();
    return std::move(done_);
  }

 private:
  struct Open {
    Piece piece;
    Cover cover;
  };

  /// A piece that is thin, such as part of a sheet, is given some thickness behind it.
  [[nodiscard]] std::optional<Polyhedron> hull_of(const Piece& piece) const {
    const float thickness = std::min(0.01f, def_.concavity / 2);
    std::vector<Vec3> points = piece.points();
    std::optional<Polyhedron> hull = convex_hull(points, def_.max_vertices);
    if (piece.facets().empty() || (hull && hull_geometry(*hull)->inner_radius > thickness / 4)) return hull;
    Vec3 facing(0);
    for (const Facet& facet : piece.facets()) {
      // The two sides of a sheet must not cancel out.
      facing += facet.normal * (glm::dot(facet.normal, facing) < 0 ? -facet.area() : facet.area());
    }
    if (glm::length(facing) == 0) return hull;
    for (std::size_t i = points.size(); i-- > 0;) points.push_back(points[i] - glm::normalize(facing) * thickness);
    return convex_hull(points, def_.max_vertices);
  }

  void add(Piece piece) {
    std::optional<Polyhedron> hull = hull_of(piece);
    if (!hull) return;
    Cover cover{.hollow = air_.deepest_hollow(*hull)};
    cover.hull = std::move(*hull);
    if (cover.hollow.depth <= def_.concavity) return done_.push_back(std::move(cover));
    open_.push_back({std::move(piece), std::move(cover)});
  }

  /// Each cut makes one more hull, unless a side is too small to have one; `most` bounds the cuts even then.
  void cut_pieces(int most) {
    const auto shallower = [](const Open& a, const Open& b) { return a.cover.hollow.depth < b.cover.hollow.depth; };
    for (; most > 0 && !open_.empty() && std::ssize(open_) + std::ssize(done_) < def_.max_hulls; --most) {
      const auto deepest = std::max_element(open_.begin(), open_.end(), shallower);
      Open worst = std::move(*deepest);
      open_.erase(deepest);
      std::optional<std::array<Piece, 2>> sides = best_cut(worst.piece, worst.cover.hull, worst.cover.hollow);
      if (!sides) done_.push_back(std::move(worst.cover));
      for (int side = 0; sides && side < 2; ++side) add(std::move((*sides)[side]));
    }
  }

  /// One hull for two, if that fills no more than they do by a margin. Otherwise joining would spend all the
  /// concavity that is allowed, even on a shape that the cuts have followed exactly.
  [[nodiscard]] std::optional<Cover> joined(const Cover& a, const Cover& b) const {
    const float allowed = std::min(def_.concavity, std::max(a.hollow.depth, b.hollow.depth) + def_.concavity / 4);
    for (const Vec3 from : a.hull.vertices) {
      for (const Vec3 to : b.hull.vertices) {
        if (air_.clearance((from + to) / 2.0f) > allowed + finest_cell) return std::nullopt;
      }
    }
    std::vector<Vec3> points = a.hull.vertices;
    points.insert(points.end(), b.hull.vertices.begin(), b.hull.vertices.end());
    // A hull that reached through a third piece would count its mass twice.
    if (hull_volume(points) > 1.05 * (hull_volume(a.hull.vertices) + hull_volume(b.hull.vertices))) return std::nullopt;
    std::optional<Polyhedron> hull = convex_hull(points, most_hull_vertices);
    if (!hull || std::ssize(hull->vertices) > def_.max_vertices) return std::nullopt;
    const Hollow hollow = air_.deepest_hollow(*hull);
    return hollow.depth <= allowed ? std::optional(Cover{std::move(*hull), hollow}) : std::nullopt;
  }

  void join_neighbours() {
    const auto box_of = [](const Cover& cover) {
      Bounds box;
      for (const Vec3 vertex : cover.hull.vertices) box.include(vertex);
      return Bounds{box.min - finest_cell, box.max + finest_cell};
    };
    for (std::size_t i = 0; i < done_.size(); ++i) {
      for (std::size_t k = done_.size(); --k > i;) {
        if (!box_of(done_[i]).overlaps(box_of(done_[k]))) continue;
        std::optional<Cover> both = joined(done_[i], done_[k]);
        if (!both) continue;
        done_[i] = std::move(*both);
        done_.erase(done_.begin() + static_cast<std::ptrdiff_t>(k));
      }
    }
  }

  DecompositionDef def_;
  AirGrid air_;
  std::vector<Solid> solids_;
  std::vector<Open> open_;  // Pieces whose hulls fill too much.
  std::vector<Cover> done_;
};

void require_count(std::string_view field, int count, int least, int most) {
  if (count < least || count > most)
    fail("decomposed_shape: ", field, " must be from ", least, " to ", most, ", not ", count);
}

}  // namespace
}  // namespace tactus::decomposition

namespace tactus {

Decomposition decompose(std::span<const Vec3> positions, std::span<const std::uint32_t> indices,
                        const DecompositionDef& def) {
  require_between("decomposed_shape: concavity", def.concavity, 0.001f, 1);
  decomposition::require_count("max_vertices", def.max_vertices, 4, most_hull_vertices);
  decomposition::require_count("max_hulls", def.max_hulls, 1, decomposition::most_hulls);
  WeldedMesh whole = weld_mesh("decomposed_shape", positions, indices);
  Bounds bounds;
  for (const Vec3 position : whole.positions) bounds.include(position);
  const Vec3 center = bounds.center();
  const float diagonal = glm::length(bounds.size());
  for (Vec3& position : whole.positions) position = (position - center) / diagonal;

  WeldedMesh mesh = whole;
  for (int cells = 256; mesh.triangles.size() > decomposition::most_triangles && cells > 2; cells = cells * 4 / 5) {
    mesh = decomposition::snapped_mesh(whole, 1.0f / cells);
  }

  const Bounds unit_bounds{(bounds.min - center) / diagonal, (bounds.max - center) / diagonal};
  std::vector<ShapeLeaf> leaves;
  float concavity = 0;
  for (decomposition::Cover& cover : decomposition::Decomposer(mesh, unit_bounds, def).run()) {
    for (Vec3& vertex : cover.hull.vertices) vertex = vertex * diagonal + center;
    std::optional<Polyhedron> hull = convex_hull(cover.hull.vertices, def.max_vertices);
    if (hull) leaves.push_back({.geometry = hull_geometry(std::move(*hull))});
    concavity = std::max(concavity, cover.hollow.depth);
  }
  if (leaves.empty()) fail("decomposed_shape: the triangles enclose nothing");
  return {ShapeData::make(std::move(leaves)), concavity};
}

Shape decomposed_shape(std::span<const Vec3> positions, std::span<const std::uint32_t> indices,
                       const DecompositionDef& def) {
  return decompose(positions, indices, def).shape;
}

}  // namespace tactus
