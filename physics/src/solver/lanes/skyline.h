#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/internal/storage.h"
#include "physics/src/lanes/tiles.h"

namespace tactus::sim::TACTUS_LANES {

/// The block LDLᵀ factors of a symmetric matrix of tiles, whose rows each start at a column of their own: skyline form.
/// It needs doubles, because the load on a rope can outweigh its links ten thousand times.
class Skyline {
 public:
  void clear() {
    rows_.clear();
    used_ = 0;
  }

  /// Adds and factors a row: `tile_at(column)` from column `first` on, and then `diagonal`. An unknown whose pivot is
  /// no more than its part of `least_pivots` is unused or repeats earlier ones, and is left at zero.
  template <class TileAt>
  void add_row(std::uint32_t first, const TileAt& tile_at, const Tile& diagonal, const glm::dvec3& least_pivots) {
    const std::uint32_t index = count_of(rows_), offset = used_;
    used_ += index - first;
    grow_to(lower_, used_);
    grow_to(reduced_, index);
    Tile pivot = diagonal;
    for (std::uint32_t j = first; j < index; ++j) {
      const Row& above = rows_[j];
      Tile tile = tile_at(j);
      for (std::uint32_t k = std::max(first, above.first); k < j; ++k)
        tile = tile - outer(reduced_[k], lower(above, k));
      reduced_[j] = tile;
      above.pivot.forwards(tile);
      Tile divided = scaled(tile, above.pivot.inverses);
      pivot = pivot - outer(divided, tile);
      above.pivot.backwards(divided);
      lower_[offset + (j - first)] = divided;
    }
    Row& row = rows_.emplace_back();
    row.first = first;
    row.offset = offset;
    row.pivot.factor(pivot, least_pivots);
  }

  /// Turns the right-hand side into the solution.
  void solve(std::span<glm::dvec3> values) const {
    for (std::uint32_t i = 0; i < rows_.size(); ++i) {
      for (std::uint32_t j = rows_[i].first; j < i; ++j) values[i] -= lower(rows_[i], j) * values[j];
    }
    for (std::uint32_t i = 0; i < rows_.size(); ++i) {
      glm::dvec3 value = values[i];
      rows_[i].pivot.forwards(value);
      value *= rows_[i].pivot.inverses;
      rows_[i].pivot.backwards(value);
      values[i] = value;
    }
    for (std::uint32_t i = count_of(rows_); i-- > 0;) {
      for (std::uint32_t j = rows_[i].first; j < i; ++j) values[j] -= into(lower(rows_[i], j), values[i]);
    }
  }

 private:
  // A tile of D, as LDLᵀ again. To divide by it is to go forwards, multiply by the inverses, and go backwards.
  struct Pivot {
    glm::dvec3 inverses{};
    double yx = 0, zx = 0, zy = 0;

    void factor(const Tile& tile, const glm::dvec3& least) {
      const auto inverse_of = [](double pivot, double least_pivot) { return pivot > least_pivot ? 1 / pivot : 0; };
      inverses.x = inverse_of(tile.x[0], least.x);
      yx = tile.x[1] * inverses.x;
      zx = tile.x[2] * inverses.x;
      inverses.y = inverse_of(tile.y[1] - tile.x[1] * yx, least.y);
      const double reduced_zy = tile.y[2] - tile.x[2] * yx;
      zy = reduced_zy * inverses.y;
      inverses.z = inverse_of(tile.z[2] - tile.x[2] * zx - reduced_zy * zy, least.z);
    }

    template <class Three>
    void forwards(Three& v) const {
      v.y -= v.x * yx;
      v.z = v.z - v.x * zx - v.y * zy;
    }

    template <class Three>
    void backwards(Three& v) const {
      v.y -= v.z * zy;
      v.x = v.x - v.z * zx - v.y * yx;
    }
  };

  struct Row {
    std::uint32_t first = 0;   // Column.
    std::uint32_t offset = 0;  // In `lower_`.
    Pivot pivot;
  };

  [[nodiscard]] const Tile& lower(const Row& row, std::uint32_t column) const {
    return lower_[row.offset + (column - row.first)];
  }

  std::vector<Row> rows_;
  std::vector<Tile> lower_;  // L, row by row.
  std::uint32_t used_ = 0;
  std::vector<Tile> reduced_;  // LD, of the row that is being added.
};

}  // namespace tactus::sim::TACTUS_LANES
