#pragma once

#include <array>
#include <vector>

#include "tests/bench/physics/physics_scene.h"

namespace tactus::bench {

/// All that is within `radius` of the convex hull of some corners: a ball, a capsule, a triangle or a polyhedron.
struct RoundedHull {
  struct Edge {
    glm::dvec3 from{0}, direction{0};
    std::array<glm::dvec3, 2> wings{};  ///< Unit vectors from it into its two faces. Zero for a capsule's.
  };

  std::vector<glm::dvec3> corners{};
  std::vector<glm::dvec3> normals{};
  std::vector<Edge> edges{};
  double radius = 0;

  [[nodiscard]] RoundedHull placed(const Pose& pose) const;
  [[nodiscard]] Bounds bounds() const;
};

/// One for each part, or for each triangle of a mesh.
std::vector<RoundedHull> rounded_hulls(const ShapeSpec& shape);

/// The shortest move that parts the two, by the separating axis theorem. Zero if they are apart.
double penetration_depth(const RoundedHull& a, const RoundedHull& b);

}  // namespace tactus::bench
