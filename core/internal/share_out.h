#pragma once

#include <algorithm>
#include <cstdint>

#include "core/internal/workers.h"

namespace tactus {

/// Calls `task(index, thread)` for each index below `count`, `chunk` of them at a time. `workers` may be null.
template <class Task>
void share_out(Workers* workers, std::uint32_t count, std::uint32_t chunk, const Task& task) {
  const auto run = [&](std::uint32_t first, std::uint32_t end, int thread) {
    for (std::uint32_t index = first; index < end; ++index) task(index, thread);
  };
  if (workers == nullptr || workers->threads() == 1) return run(0, count, 0);
  workers->for_each((count + chunk - 1) / chunk, [&](std::size_t part, int thread) {
    const auto first = static_cast<std::uint32_t>(part * chunk);
    run(first, std::min(first + chunk, count), thread);
  });
}

}  // namespace tactus
