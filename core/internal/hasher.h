#pragma once

#include <tactus/core/state_io.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>

namespace tactus {

static_assert(std::endian::native == std::endian::little, "hashes and recordings are little-endian");

/// Processors differ in the sign of the NaN that 0 / 0 gives, so every NaN is hashed as the same one.
template <class Number>
Number with_one_nan(Number value) {
  if constexpr (std::is_floating_point_v<Number>) {
    return std::isnan(value) ? std::numeric_limits<Number>::quiet_NaN() : value;
  }
  return value;
}

/// XXH3 of some bytes.
Hash hash_bytes(std::span<const std::byte> bytes, Hash seed = {});

/// The same of bytes that come in portions.
class RunningHash {
 public:
  RunningHash();
  RunningHash(RunningHash&&) noexcept;
  RunningHash& operator=(RunningHash&&) noexcept;
  ~RunningHash();

  void add(std::span<const std::byte> bytes);
  [[nodiscard]] Hash so_far() const;

 private:
  struct Digest;
  std::unique_ptr<Digest> digest_;
};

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

  /// The same as `add` of each `Narrow` in `numbers`, converted to a `Wide`, and `with_one_nan`.
  template <class Narrow, class Wide>
  void add_each(std::span<const std::byte> numbers) {
    while (!numbers.empty()) {
      if (used_ + sizeof(Wide) > capacity) flush();
      const std::size_t count = std::min(numbers.size() / sizeof(Narrow), (capacity - used_) / sizeof(Wide));
      const std::byte* const in = numbers.data();
      std::byte* const out = buffer_.data() + used_;
      std::size_t i = 0;
      for (; i + 16 <= count; i += 16) widen<Narrow, Wide, 16>(in + i * sizeof(Narrow), out + i * sizeof(Wide));
      for (; i < count; ++i) widen<Narrow, Wide, 1>(in + i * sizeof(Narrow), out + i * sizeof(Wide));
      used_ += count * sizeof(Wide);
      numbers = numbers.subspan(count * sizeof(Narrow));
    }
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

  // A fixed count, so that compilers vectorise it.
  template <class Narrow, class Wide, std::size_t Count>
  static void widen(const std::byte* in, std::byte* out) {
    std::array<Narrow, Count> narrow;
    std::array<Wide, Count> wide;
    std::memcpy(narrow.data(), in, sizeof narrow);
    for (std::size_t i = 0; i < Count; ++i) wide[i] = with_one_nan(narrow[i]);  // NOLINT(bugprone-signed-char-misuse)
    std::memcpy(out, wide.data(), sizeof wide);
  }

  void add_bytes(std::span<const std::byte> bytes);
  void flush();

  std::array<std::byte, capacity> buffer_;
  std::size_t used_ = 0;
  Hash chain_{};
};

}  // namespace tactus
