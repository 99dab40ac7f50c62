#pragma once

#include <bit>

#include "core/internal/wide.h"

// What searches need of four-lane vectors, beyond their arithmetic.
namespace tactus::sim {

/// Removes the lowest of `bits`, and returns its lane.
inline std::uint32_t take_lane(unsigned& bits) {
  const auto lane = static_cast<std::uint32_t>(std::countr_zero(bits));
  bits &= bits - 1;
  return lane;
}

inline Wide unsigned_lanes(Wide v) { return std::bit_cast<Wide>(std::bit_cast<LaneFlags>(v) & INT32_MAX); }
inline WideVec in_every_lane(Vec3 v) { return {all(v.x), all(v.y), all(v.z)}; }

/// The greatest of the four, in every lane.
inline Wide greatest_lane(Wide v) {
  v = larger(v, shuffled<2, 3, 0, 1>(v, v));
  return larger(v, shuffled<1, 0, 3, 2>(v, v));
}
inline Wide least_lane(Wide v) {
  v = smaller(v, shuffled<2, 3, 0, 1>(v, v));
  return smaller(v, shuffled<1, 0, 3, 2>(v, v));
}

/// Finds which of a sequence of scores is the greatest, given four at a time.
class BestScore {
 public:
  void add(Wide scores) {
    places_ = larger(places_, scores > best_ ? next_ : Wide{});
    best_ = larger(scores, best_);
    next_ += 4;
  }
  [[nodiscard]] std::uint32_t place() const {
    return static_cast<std::uint32_t>(
        static_cast<int>(greatest_lane(best_ == greatest_lane(best_) ? places_ : Wide{})[0]));
  }

 private:
  Wide best_ = all(-HUGE_VALF);
  Wide places_{};
  Wide next_{0, 1, 2, 3};
};

}  // namespace tactus::sim
