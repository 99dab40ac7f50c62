#include <tactus/core/elementary.h>
#include <tactus/render/mesh.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/internal/checks.h"
#include "render/src/assets/mesh_building.h"

namespace tactus {
namespace {

/// (cos, sin) of `step / steps` of a turn, exact on the axes. `steps` is a multiple of 4.
Vec2 on_circle(int step, int steps) {
  const int quarter = steps / 4;
  step = (step % steps + steps) % steps;
  const double angle = 2 * std::numbers::pi * (step % quarter) / steps;
  Vec2 point(tactus::cos(angle), tactus::sin(angle));
  for (int turn = 0; turn < step / quarter; ++turn) point = {0 - point.y, point.x};
  return point;
}

/// A point of an outline that is turned about Y. Both vectors are (distance from the axis, height).
struct OutlinePoint {
  Vec2 position;
  Vec2 normal;
};
using Outline = std::vector<OutlinePoint>;

class PrimitiveBuilder {
 public:
  explicit PrimitiveBuilder(Detail detail) : sides_(static_cast<int>(detail)) {}

  MeshData build(const Primitive& p) && {
    const Vec3 half = p.size * 0.5f;
    const float r = p.radius;
    switch (p.kind) {
      case PrimitiveKind::none: break;
      case PrimitiveKind::box: box_faces(half, 0); break;
      case PrimitiveKind::rounded_box: box_faces(half, r); break;
      case PrimitiveKind::plane: polygon({{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}, half); break;
      case PrimitiveKind::wedge: wedge_faces(half); break;
      case PrimitiveKind::sphere: turn(arc({0, 0}, r, 1, -1, sides_)); break;
      case PrimitiveKind::torus: turn(arc({r, 0}, p.minor_radius, 2, -2, sides_ / 2)); break;
      case PrimitiveKind::capsule: {
        Outline outline = arc({0, half.y - r}, r, 1, 0, sides_);
        const Outline lower = arc({0, r - half.y}, r, 0, -1, sides_);
        outline.insert(outline.end(), lower.begin() + (half.y > r ? 0 : 1), lower.end());
        turn(outline);
        break;
      }
      case PrimitiveKind::dome:
        turn(arc({0, -half.y}, r, 1, 0, sides_));
        turn_edges({{r, -half.y}, {0, -half.y}});
        break;
      case PrimitiveKind::cylinder: turn_edges({{0, half.y}, {r, half.y}, {r, -half.y}, {0, -half.y}}); break;
      case PrimitiveKind::cone: turn_edges({{0, half.y}, {r, -half.y}, {0, -half.y}}); break;
      case PrimitiveKind::tube: {
        const float inner = p.minor_radius;
        turn_edges({{inner, half.y}, {r, half.y}, {r, -half.y}, {inner, -half.y}, {inner, half.y}});
        break;
      }
    }
    add_tangents(data_);
    return std::move(data_);
  }

 private:
  [[nodiscard]] std::uint32_t next_index() const { return static_cast<std::uint32_t>(data_.positions.size()); }

  void vertex(Vec3 position, Vec3 normal, Vec2 uv) {
    data_.positions.push_back(position);
    data_.normals.push_back(normal);
    data_.uvs.push_back(uv);
  }

  /// Leaves out a triangle with two corners in one place, as at a pole.
  void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const std::vector<Vec3>& p = data_.positions;
    if (p[a] != p[b] && p[b] != p[c] && p[c] != p[a]) data_.indices.insert(data_.indices.end(), {a, b, c});
  }

  /// Joins the vertices from `first` on, which are rows from top to bottom as seen from the front.
  void join_rows(std::uint32_t first, std::uint32_t columns) {
    for (std::uint32_t row = first; row + columns < next_index(); row += columns) {
      for (std::uint32_t i = row; i + 1 < row + columns; ++i) {
        triangle(i, i + columns, i + columns + 1);
        triangle(i, i + columns + 1, i + 1);
      }
    }
  }

