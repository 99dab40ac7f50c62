#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>

#include "render/src/assets/access.h"

namespace tactus::gpu {

/// The GPU's copies of meshes or images, found by content. Each lasts as long as a handle that it was made for.
template <class Copy>
class Residency {
 public:
  /// `variant` tells apart copies of one content. The reference is good until the next sweep.
  template <class Handle, class Make>
  Copy& find(const Handle& handle, std::uint64_t variant, const Make& make) {
    const std::uint64_t key = static_cast<std::uint64_t>(handle.hash()) ^ variant;
    auto found = entries_.find(key);
    if (found == entries_.end()) found = entries_.emplace(key, Resident{{}, make()}).first;
    if (found->second.user.expired()) found->second.user = RenderAccess::content(handle);
    return found->second.copy;
  }

  /// Frees the copies whose handles are gone.
  void sweep() {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.user.expired(); });
  }

  [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(entries_.size()); }

 private:
  struct Resident {
    std::weak_ptr<const void> user;
    Copy copy;
  };
  std::unordered_map<std::uint64_t, Resident> entries_;
};

}  // namespace tactus::gpu
