#pragma once

#include <algorithm>

namespace tactus {

/// So much a second, of which some can be saved up: a token bucket.
class Allowance {
 public:
  Allowance(double a_second, double most) : a_second_(a_second), most_(most), left_(most) {}

  /// False if there is not that much left.
  [[nodiscard]] bool spend(double amount, double at_seconds) {
    left_ = std::min(left_ + std::max(at_seconds - at_, 0.0) * a_second_, most_);
    at_ = at_seconds;
    if (amount > left_) return false;
    left_ -= amount;
    return true;
  }

 private:
  double a_second_;
  double most_;
  double left_;
  double at_ = 0;
};

}  // namespace tactus