  /// Clockwise between two angles given in quarter turns.
  static Outline arc(Vec2 center, float radius, int from, int to, int steps_per_turn) {
    Outline outline;
    for (int step = from * steps_per_turn / 4; step >= to * steps_per_turn / 4; --step) {
      const Vec2 normal = on_circle(step, steps_per_turn);
      outline.push_back({center + normal * radius, normal});
    }
    return outline;
  }

  /// A smooth surface from an outline that has the outside on its left. U starts at -Z; flat rings are mapped flat.
  void turn(const Outline& outline) {
    std::vector<double> along{0};
    for (std::size_t i = 1; i < outline.size(); ++i) {
      along.push_back(along.back() + glm::distance(glm::dvec2(outline[i - 1].position), {outline[i].position}));
    }
    const bool flat = outline.size() == 2 && outline[0].position.y == outline[1].position.y;
    const float width = 2 * std::max(outline.front().position.x, outline.back().position.x);
    const std::uint32_t first = next_index();
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const OutlinePoint& point = outline[i];
      for (int side = 0; side <= sides_; ++side) {
        const Vec2 circle = on_circle(side, sides_);
        const Vec3 out(-circle.y, 0, -circle.x);
        const Vec3 position = out * point.position.x + Vec3(0, point.position.y, 0);
        vertex(position, out * point.normal.x + Vec3(0, point.normal.y, 0),
               flat ? Vec2(position.x, position.z * point.normal.y) / width + 0.5f
                    : Vec2(static_cast<float>(side) / sides_, along[i] / along.back()));
      }
    }
    join_rows(first, sides_ + 1);
  }

  /// Turns straight edges, with a crease at each corner.
  void turn_edges(const std::vector<Vec2>& corners) {
    for (std::size_t i = 1; i < corners.size(); ++i) {
      const Vec2 along = glm::normalize(glm::dvec2(corners[i] - corners[i - 1]));
      const Vec2 normal(-along.y, along.x);
      turn({{corners[i - 1], normal}, {corners[i], normal}});
    }
  }

