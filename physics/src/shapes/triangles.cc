#include "physics/src/shapes/triangles.h"

#include <BulletCollision/CollisionShapes/btOptimizedBvh.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "physics/src/bullet/bullet_vectors.h"
#include "physics/src/shapes/geometry.h"

namespace tactus {
namespace {

/// Unit length, or zero if the triangle has no area.
Vec3 triangle_normal(Vec3 a, Vec3 b, Vec3 c) {
  const glm::dvec3 area = glm::cross(glm::dvec3(b - a), glm::dvec3(c - a));
  const double length = glm::length(area);
  return length > 0 ? Vec3(area / length) : Vec3(0);
}

/// `wings` are the far corners of the neighbours across each edge.
Triangle winged_triangle(const std::array<Vec3, 3>& corners, const std::array<std::optional<Vec3>, 3>& wings) {
  Triangle triangle{corners, triangle_normal(corners[0], corners[1], corners[2]), {}};
  for (int i = 0; i < 3; ++i) {
    const std::optional<Vec3>& wing = wings[i];
    triangle.neighbor_normals[i] = wing ? triangle_normal(corners[(i + 1) % 3], corners[i], *wing) : Vec3(0);
  }
  return triangle;
}

bool triangle_box_overlaps(const std::array<Vec3, 3>& corners, const Bounds& box) {
  const auto& [a, b, c] = corners;
  return box.overlaps({glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))});
}

class MeshTriangles final : public Triangles {
 public:
  MeshTriangles(WeldedMesh mesh, const Bounds& bounds) : mesh_(std::move(mesh)), bounds_(bounds) {
    find_wings();
    btTriangleIndexVertexArray source(static_cast<int>(mesh_.triangles.size()),
                                      reinterpret_cast<int*>(mesh_.triangles.data()), sizeof(mesh_.triangles[0]),
                                      static_cast<int>(mesh_.positions.size()), &mesh_.positions[0].x, sizeof(Vec3));
    // The compact form of the tree has only so many bits for a triangle's number.
    const bool compact = mesh_.triangles.size() < (1U << (31 - MAX_NUM_PARTS_IN_BITS));
    tree_.build(&source, compact, to_bullet(bounds.min), to_bullet(bounds.max));
  }

  std::uint32_t size() const override { return static_cast<std::uint32_t>(mesh_.triangles.size()); }

  std::array<Vec3, 3> corners(std::uint32_t index) const override {
    const auto [a, b, c] = mesh_.triangles[index];
    return {mesh_.positions[a], mesh_.positions[b], mesh_.positions[c]};
  }

  Triangle at(std::uint32_t index) const override {
    std::array<std::optional<Vec3>, 3> wings;
    for (std::size_t i = 0; i < 3; ++i) {
      if (const std::uint32_t wing = wings_[index][i]; wing != no_wing) wings[i] = mesh_.positions[wing];
    }
    return winged_triangle(corners(index), wings);
  }

  void find(const Bounds& box, std::vector<std::uint32_t>& out) const override {
    out.clear();
    if (!box.overlaps(bounds_)) return;
    Collector collector(out);
    tree_.reportAabbOverlappingNodex(&collector, to_bullet(box.min), to_bullet(box.max));
    std::erase_if(out, [&](std::uint32_t index) { return !triangle_box_overlaps(corners(index), box); });
    std::sort(out.begin(), out.end());
  }

  void find_along(const Bounds& box, Vec3 motion, std::vector<std::uint32_t>& out) const override {
    // The tree's test works in floats along a unit direction, so give it a direction and some slack.
    const float slack = 1e-3f + 1e-5f * glm::length(motion);
    if (glm::length(motion) < slack) return find({box.min - slack, box.max + slack}, out);
    out.clear();
    Collector collector(out);
    const Vec3 reach = box.size() * 0.5f + slack;
    tree_.reportBoxCastOverlappingNodex(&collector, to_bullet(box.center()), to_bullet(box.center() + motion),
                                        to_bullet(-reach), to_bullet(reach));
    std::sort(out.begin(), out.end());
  }

