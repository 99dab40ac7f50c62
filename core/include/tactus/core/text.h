#pragma once

#include <tactus/core/math.h>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace tactus {

/// Parts of templates that have to be in a header. Nothing in here is API.
namespace detail {
void append(std::string& out, std::string_view text);
void append(std::string& out, float value);
void append(std::string& out, double value);
void append(std::string& out, Vec3 value);
inline void append(std::string& out, char letter) { out += letter; }
template <std::integral T>
void append(std::string& out, T value) {
  out += std::to_string(value);
}
}  // namespace detail

/// Joins text, numbers and vectors. A float gets the fewest digits that tell it from its neighbours, in any locale.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string out;
  (detail::append(out, parts), ...);
  return out;
}

/// `value` with exactly `decimals` digits after the point.
std::string fixed(double value, int decimals);

/// `count` with commas between its thousands.
std::string grouped(std::uint64_t count);

/// `text` as a JSON string, which is also safe to print: quotes and control characters are escaped, and bytes that
/// are not UTF-8 become U+FFFD.
std::string in_quotes(std::string_view text);

}  // namespace tactus
