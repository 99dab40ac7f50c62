#pragma once

#include <tactus/physics/shape.h>

#include <cmath>
#include <vector>

#include "physics/src/shapes/shape_data.h"

// Meshes that the tests of shapes, queries and characters share.
namespace tactus::test {

/// The first part of `shape`.
inline const Geometry* primitive(const Shape& shape) { return ShapeData::of(shape).leaves[0].geometry.get(); }

struct SampleMesh {
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;

  /// Two triangles with corners of their own, as a file with flat normals has them.
  void add_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    for (const Vec3 corner : {a, b, c, a, c, d}) {
      indices.push_back(static_cast<std::uint32_t>(positions.size()));
      positions.push_back(corner);
    }
  }

  [[nodiscard]] Shape shape() const { return mesh_shape(positions, indices); }
};

/// A sheet through `point(i, j)` for i up to `columns` and j up to `rows`.
template <class Point>
SampleMesh sheet(int columns, int rows, Point point) {
  SampleMesh mesh;
  for (int i = 0; i < columns; ++i) {
    for (int j = 0; j < rows; ++j) mesh.add_quad(point(i, j), point(i, j + 1), point(i + 1, j + 1), point(i + 1, j));
  }
  return mesh;
}

/// A square of one-metre cells about the origin, at y = 0.
inline SampleMesh flat_sheet(int cells) {
  return sheet(cells, cells, [&](int i, int j) { return Vec3(i - cells / 2.0f, 0, j - cells / 2.0f); });
}

/// A ring about Y, of radius 1, whose body has radius 0.25.
inline SampleMesh ring_mesh(int around, int across) {
  return sheet(around, across, [&](int i, int j) {
    const float u = 2 * pi * (i % around) / around, v = 2 * pi * (j % across) / across;
    const float radius = 1 + 0.25f * std::cos(v);
    return Vec3(radius * std::cos(u), 0.25f * std::sin(v), radius * std::sin(u));
  });
}

inline std::vector<Vec3> box_corners(Vec3 size, const Pose& pose = {}) {
  std::vector<Vec3> corners(8);
  for (int i = 0; i < 8; ++i) corners[i] = pose.apply((Vec3(i & 1, (i >> 1) & 1, i >> 2) - 0.5f) * size);
  return corners;
}

}  // namespace tactus::test
