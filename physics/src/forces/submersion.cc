#include "physics/src/forces/submersion.h"

#include "core/internal/exact_math.h"

namespace tactus::sim {
namespace {

// Adds up a closed surface's tetrahedra about a point of the cutting plane, so that the cut face itself adds nothing.
class Cutter {
 public:
  Cutter(Vec3 up, float level) : up_(up), apex_(up * level) {}

  void add(std::array<Vec3, 3> corners) {
    for (Vec3& corner : corners) corner -= apex_;
    whole_ += glm::dot(corners[0], glm::cross(corners[1], corners[2]));
    std::array<Vec3, 4> kept;
    std::size_t count = 0;
    for (std::size_t at = 0; at < 3; ++at) {
      const Vec3 from = corners[at], to = corners[(at + 1) % 3];
      const float start = glm::dot(up_, from), end = glm::dot(up_, to);
      if (start < 0) kept[count++] = from;
      if ((start < 0) != (end < 0)) kept[count++] = from + (to - from) * (start / (start - end));
    }
    for (std::size_t at = 2; at < count; ++at) {
      const float volume = glm::dot(kept[0], glm::cross(kept[at - 1], kept[at]));
      cut_.volume += volume;
      cut_.moment += (apex_ + (kept[0] + kept[at - 1] + kept[at]) / 4.0f) * volume;
    }
  }

  // For a solid whose whole has that volume.
  [[nodiscard]] Displacement result(float volume) const {
    const float scale = whole_ != 0 ? volume / whole_ : 0;
    return {cut_.volume * scale, cut_.moment * scale};
  }

 private:
  Vec3 up_;
  Vec3 apex_;
  float whole_ = 0;
  Displacement cut_;
};

void add_faces(const Polyhedron& solid, Cutter& cutter) {
  for (const Polyhedron::Face& face : solid.faces) {
    const auto corner = [&](int at) { return solid.vertices[solid.loops[face.first + at]]; };
    for (int at = 2; at < face.count; ++at) cutter.add({corner(0), corner(at - 1), corner(at)});
  }
}

// `outline` is radii and heights, from the axis to the axis.
void add_revolved(std::initializer_list<Vec2> outline, Cutter& cutter) {
  constexpr int sides = 16;
  const auto spoke = [](int side) { return rotation_by({0, 2 * pi * (side % sides) / sides, 0}) * Vec3(1, 0, 0); };
  for (int side = 0; side < sides; ++side) {
    const Vec3 left = spoke(side), right = spoke(side + 1);
    for (const Vec2* low = outline.begin(); low + 1 != outline.end(); ++low) {
      const auto at = [](Vec3 out, Vec2 ring) { return out * ring.x + Vec3(0, ring.y, 0); };
      cutter.add({at(left, low[0]), at(right, low[0]), at(right, low[1])});
      cutter.add({at(left, low[0]), at(right, low[1]), at(left, low[1])});
    }
  }
}

Displacement cap_of_sphere(float radius, float level) {
  const float depth = radius + level;
  const float ring = radius * radius - level * level;
  return {pi * depth * depth * (radius - depth / 3), {0, -pi * ring * ring / 4, 0}};
}

}  // namespace

Displacement below(const PlacedGeometry& convex, float level) {
  const Geometry& shape = *convex.geometry;
  const Bounds box = convex.bounds();
  if (level <= box.min.y) return {};
  if (level >= box.max.y) return {shape.volume, convex.basis * shape.center * shape.volume};
  level -= convex.origin.y;
  if (shape.kind == ShapeKind::sphere) return cap_of_sphere(shape.radius, level);

  Cutter cutter(into(convex.basis, {0, 1, 0}), level);
  const float r = shape.radius, h = shape.half_height;
  if (shape.kind == ShapeKind::cylinder) {
    add_revolved({{0, -h}, {r, -h}, {r, h}, {0, h}}, cutter);
  } else if (shape.kind == ShapeKind::cone) {
    add_revolved({{0, -h}, {r, -h}, {0, h}}, cutter);
  } else if (shape.kind == ShapeKind::capsule) {
    const float near = r / 2, far = r * 0.8660254f;
    add_revolved({{0, -h - r},
                  {near, -h - far},
                  {far, -h - near},
                  {r, -h},
                  {r, h},
                  {far, h + near},
                  {near, h + far},
                  {0, h + r}},
                 cutter);
  } else {
    add_faces(shape.polyhedron, cutter);
  }
  const Displacement local = cutter.result(shape.volume);
  return {local.volume, convex.basis * local.moment};
}

}  // namespace tactus::sim
