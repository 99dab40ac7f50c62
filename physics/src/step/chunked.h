#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/internal/share_out.h"
#include "core/internal/storage.h"

namespace tactus::sim {

/// A list that threads fill together, each its own chunks, and that reads in the same order whoever filled it.
template <class T>
class Chunked {
 public:
  /// Calls `fill(first, end, out)` for the indices below `count`, a range at a time.
  template <class Fill>
  void fill(Workers* workers, std::size_t count, const Fill& fill) {
    constexpr std::size_t chunk_size = 512;
    used_ = (count + chunk_size - 1) / chunk_size;
    grow_to(chunks_, used_);
    share_out(workers, static_cast<std::uint32_t>(used_), 1, [&](std::size_t index, int /*thread*/) {
      chunks_[index].items.clear();
      fill(index * chunk_size, std::min(count, (index + 1) * chunk_size), chunks_[index].items);
    });
  }

  template <class Visit>
  void for_each(const Visit& visit) {
    for (Chunk& chunk : std::span(chunks_).first(used_)) {
      for (T& item : chunk.items) visit(item);
    }
  }

 private:
  struct alignas(64) Chunk {
    std::vector<T> items;
  };

  std::vector<Chunk> chunks_;
  std::size_t used_ = 0;
};

}  // namespace tactus::sim
