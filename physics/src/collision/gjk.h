#pragma once

#include <tactus/core/math.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

namespace tactus::sim {

/// The Gilbert–Johnson–Keerthi search for the point of a difference of convex things, A − B, that is closest to some
/// point. It works in doubles: a gap of a millimetre over a floor of a kilometre has no direction in floats.
class Gjk {
 public:
  using Point = glm::dvec3;

  /// Of the simplex.
  struct Corner {
    Point point;  ///< Of the difference.
    Point on_b;
    std::uint16_t label = 0;  ///< The caller's.
  };

  /// `first` is any point of the difference.
  explicit Gjk(const Corner& first) : on_b_(first.on_b) { corners_[0] = first; }

  /// Before a descent, adds to the simplex, which may have up to three corners.
  void add(const Corner& corner) { corners_[count_++] = corner; }
  [[nodiscard]] std::span<const Corner> corners() const { return std::span(corners_).first(count_); }

  /// Returns the way from `from` to the closest point, or nothing if that is shorter than `touching`. A later call
  /// starts from the simplex that this one leaves. `next(normal, distance, corner)` is given the direction and the
  /// distance of the closest point so far. It sets the difference's lowest corner along that normal, and returns
  /// whether to go on.
  template <class Next>
  std::optional<Point> descend(const Point& from, double touching, const Next& next) {
    double last = HUGE_VAL;
    for (int round = 0;; ++round) {
      const Point way = reduce(from);
      const double distance = glm::length(way);
      if (distance < touching) return std::nullopt;
      if (distance >= last || round == 64 || !next(way * (1 / distance), distance, corners_[count_])) return way;
      last = distance;
      ++count_;
    }
  }

  /// B's part of the closest point.
  [[nodiscard]] const Point& on_b() const { return on_b_; }

 private:
  // Drops the corners that the closest point does not need, and returns the way from `from` to it.
  Point reduce(const Point& from);

  std::array<Corner, 4> corners_;
  int count_ = 1;
  Point on_b_;
};

}  // namespace tactus::sim