 private:
  static constexpr std::uint32_t no_wing = UINT32_MAX;

  struct Collector : btNodeOverlapCallback {
    explicit Collector(std::vector<std::uint32_t>& list) : found(list) {}
    void processNode(int /*part*/, int index) override { found.push_back(static_cast<std::uint32_t>(index)); }
    std::vector<std::uint32_t>& found;
  };

  /// Where more than two triangles share an edge, each takes the neighbour that carries on most nearly flat.
  void find_wings() {
    struct Side {
      std::uint32_t low, high, triangle, edge;
      auto operator<=>(const Side&) const = default;
    };
    std::vector<Side> sides;
    sides.reserve(mesh_.triangles.size() * 3);
    for (std::uint32_t t = 0; t < size(); ++t) {
      for (std::uint32_t i = 0; i < 3; ++i) {
        const auto [low, high] = std::minmax(mesh_.triangles[t][i], mesh_.triangles[t][(i + 1) % 3]);
        sides.push_back({low, high, t, i});
      }
    }
    std::sort(sides.begin(), sides.end());

    wings_.assign(mesh_.triangles.size(), {no_wing, no_wing, no_wing});
    const auto far_corner = [&](const Side& side) { return mesh_.triangles[side.triangle][(side.edge + 2) % 3]; };
    const auto facing = [&](const Side& side) {
      return triangle_normal(mesh_.positions[side.low], mesh_.positions[side.high], mesh_.positions[far_corner(side)]);
    };
    constexpr std::size_t most_tried = 16;  // Keeps a fan of thousands from costing their square.
    for (std::size_t first = 0, i = 0; i < sides.size(); ++i) {
      const auto same_edge = [&](std::size_t j) {
        return sides[j].low == sides[i].low && sides[j].high == sides[i].high;
      };
      if (!same_edge(first)) first = i;
      float flattest = 2;
      for (std::size_t j = first; j < std::min(sides.size(), first + most_tried) && same_edge(j); ++j) {
        if (far_corner(sides[j]) == far_corner(sides[i])) continue;
        if (const float fold = glm::dot(facing(sides[i]), facing(sides[j])); fold < flattest) {
          flattest = fold;
          wings_[sides[i].triangle][sides[i].edge] = far_corner(sides[j]);
        }
      }
    }
  }

  WeldedMesh mesh_;
  Bounds bounds_;
  std::vector<std::array<std::uint32_t, 3>> wings_;
  btOptimizedBvh tree_;
};

/// Cell (x, z) holds triangles 2·(z·cells + x) and the next.
class FieldTriangles final : public Triangles {
 public:
  explicit FieldTriangles(HeightFieldDef def) : def_(std::move(def)), cells_(def_.columns - 1, def_.rows - 1) {
    const auto [low, high] = std::minmax_element(def_.heights.begin(), def_.heights.end());
    bounds_ = {sample({0, 0}), sample(cells_)};
    bounds_.min.y = *low;
    bounds_.max.y = *high;
  }

