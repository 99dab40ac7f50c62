#pragma once

#include <tactus/core/state_io.h>

#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>

namespace tactus {

static_assert(std::endian::native == std::endian::little, "hashes and recordings are little-endian");

/// XXH3 of some bytes.
Hash hash_bytes(std::span<const std::byte> bytes, Hash seed = {});

/// Hashes a stream of values without allocating. Give it nothing with padding or an address in it.
class Hasher {
 public:
  template <class T>
  void add(const T& value) {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && sizeof(T) <= capacity);
    if (used_ + sizeof(T) > capacity) flush();
    std::memcpy(buffer_.data() + used_, &value, sizeof(T));
    used_ += sizeof(T);
  }

  /// Adds the length and the elements of a contiguous container.
  template <class Container>
  void add_all(const Container& items) {
    add(static_cast<std::uint64_t>(std::size(items)));
    add_bytes(std::as_bytes(std::span(std::data(items), std::size(items))));
  }

  [[nodiscard]] Hash finish() const { return hash_bytes({buffer_.data(), used_}, chain_); }

 private:
  static constexpr std::size_t capacity = 4096;

  void add_bytes(std::span<const std::byte> bytes);
  void flush();

  std::array<std::byte, capacity> buffer_;
  std::size_t used_ = 0;
  Hash chain_{};
};

}  // namespace tactus
