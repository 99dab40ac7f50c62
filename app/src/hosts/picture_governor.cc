#include "app/src/hosts/picture_governor.h"

#include <algorithm>
#include <utility>

namespace tactus {

PictureGovernor::PictureGovernor(Freedom freedom) : freedom_(freedom), ladder_(1) {
  if (freedom.scale) ladder_.push_back({false, 0.75f});
  if (freedom.quality) ladder_.push_back({true, 1});
  if (freedom.quality && freedom.scale) ladder_.push_back({true, 0.75f});
  if (freedom.scale) ladder_.push_back({freedom.quality, 0.5f});
  lengths_.reserve(1024);
}

bool PictureGovernor::add(Duration length, Duration on_picture) {
  constexpr Duration slow = std::chrono::milliseconds(22);  // Under 45 frames a second.
  // A desktop gives a covered window about one frame a second.
  constexpr Duration throttled = std::chrono::milliseconds(500);
  if (settled_ || length > throttled) return false;
  lengths_.push_back(length);
  total_ += length;
  on_picture_ += on_picture;
  if (lengths_.size() < lengths_.capacity() && (total_ < std::chrono::seconds(1) || lengths_.size() < 5)) return false;

  // The median, so that one stall decides nothing.
  const auto middle = lengths_.begin() + std::ssize(lengths_) / 2;
  std::nth_element(lengths_.begin(), middle, lengths_.end());
  const Duration usual = *middle;
  const bool picture_is_the_cause = 2 * std::exchange(on_picture_, {}) > std::exchange(total_, {});
  lengths_.clear();
  if (const std::optional<Duration> before = std::exchange(before_step_, {}); before && usual * 10 > *before * 9) {
    // Under vsync, frames get shorter only in whole periods, so one step may show nothing where two would.
    if (++idle_steps_ == 2 || rung_ + 1 == ladder_.size()) {
      rung_ -= idle_steps_;
      return settled_ = true;
    }
  } else {
    idle_steps_ = 0;
  }
  if (usual <= slow || !picture_is_the_cause || rung_ + 1 == ladder_.size()) return false;
  before_step_ = usual;
  ++rung_;
  return true;
}

Finish PictureGovernor::limited(Finish wanted) const {
  if (ladder_[rung_].low) wanted.quality = Quality::low;
  wanted.scale *= ladder_[rung_].scale;
  return wanted;
}

}  // namespace tactus