  [[nodiscard]] const HeightFieldDef& def() const { return def_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  std::uint32_t size() const override { return 2U * cells_.x * cells_.y; }

  std::array<Vec3, 3> corners(std::uint32_t index) const override {
    const auto [corner, sign] = right_angle(index);
    return {sample(corner), sample(corner + Cell(0, sign)), sample(corner + Cell(sign, 0))};
  }

  Triangle at(std::uint32_t index) const override {
    const auto [corner, sign] = right_angle(index);
    const auto wing = [&](Cell at) {
      const bool inside = at.x >= 0 && at.y >= 0 && at.x <= cells_.x && at.y <= cells_.y;
      return inside ? std::optional(sample(at)) : std::nullopt;
    };
    return winged_triangle(corners(index), {wing(corner + Cell(-sign, sign)), wing(corner + Cell(sign, sign)),
                                            wing(corner + Cell(sign, -sign))});
  }

  void find(const Bounds& box, std::vector<std::uint32_t>& out) const override {
    out.clear();
    append(box, out);
  }

  void find_along(const Bounds& box, Vec3 motion, std::vector<std::uint32_t>& out) const override {
    out.clear();
    const float slack = 1e-3f + 1e-5f * glm::length(motion);
    const Bounds fat{box.min - slack, box.max + slack};
    const auto [enter, leave] = overlap_span(fat, motion, bounds_);
    if (enter > leave) return;
    // Pieces a few cells long keep a diagonal ray from visiting the whole grid.
    const Vec2 stride = glm::max(def_.spacing * 2.0f, Vec2(fat.size().x, fat.size().z));
    const Vec2 strides = glm::abs(Vec2(motion.x, motion.z)) * (leave - enter) / stride;
    const int pieces = 1 + static_cast<int>(std::max(strides.x, strides.y));
    for (int i = 0; i < pieces; ++i) {
      const Vec3 from = motion * (enter + (leave - enter) * i / pieces);
      const Vec3 to = motion * (enter + (leave - enter) * (i + 1) / pieces);
      append({fat.min + glm::min(from, to), fat.max + glm::max(from, to)}, out);
    }
    std::sort(out.begin(), out.end());
    out.erase(std::unique(out.begin(), out.end()), out.end());
  }

 private:
  using Cell = glm::ivec2;

  [[nodiscard]] Vec3 sample(Cell at) const {
    const Vec2 place = (Vec2(at) - Vec2(cells_) * 0.5f) * def_.spacing;
    return {place.x, def_.heights[static_cast<std::size_t>(at.y) * def_.columns + at.x], place.y};
  }

  /// The sample at the triangle's right angle, and which way its legs run from there.
  [[nodiscard]] std::pair<Cell, int> right_angle(std::uint32_t index) const {
    const int cell = static_cast<int>(index / 2), second = static_cast<int>(index % 2);
    return {Cell(cell % cells_.x, cell / cells_.x) + second, 1 - 2 * second};
  }

  void append(const Bounds& box, std::vector<std::uint32_t>& out) const {
    if (!box.overlaps(bounds_)) return;
    const auto cell_of = [&](Vec3 point, float slack) {
      const Vec2 place = Vec2(point.x, point.z) / def_.spacing + Vec2(cells_) * 0.5f + slack;
      return Cell(glm::clamp(place, Vec2(0), Vec2(cells_ - 1)));
    };
    const Cell low = cell_of(box.min, -0.01f), high = cell_of(box.max, 0.01f);
    for (int z = low.y; z <= high.y; ++z) {
      for (int index = 2 * (z * cells_.x + low.x); index < 2 * (z * cells_.x + high.x + 1); ++index) {
        if (triangle_box_overlaps(corners(index), box)) out.push_back(index);
      }
    }
  }

  HeightFieldDef def_;
  Cell cells_;
  Bounds bounds_;
};

}  // namespace

std::pair<float, float> overlap_span(const Bounds& box, Vec3 motion, const Bounds& target) {
  float enter = 0, leave = 1;
  for (int i = 0; i < 3; ++i) {
    const float near = target.min[i] - box.max[i], far = target.max[i] - box.min[i];
    if (motion[i] == 0) {
      if (near > 0 || far < 0) return {1, 0};
      continue;
    }
    enter = std::max(enter, (motion[i] > 0 ? near : far) / motion[i]);
    leave = std::min(leave, (motion[i] > 0 ? far : near) / motion[i]);
  }
  return {enter, leave};
}

