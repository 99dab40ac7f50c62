#pragma once

#include <tactus/core/id.h>
#include <tactus/core/state.h>

#include <cstdint>
#include <vector>

#include "core/internal/hasher.h"

namespace tactus {

/// Hands out ids and knows which are live. The next id depends only on its state, so a copy is a snapshot.
template <class IdType>
class IdPool {
 public:
  IdType create() {
    if (free_.empty()) {
      free_.push_back(slots());
      generations_.push_back(0);
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    return {index, ++generations_[index]};
  }

  /// `id` must be live.
  void destroy(IdType id) {
    ++generations_[id.index];
    free_.push_back(id.index);
  }

  [[nodiscard]] bool contains(IdType id) const {
    return id.index < generations_.size() && generations_[id.index] == id.generation && live(id.index);
  }
  [[nodiscard]] bool live(std::uint32_t index) const { return (generations_[index] & 1U) != 0; }
  [[nodiscard]] IdType id_at(std::uint32_t index) const { return {index, generations_[index]}; }
  /// One more than the highest index ever handed out.
  [[nodiscard]] std::uint32_t slots() const { return static_cast<std::uint32_t>(generations_.size()); }
  [[nodiscard]] std::size_t size() const { return generations_.size() - free_.size(); }
  [[nodiscard]] std::size_t bytes() const { return (generations_.size() + free_.size()) * sizeof(std::uint32_t); }

  void state(State& state) {
    state("generations", generations_);
    state("free", free_);
  }

  friend bool operator==(const IdPool&, const IdPool&) = default;

  /// Whether the free list holds each slot that is not live, once. Ask after reading bytes from outside.
  [[nodiscard]] bool consistent() const {
    std::vector<std::uint32_t> unused;
    for (std::uint32_t index = 0; index < slots(); ++index) {
      if (!live(index)) unused.push_back(index);
    }
    std::vector<std::uint32_t> sorted = free_;
    std::sort(sorted.begin(), sorted.end());
    return sorted == unused;
  }

  void hash(Hasher& hasher) const {
    hasher.add_all(generations_);
    hasher.add_all(free_);
  }

 private:
  std::vector<std::uint32_t> generations_;  // Odd while the slot is in use.
  std::vector<std::uint32_t> free_;
};

}  // namespace tactus
