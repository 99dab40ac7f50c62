#include <algorithm>

#include "physics/src/shapes/geometry.h"

namespace tactus {
namespace {

bool triangle_box_overlaps(const std::array<Vec3, 3>& corners, const Bounds& box) {
  const auto& [a, b, c] = corners;
  return box.overlaps({glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))});
}

/// The multiples of `motion`, within 0 to `reach`, between which the moving `box` overlaps `target`. The first is the
/// greater if it never does.
std::pair<float, float> overlap_span(const Bounds& box, Vec3 motion, float reach, const Bounds& target) {
  float enter = 0, leave = reach;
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
    const std::array<Vec3, 3> own = corners(index);
    // `wing` is the neighbour's far corner.
    const auto across = [&](std::size_t edge, Cell wing) {
      const bool inside = wing.x >= 0 && wing.y >= 0 && wing.x <= cells_.x && wing.y <= cells_.y;
      return inside ? triangle_normal(own[(edge + 1) % 3], own[edge], sample(wing)) : Vec3(0);
    };
    return {own,
            triangle_normal(own[0], own[1], own[2]),
            {across(0, corner + Cell(-sign, sign)), across(1, corner + Cell(sign, sign)),
             across(2, corner + Cell(sign, -sign))}};
  }

  void find(const Bounds& box, std::vector<std::uint32_t>& out) const override {
    out.clear();
    visit(box, [&](std::uint32_t index) { out.push_back(index); });
  }

  void find_along(const Bounds& box, Vec3 motion, std::vector<std::uint32_t>& out) const override {
    out.clear();
    march(box, motion, 1, [&](std::uint32_t index) { out.push_back(index); });
    std::sort(out.begin(), out.end());
    out.erase(std::unique(out.begin(), out.end()), out.end());
  }

  void find_wide(const Bounds& box, Vec3 motion, WideTriangles& out) const override {
    motion == Vec3(0) ? find(box, out.indices) : find_along(box, motion, out.indices);
    out.made.clear();
    out.found.clear();
    for (std::span left(out.indices); !left.empty();) {
      const std::size_t count = std::min<std::size_t>(4, left.size());
      out.made.push_back(gather(left.first(count)));
      left = left.subspan(count);
    }
    for (const WideTriangle& four : out.made) out.found.push_back(&four);
  }

  void cast(TriangleRay& ray) const override {
    march({ray.origin, ray.origin}, ray.direction, ray.reach,
          [&](std::uint32_t index) { ray.test(index, corners(index)); });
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

  /// Visits at least the triangles that `box` meets within `reach`, which may shrink meanwhile, and some of them twice.
  template <class Found>
  void march(const Bounds& box, Vec3 direction, const float& reach, const Found& found) const {
    const Bounds fat = with_slack(box, bounds_);
    const auto [enter, leave] = overlap_span(fat, direction, reach, bounds_);
    if (enter > leave) return;
    // Pieces a few cells long keep a diagonal ray from visiting the whole grid.
    const Vec2 stride = glm::max(def_.spacing * 2.0f, Vec2(fat.size().x, fat.size().z));
    const Vec2 strides = glm::abs(Vec2(direction.x, direction.z)) * (leave - enter) / stride;
    const int pieces = 1 + static_cast<int>(std::max(strides.x, strides.y));
    for (int i = 0; i < pieces; ++i) {
      const float start = enter + (leave - enter) * i / pieces;
      if (start > reach) return;
      const Vec3 from = direction * start, to = direction * (enter + (leave - enter) * (i + 1) / pieces);
      visit({fat.min + glm::min(from, to), fat.max + glm::max(from, to)}, found);
    }
  }

  template <class Found>
  void visit(const Bounds& box, const Found& found) const {
    if (!box.overlaps(bounds_)) return;
    const auto cell_of = [&](Vec3 point, float slack) {
      const Vec2 place = Vec2(point.x, point.z) / def_.spacing + Vec2(cells_) * 0.5f + slack;
      return Cell(glm::clamp(place, Vec2(0), Vec2(cells_ - 1)));
    };
    const Cell low = cell_of(box.min, -0.01f), high = cell_of(box.max, 0.01f);
    for (int z = low.y; z <= high.y; ++z) {
      for (int index = 2 * (z * cells_.x + low.x); index < 2 * (z * cells_.x + high.x + 1); ++index) {
        if (triangle_box_overlaps(corners(index), box)) found(index);
      }
    }
  }

  HeightFieldDef def_;
  Cell cells_;
  Bounds bounds_;
};

}  // namespace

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
