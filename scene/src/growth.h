#pragma once

#include <vector>

namespace tactus {

/// Makes room for one more element, growing by an eighth. Doubling would leave up to half of every array that has an
/// entry a node unused.
template <class T>
std::vector<T>& with_room(std::vector<T>& items) {
  if (items.size() == items.capacity()) [[unlikely]] {
    items.reserve(items.size() + items.size() / 8 + 16);
  }
  return items;
}

}  // namespace tactus
