#include "physics/src/decomposition/air_grid.h"

#include <algorithm>
#include <cmath>

namespace tactus::decomposition {
namespace {

constexpr int border = 2;  // Cells of air all round the mesh.
constexpr float unmeasured = 1e30f;

}  // namespace

AirGrid::AirGrid(const WeldedMesh& mesh, const Bounds& bounds, float cell)
    : cell_(cell),
      origin_(bounds.min - (border + 0.5f) * cell),
      size_(glm::ivec3(bounds.size() / cell) + 2 * border + 2),
      clearances_(static_cast<std::size_t>(size_.x) * size_.y * size_.z) {
  std::vector<bool> surface(clearances_.size());
  for (const auto [a, b, c] : mesh.triangles)
    mark_triangle(mesh.positions[a], mesh.positions[b], mesh.positions[c], surface);
  flood(surface);
  measure_clearances();
}

glm::ivec3 AirGrid::cell_of(Vec3 point) const {
  return glm::clamp((point - origin_) / cell_, Vec3(0), Vec3(size_ - 1));
}

/// Every point of the triangle is within half a cell of a sample, so the flood cannot step across it.
void AirGrid::mark_triangle(Vec3 a, Vec3 b, Vec3 c, std::vector<bool>& surface) const {
  // Samples lie on a fan of lines to the shortest edge, which keeps slivers cheap.
  if (glm::distance(a, c) < glm::distance(b, c)) std::swap(a, b);
  if (glm::distance(a, b) < glm::distance(b, c)) std::swap(a, c);
  const auto steps_over = [&](Vec3 from, Vec3 to) {
    return static_cast<int>(glm::distance(from, to) / (0.6f * cell_)) + 1;
  };
  const int lines = steps_over(b, c);
  for (int line = 0; line <= lines; ++line) {
    const Vec3 end = b + (c - b) * (static_cast<float>(line) / lines);
    const int steps = steps_over(a, end);
    const Vec3 step = (end - a) / static_cast<float>(steps);
    for (int i = 0; i <= steps; ++i) surface[index_of(cell_of(a + step * static_cast<float>(i)))] = true;
  }
}

void AirGrid::flood(const std::vector<bool>& surface) {
  // A step off one side of the grid comes in at another, where there is only air.
  const int count = static_cast<int>(clearances_.size());
  clearances_[0] = unmeasured;
  for (std::vector<int> open{0}; !open.empty();) {
    const int here = open.back();
    open.pop_back();
    for (const int step : {1, size_.z, size_.y * size_.z}) {
      for (const int next : {here - step, here + step}) {
        if (next < 0 || next >= count || surface[next] || clearances_[next] != 0) continue;
        clearances_[next] = unmeasured;
        open.push_back(next);
      }
    }
  }
}

/// A chamfer distance transform: one pass forwards and one back, each over the 13 neighbours that it has been to.
void AirGrid::measure_clearances() {
  std::array<std::pair<int, float>, 13> neighbours{};
  for (int i = 0; i < 13; ++i) {
    const glm::ivec3 offset = glm::ivec3(i / 9, i / 3 % 3, i % 3) - 1;
    neighbours[i] = {index_of(offset), glm::length(Vec3(offset)) * cell_};
  }
  const int margin = index_of({1, 1, 1}), last = static_cast<int>(clearances_.size()) - 1;
  for (const int way : {1, -1}) {
    for (int i = margin; i <= last; ++i) {
      const int here = way > 0 ? i : last - i;
      float least = clearances_[here];
      if (least == 0) continue;
      for (const auto& [offset, distance] : neighbours)
        least = std::min(least, clearances_[here + way * offset] + distance);
      clearances_[here] = least;
    }
  }
}

Hollow AirGrid::deepest_hollow(const Polyhedron& hull) const {
  Bounds box;
  for (const Vec3 vertex : hull.vertices) box.include(vertex);
  const glm::ivec3 low = cell_of(box.min), high = cell_of(box.max);
  Hollow deepest;
  // A face that is nearer than this shows that a cell is no worse than the worst so far. It is often the last such
  // face.
  const Polyhedron::Face* nearest = hull.faces.data();
  const auto depth_in_hull = [&](Vec3 point, float enough) {
    float depth = nearest->offset - glm::dot(nearest->normal, point);
    for (auto face = hull.faces.begin(); face != hull.faces.end() && depth > enough; ++face) {
      if (const float under = face->offset - glm::dot(face->normal, point); under < depth) {
        depth = under;
        nearest = &*face;
      }
    }
    return depth;
  };
  for (int x = low.x; x <= high.x; ++x) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int z = low.z; z <= high.z; ++z) {
        const float clearance = clearances_[index_of({x, y, z})];
        if (clearance == 0) continue;
        const Vec3 point = origin_ + (Vec3(x, y, z) + 0.5f) * cell_;
        // Half a cell's allowance lets a hull that is thinner than a cell, such as a lid over a hoop, be seen.
        const float enough = clearance > deepest.depth ? -cell_ / 2 : deepest.depth;
        const float depth = depth_in_hull(point, enough);
        if (depth > enough)
          deepest = {std::max(depth, std::max(deepest.depth, clearance + std::min(depth, 0.0f))), point};
      }
    }
  }
  return deepest;
}

}  // namespace tactus::decomposition
