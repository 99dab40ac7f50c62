#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>
#include "core/internal/compiler/hints.h"

// Large arrays grow by a sixteenth, where std::vector would double and could leave half of them unused.
namespace tactus {

template <class Items>
std::uint32_t count_of(const Items& items) {
  return static_cast<std::uint32_t>(items.size());
}

template <class T>
void make_room(std::vector<T>& items, std::size_t size) {
  if (size > items.capacity()) [[unlikely]]
    items.reserve(size + size / 16 + 4);
}

template <class T>
void append(std::vector<T>& items, std::type_identity_t<T>&& item) {
  make_room(items, items.size() + 1);
  items.push_back(std::move(item));
}

/// `item` may be one of `items`.
template <class T>
inline void append(std::vector<T>& items, const std::type_identity_t<T>& item) {
  if (items.size() == items.capacity()) [[unlikely]]
    return append(items, T(item));
  items.push_back(item);
}

/// Makes `items` at least `size` long.
template <class T>
void grow_to(std::vector<T>& items, std::size_t size) {
  make_room(items, size);
  if (size > items.size()) items.resize(size);
}

/// Starts bringing `item` into the cache. A large world does not fit there, and its pools are in no useful order.
template <class T>
TACTUS_ALWAYS_INLINE inline void prefetch(const T& item) {
  constexpr std::size_t line = 64;
  const auto* bytes = reinterpret_cast<const char*>(&item);
  for (std::size_t offset = 0; offset < sizeof(T); offset += line) prefetch_line(bytes + offset);
  if constexpr (sizeof(T) > line) prefetch_line(bytes + sizeof(T) - 1);
}

/// Items that keep their index. Which index an item gets depends on history, so no result may depend on it.
template <class T>
class Pool {
 public:
  std::uint32_t add(const T& item) {
    if (free_.empty()) {
      append(items_, item);
      free_.reserve(items_.capacity());
      return count_of(items_) - 1;
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    items_[index] = item;
    return index;
  }

  /// Leaves a default item in the slot.
  void remove(std::uint32_t index) {
    items_[index] = {};
    free_.push_back(index);
  }

  void clear() {
    items_.clear();
    free_.clear();
  }

  T& operator[](std::uint32_t index) { return items_[index]; }
  const T& operator[](std::uint32_t index) const { return items_[index]; }
  /// Free ones included.
  [[nodiscard]] const std::vector<T>& slots() const { return items_; }
  [[nodiscard]] std::size_t size() const { return items_.size() - free_.size(); }

 private:
  std::vector<T> items_;
  std::vector<std::uint32_t> free_;
};

}  // namespace tactus