  /// A flat triangle or quadrilateral, anticlockwise from its top left corner, in units of `half`.
  void polygon(std::vector<Vec3> corners, Vec3 half) {
    for (Vec3& corner : corners) corner *= half;
    const Vec3 normal = glm::normalize(glm::cross(glm::dvec3(corners[1] - corners[0]), {corners[2] - corners[0]}));
    const std::array<Vec2, 4> uvs{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
    const std::uint32_t first = next_index();
    for (std::size_t i = 0; i < corners.size(); ++i) vertex(corners[i], normal, uvs[i]);
    for (std::uint32_t i = first + 2; i < next_index(); ++i) triangle(first, i - 1, i);
  }

  void wedge_faces(Vec3 half) {
    polygon({{-1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {1, 1, -1}}, half);
    polygon({{1, 1, -1}, {1, -1, -1}, {-1, -1, -1}, {-1, 1, -1}}, half);
    polygon({{-1, -1, 1}, {-1, -1, -1}, {1, -1, -1}, {1, -1, 1}}, half);
    polygon({{-1, 1, -1}, {-1, -1, -1}, {-1, -1, 1}}, half);
    polygon({{1, 1, -1}, {1, -1, 1}, {1, -1, -1}}, half);
  }

  /// Each face is a grid over the inner box's face, whose border leans out to meet its neighbours half way.
  void box_faces(Vec3 half, float radius) {
    struct Stop {
      float side;  // -1 or 1
      float lean;  // The tangent of the normal's angle.
    };
    const int steps = radius > 0 ? sides_ / 16 : 0;
    std::vector<Stop> stops;
    for (int i = steps; i >= 0; --i) {
      const Vec2 circle = on_circle(i, sides_ / 2);
      const float lean = i > 0 && i == steps ? 1 : circle.y / circle.x;
      stops.push_back({-1, -lean});
    }
    for (int i = steps; i >= 0; --i) stops.push_back({1, -stops[i].lean});

    const Vec3 x(1, 0, 0);
    const Vec3 y(0, 1, 0);
    const Vec3 z(0, 0, 1);
    const std::array<std::pair<Vec3, Vec3>, 6> faces{{{z, x}, {-z, -x}, {x, -z}, {-x, z}, {y, x}, {-y, x}}};
    for (const auto& [front, right] : faces) {
      const Vec3 down = glm::cross(right, front);
      const std::uint32_t first = next_index();
      for (const Stop& row : stops) {
        for (const Stop& column : stops) {
          const Vec3 normal = glm::normalize(front + right * column.lean + down * row.lean);
          const Vec3 position = (front + right * column.side + down * row.side) * (half - radius) + normal * radius;
          vertex(position, normal,
                 Vec2(glm::dot(position / half, right), glm::dot(position / half, down)) * 0.5f + 0.5f);
        }
      }
      join_rows(first, static_cast<std::uint32_t>(stops.size()));
    }
  }

  int sides_;
  MeshData data_;
};

Mesh round_mesh(PrimitiveKind kind, float radius, float height, float minor_radius = 0) {
  const float width = 2 * (kind == PrimitiveKind::torus ? radius + minor_radius : radius);
  require_finite("a mesh's width", width);
  return primitive_mesh({kind, {width, height, width}, radius, minor_radius});
}

}  // namespace

MeshData primitive_data(const Primitive& primitive, Detail detail) { return PrimitiveBuilder(detail).build(primitive); }

Mesh box(Vec3 size) {
  require_positive("box: size", size);
  return primitive_mesh({.kind = PrimitiveKind::box, .size = size});
}

Mesh sphere(float radius) {
  require_positive("sphere: radius", radius);
  return round_mesh(PrimitiveKind::sphere, radius, 2 * radius);
}

Mesh capsule(float radius, float height) {
  require_positive("capsule: radius", radius);
  require_positive("capsule: height", height);
  if (height < 2 * radius) {
    fail("capsule: height includes both round ends, so it must be at least ", 2 * radius, ", not ", height);
  }
  return round_mesh(PrimitiveKind::capsule, radius, height);
}

Mesh cylinder(float radius, float height) {
  require_positive("cylinder: radius", radius);
  require_positive("cylinder: height", height);
  return round_mesh(PrimitiveKind::cylinder, radius, height);
}

Mesh cone(float radius, float height) {
  require_positive("cone: radius", radius);
  require_positive("cone: height", height);
  return round_mesh(PrimitiveKind::cone, radius, height);
}

Mesh plane(Vec2 size) {
  require_positive("plane: size.x", size.x);
  require_positive("plane: size.y", size.y);
  return primitive_mesh({.kind = PrimitiveKind::plane, .size = {size.x, 0, size.y}});
}

Mesh torus(float radius, float minor_radius) {
  require_positive("torus: radius", radius);
  require_positive("torus: minor_radius", minor_radius);
  if (minor_radius > radius) fail("torus: minor_radius must be at most radius, ", radius, ", not ", minor_radius);
  return round_mesh(PrimitiveKind::torus, radius, 2 * minor_radius, minor_radius);
}

Mesh tube(float radius, float inner_radius, float height) {
  require_positive("tube: radius", radius);
  require_positive("tube: inner_radius", inner_radius);
  require_positive("tube: height", height);
  if (inner_radius >= radius) fail("tube: inner_radius must be less than radius, ", radius, ", not ", inner_radius);
  return round_mesh(PrimitiveKind::tube, radius, height, inner_radius);
}

Mesh wedge(Vec3 size) {
  require_positive("wedge: size", size);
  return primitive_mesh({.kind = PrimitiveKind::wedge, .size = size});
}

Mesh dome(float radius) {
  require_positive("dome: radius", radius);
  return round_mesh(PrimitiveKind::dome, radius, radius);
}

Mesh rounded_box(Vec3 size, float radius) {
  require_positive("rounded_box: size", size);
  require_between("rounded_box: radius", radius, 0, std::min({size.x, size.y, size.z}) / 2);
  return primitive_mesh({.kind = PrimitiveKind::rounded_box, .size = size, .radius = radius});
}

}  // namespace tactus
