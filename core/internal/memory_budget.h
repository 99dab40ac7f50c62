#pragma once

#include <tactus/core/error.h>

#include <algorithm>
#include <cstdint>

namespace tactus {

/// How much memory reading one file may ask for. A few compressed bytes can stand for any amount.
class MemoryBudget {
 public:
  /// `limit_name` is the setting that raises it. On a 32-bit system it stops at what one block can hold.
  MemoryBudget(std::uint64_t limit, std::string_view limit_name)
      : limit_(std::min<std::uint64_t>(limit, PTRDIFF_MAX)), limit_name_(limit_name) {}

  /// Call it before allocating. Throws if the items do not fit.
  void spend(std::uint64_t count, std::uint64_t bytes_each = 1) {
    if (bytes_each != 0 && count > (limit_ - spent_) / bytes_each) {
      fail("it needs more than the limit of ", grouped(limit_), " bytes of memory (", limit_name_, ")");
    }
    spent_ += count * bytes_each;
  }

 private:
  std::uint64_t limit_;
  std::string_view limit_name_;
  std::uint64_t spent_ = 0;
};

}  // namespace tactus
