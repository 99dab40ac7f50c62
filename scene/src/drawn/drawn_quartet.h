#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "core/internal/compiler/vectors.h"
#include "render/internal/draw_list.h"
#include "scene/src/graph/scene_graph.h"

namespace tactus {

/// Four nodes' drawn matrices and boxes, worked out side by side in vector registers. For each it gives what
/// `to_affine(DrawnPoses::blended(stored))` does in a fraction of the time: the same position, and the rest up to
/// rounding.
class DrawnQuartet {
 public:
  using Four = Wide;
  using Square = std::array<Four, 4>;

  struct Lane {
    const NodeTransform* stored;
    const Vec3* box;  // The centre and then the half size of the mesh's bounds.
    float blend;      // 0 draws its previous transform, and 1 its current one.
  };

  explicit DrawnQuartet(const std::array<Lane, 4>& nodes) {
    static_assert(sizeof(Transform) == 10 * sizeof(float) && offsetof(NodeTransform, current) == 0 &&
                  offsetof(NodeTransform, previous) == sizeof(Transform));
    // Row i of these holds float i of each node: of its two transforms, and of its box.
    const auto columns = [&](auto Lane::*field, std::size_t first) {
      const auto load = [&](const Lane& node) {
        Four four;
        std::memcpy(&four, reinterpret_cast<const char*>(node.*field) + first * sizeof(float), sizeof(Four));
        return four;
      };
      return transposed({load(nodes[0]), load(nodes[1]), load(nodes[2]), load(nodes[3])});
    };
    const std::array<Square, 5> stored{columns(&Lane::stored, 0), columns(&Lane::stored, 4), columns(&Lane::stored, 8),
                                       columns(&Lane::stored, 12), columns(&Lane::stored, 16)};
    const Square middle = columns(&Lane::box, 0);
    const Square half = columns(&Lane::box, 2);  // In rows 1 to 3.
    const Four t{nodes[0].blend, nodes[1].blend, nodes[2].blend, nodes[3].blend};
    const auto to = [&](std::size_t i) { return stored[i / 4][i % 4]; };
    const auto from = [&](std::size_t i) { return to(10 + i); };
    const auto blend = [&](std::size_t i) { return t < 1 ? from(i) + (to(i) - from(i)) * t : to(i); };

    // q and -q are one rotation; the nearer of them is the short way round.
    const Four agreement = from(3) * to(3) + from(4) * to(4) + from(5) * to(5) + from(6) * to(6);
    const Four toward = agreement < 0 ? -t : t;
    const auto turn = [&](std::size_t offset) {
      const std::size_t i = 3 + offset / sizeof(float);
      return from(i) * (1 - t) + to(i) * toward;
    };
    const Four x = turn(offsetof(Quat, x));
    const Four y = turn(offsetof(Quat, y));
    const Four z = turn(offsetof(Quat, z));
    const Four w = turn(offsetof(Quat, w));
    const Four k = 2 / (x * x + y * y + z * z + w * w);  // Stands in for normalising.
    const Four sx = blend(7);
    const Four sy = blend(8);
    const Four sz = blend(9);
    const Square row_x{(1 - k * (y * y + z * z)) * sx, k * (x * y - w * z) * sy, k * (x * z + w * y) * sz, blend(0)};
    const Square row_y{k * (x * y + w * z) * sx, (1 - k * (x * x + z * z)) * sy, k * (y * z - w * x) * sz, blend(1)};
    const Square row_z{k * (x * z - w * y) * sx, k * (y * z + w * x) * sy, (1 - k * (x * x + y * y)) * sz, blend(2)};

    const auto center = [&](const Square& r) { return r[0] * middle[0] + r[1] * middle[1] + r[2] * middle[2] + r[3]; };
    const auto size = [](Four v) { return v > -v ? v : -v; };
    const auto reach = [&](const Square& r) {
      return size(r[0]) * half[1] + size(r[1]) * half[2] + size(r[2]) * half[3];
    };
    const Four rx = reach(row_x);
    const Four ry = reach(row_y);
    const Four rz = reach(row_z);
    rows_ = {transposed(row_x), transposed(row_y), transposed(row_z)};
    centers_ = transposed({center(row_x), center(row_y), center(row_z), sx * sy * sz});
    reaches_ = transposed({rx, ry, rz, rx * rx + ry * ry + rz * rz});
  }

  void copy_world(std::size_t node, Affine& out) const {
    std::memcpy(&out.rows[0].x, &rows_[0][node], sizeof(Four));
    std::memcpy(&out.rows[1].x, &rows_[1][node], sizeof(Four));
    std::memcpy(&out.rows[2].x, &rows_[2][node], sizeof(Four));
  }
  /// Of the world box around its mesh, in the first three floats.
  [[nodiscard]] Four center(std::size_t node) const { return centers_[node]; }
  [[nodiscard]] Four reach(std::size_t node) const { return reaches_[node]; }
  [[nodiscard]] float radius(std::size_t node) const { return std::sqrt(reaches_[node][3]); }
  [[nodiscard]] bool mirrored(std::size_t node) const { return centers_[node][3] < 0; }

 private:
  static Square transposed(const Square& m) {
    const Four a = shuffled<0, 4, 1, 5>(m[0], m[1]);
    const Four b = shuffled<0, 4, 1, 5>(m[2], m[3]);
    const Four c = shuffled<2, 6, 3, 7>(m[0], m[1]);
    const Four d = shuffled<2, 6, 3, 7>(m[2], m[3]);
    return {shuffled<0, 1, 4, 5>(a, b), shuffled<2, 3, 6, 7>(a, b), shuffled<0, 1, 4, 5>(c, d),
            shuffled<2, 3, 6, 7>(c, d)};
  }

  std::array<Square, 3> rows_;
  Square centers_;
  Square reaches_;
};

}  // namespace tactus
