#pragma once

#include <cstddef>
#include <cstdint>

// Whole numbers in as few bytes as they need, seven bits in each. Signed ones are zigzag-coded first.
namespace tactus {

inline constexpr std::size_t longest_leb128 = 10;

inline std::uint64_t zigzag(std::int64_t value) {
  const std::uint64_t doubled = static_cast<std::uint64_t>(value) << 1U;
  return value < 0 ? ~doubled : doubled;
}

inline std::int64_t unzigzag(std::uint64_t folded) {
  return static_cast<std::int64_t>((folded & 1U) != 0 ? ~(folded >> 1U) : folded >> 1U);
}

template <class Buffer>
void append_leb128(Buffer& out, std::uint64_t value) {
  using Byte = typename Buffer::value_type;
  for (; value >= 0x80; value >>= 7U) out.push_back(static_cast<Byte>((value & 0x7FU) | 0x80U));
  out.push_back(static_cast<Byte>(value));
}

/// Returns the byte after the number, or null if it is cut off or over 64 bits.
inline const std::byte* from_leb128(const std::byte* in, const std::byte* end, std::uint64_t& value) {
  value = 0;
  for (unsigned shift = 0; shift < 64 && in != end; shift += 7) {
    const auto byte = std::to_integer<std::uint64_t>(*in++);
    value |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return in;
  }
  return nullptr;
}

}  // namespace tactus