Vec3 smoothed_normal(const Triangle& triangle, Vec3 point, Vec3 normal) {
  constexpr float least_lean = 1e-4f;
  constexpr float edge_width = 0.01f;  // Metres. Contact points are only as exact as collision margins.
  const Vec3 face = triangle.normal;
  bool on_edge = false;
  for (int i = 0; i < 3; ++i) {
    const Vec3 along = glm::normalize(triangle.corners[(i + 1) % 3] - triangle.corners[i]);
    const Vec3 outwards = glm::cross(along, face);
    if (glm::dot(normal, outwards) < least_lean || glm::dot(triangle.corners[i] - point, outwards) > edge_width)
      continue;
    on_edge = true;
    // A normal that leans over the neighbour belongs to no point of the surface. At an open edge none does.
    const Vec3 neighbor = triangle.neighbor_normals[i];
    if (glm::dot(normal, glm::cross(along, neighbor)) < least_lean) continue;
    const float side = glm::dot(normal, face + neighbor) < 0 ? -1 : 1;
    const bool ridge = side * glm::dot(neighbor, outwards) > least_lean;
    return (ridge ? neighbor : face) * side;
  }
  const float facing = glm::dot(normal, face);
  if (on_edge || std::abs(facing) > 0.999999f) return normal;
  return facing < 0 ? -face : face;
}

WeldedMesh weld_mesh(std::string_view caller, std::span<const Vec3> positions, std::span<const std::uint32_t> indices) {
  if (indices.empty() || indices.size() % 3 != 0) {
    fail(caller, ": indices must hold three for each of at least one triangle, but there are ", indices.size());
  }
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= positions.size()) {
      fail(caller, ": indices[", i, "] is ", indices[i], ", but there are only ", positions.size(), " positions");
    }
  }
  require_shape_points(concat(caller, ": positions"), positions);

  std::vector<std::uint32_t> order(positions.size());
  std::iota(order.begin(), order.end(), 0U);
  const auto key = [&](std::uint32_t i) { return std::tuple(positions[i].x, positions[i].y, positions[i].z, i); };
  std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
  std::vector<std::uint32_t> original(positions.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const bool repeats = i > 0 && positions[order[i]] == positions[order[i - 1]];
    original[order[i]] = repeats ? original[order[i - 1]] : order[i];
  }

  WeldedMesh mesh;
  std::vector<std::uint32_t> kept(positions.size(), UINT32_MAX);
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    std::array triangle{original[indices[first]], original[indices[first + 1]], original[indices[first + 2]]};
    const glm::dvec3 a = positions[triangle[0]], b = positions[triangle[1]], c = positions[triangle[2]];
    const double longest = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
    // A sliver thinner than a float can tell has no normal worth trusting.
    if (longest < smallest_shape_size || glm::length(glm::cross(b - a, c - a)) <= 1e-7 * longest * longest) continue;
    for (std::uint32_t& corner : triangle) {
      if (kept[corner] == UINT32_MAX) {
        kept[corner] = static_cast<std::uint32_t>(mesh.positions.size());
        mesh.positions.push_back(positions[corner]);
      }
      corner = kept[corner];
    }
    mesh.triangles.push_back(triangle);
  }
  if (mesh.triangles.empty()) fail(caller, ": none of the triangles has an area");
  return mesh;
}

GeometryPtr mesh_geometry(WeldedMesh mesh) {
  Bounds bounds;
  for (const Vec3 position : mesh.positions) bounds.include(position);
  Hasher hasher;
  hasher.add_all(mesh.positions);
  hasher.add_all(mesh.triangles);
  return triangles_geometry(ShapeKind::mesh, std::make_shared<MeshTriangles>(std::move(mesh), bounds), bounds,
                            hasher.finish());
}

GeometryPtr height_field_geometry(HeightFieldDef def) {
  Hasher hasher;
  hasher.add(def.columns);
  hasher.add(def.spacing);
  hasher.add_all(def.heights);
  const auto field = std::make_shared<FieldTriangles>(std::move(def));
  return triangles_geometry(ShapeKind::height_field, field, field->bounds(), hasher.finish());
}

const HeightFieldDef& height_field_of(const Geometry& geometry) {
  return static_cast<const FieldTriangles&>(*geometry.triangles).def();
}

}  // namespace tactus
