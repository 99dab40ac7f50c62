#pragma once

#include <tactus/core/time.h>

#include <string_view>

namespace tactus {

class Trace;

/// Marks a span of host time in a trace, from its making to the end of its scope. Without `--trace` it does nothing.
class [[nodiscard]] Zone {
 public:
  Zone(const Zone&) = delete;
  Zone& operator=(const Zone&) = delete;
  ~Zone();

 private:
  friend class Trace;
  Zone(Trace* trace, std::size_t entry) : trace_(trace), entry_(entry) {}

  Trace* trace_;
  std::size_t entry_;
};

}  // namespace tactus
