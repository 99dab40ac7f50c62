#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/internal/compiler/hints.h"
#include "core/internal/storage.h"
#include "physics/src/shapes/geometry.h"
#include "physics/src/shapes/ray_sieve.h"

namespace tactus {
namespace {

class MeshTriangles final : public Triangles {
 public:
  MeshTriangles(WeldedMesh mesh, const Bounds& bounds) : mesh_(std::move(mesh)), bounds_(bounds) {
    find_neighbors();
    build_tree();
  }

  [[nodiscard]] const WeldedMesh& mesh() const { return mesh_; }
  std::uint32_t size() const override { return static_cast<std::uint32_t>(mesh_.triangles.size()); }

  std::array<Vec3, 3> corners(std::uint32_t index) const override {
    const auto [a, b, c] = mesh_.triangles[index];
    return {mesh_.positions[a], mesh_.positions[b], mesh_.positions[c]};
  }

  Triangle at(std::uint32_t index) const override {
    const auto across = [&](std::size_t edge) {
      const std::uint32_t neighbor = facets_[index].neighbors[edge];
      return neighbor == sim::none ? Vec3(0) : facets_[neighbor / 2].normal * (neighbor % 2 == 0 ? 1.0f : -1.0f);
    };
    return {corners(index), facets_[index].normal, {across(0), across(1), across(2)}};
  }

  void find(const Bounds& box, std::vector<std::uint32_t>& out) const override {
    out.clear();
    tree_.visit(box, [&](std::uint32_t four) { list(fours_[four], fours_[four].overlapping(box), out); });
  }

  void find_along(const Bounds& box, Vec3 motion, std::vector<std::uint32_t>& out) const override {
    out.clear();
    const Bounds fat = with_slack(box, bounds_), way = sim::swept(fat, motion);
    const sim::BoxCast cast(fat, motion);
    tree_.cast(cast, 1, fours_.data(),
               [&](std::uint32_t four) { list(fours_[four], fours_[four].met_by(cast, way), out); });
  }

  void find_wide(const Bounds& box, Vec3 motion, WideTriangles& out) const override {
    out.found.clear();
    const auto found = [&](std::uint32_t four) {
      prefetch(fours_[four]);
      out.found.push_back(&fours_[four]);
    };
    motion == Vec3(0) ? tree_.visit(box, found)
                      : tree_.cast({with_slack(box, bounds_), motion}, 1, fours_.data(), found);
  }

  TACTUS_FLATTEN void cast(TriangleRay& ray) const override {
    const Bounds start = with_slack({ray.origin, ray.origin}, bounds_);
    const RaySieve sieve(ray.origin, ray.direction, start.max.x - start.min.x);
    tree_.cast({start, ray.direction}, ray.reach, sketches_.data(), [&](std::uint32_t index) {
      const WideTriangle& four = fours_[index];
      prefetch(four.corners);
      prefetch(four.indices);
      for (unsigned bits = sieve.may_hit(sketches_[index]); bits != 0;) {
        const std::uint32_t lane = sim::take_lane(bits);
        if (four.indices[lane] != sim::none) ray.test(four.indices[lane], four.corners_in(lane));
      }
    });
  }

 private:
  struct Facet {
    Vec3 normal;
    // Across each edge: twice a triangle's index, plus one if it is wound the other way.
    std::array<std::uint32_t, 3> neighbors;
  };

  static void list(const WideTriangle& four, unsigned bits, std::vector<std::uint32_t>& out) {
    while (bits != 0) out.push_back(four.indices[sim::take_lane(bits)]);
  }

  /// Its items are fours of triangles.
  void build_tree() {
    std::vector<sim::WideTree::Item> singles(size());
    for (std::uint32_t index = 0; index < size(); ++index) {
      singles[index].id = index;
      for (const Vec3 corner : corners(index)) singles[index].box.include(corner);
    }
    sim::WideTree::group_in_fours(singles);
    std::vector<sim::WideTree::Item> items((size() + 3) / 4);
    fours_.reserve(items.size());
    sketches_.reserve(items.size());
    for (std::uint32_t four = 0; four < items.size(); ++four) {
      std::array<std::uint32_t, 4> indices{};
      const std::uint32_t count = std::min(4U, size() - 4 * four);
      items[four].id = four;
      for (std::uint32_t lane = 0; lane < count; ++lane) {
        indices[lane] = singles[4 * four + lane].id;
        items[four].box.include(singles[4 * four + lane].box);
      }
      fours_.push_back(gather(std::span(indices).first(count)));
      sketches_.emplace_back(fours_.back(), items[four].box);
    }
    tree_.build(items);
  }

  /// Where more than two triangles share an edge, each takes the neighbour that carries on most nearly flat.
  void find_neighbors() {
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

    facets_.reserve(size());
    for (std::uint32_t t = 0; t < size(); ++t) {
      const auto [a, b, c] = corners(t);
      facets_.push_back({triangle_normal(a, b, c), {sim::none, sim::none, sim::none}});
    }
    const auto rises = [&](const Side& side) { return mesh_.triangles[side.triangle][side.edge] == side.low; };
    const auto far_corner = [&](const Side& side) { return mesh_.triangles[side.triangle][(side.edge + 2) % 3]; };
    const auto facing = [&](const Side& side) {
      return rises(side) ? facets_[side.triangle].normal : -facets_[side.triangle].normal;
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
          facets_[sides[i].triangle].neighbors[sides[i].edge] =
              2 * sides[j].triangle + (rises(sides[i]) == rises(sides[j]) ? 1 : 0);
        }
      }
    }
  }

  WeldedMesh mesh_;
  Bounds bounds_;
  std::vector<Facet> facets_;
  std::vector<WideTriangle> fours_;
  std::vector<TriangleSketch> sketches_;  // Of those.
  sim::WideTree tree_;
};

}  // namespace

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

const WeldedMesh& welded_mesh_of(const Geometry& geometry) {
  return static_cast<const MeshTriangles&>(*geometry.triangles).mesh();
}

}  // namespace tactus
