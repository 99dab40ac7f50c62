#pragma once

#include <tactus/core/time.h>

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace tactus {

/// Reads a decimal such as "16.67", ".5" or "1e-3" as that many `unit`s, a power of ten of nanoseconds, with no
/// floating point on the way. What is finer than a nanosecond is rounded to the nearest. Nothing if it is negative,
/// too large or not a number.
std::optional<Duration> parse_duration(std::string_view text, Duration unit);

/// Stands in for std::from_chars of floats and doubles, which LLVM's library lacks before version 20.
template <class Real>
std::optional<Real> parse_real(std::string_view text);

/// Reads all of `text` as a number, in any locale.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  Number value{};
  if constexpr (requires { std::from_chars(text.data(), text.data(), value); }) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
  } else {
    return parse_real<Number>(text);
  }
}

/// Reads all of `text` as a finite number, in any locale.
std::optional<float> parse_float(std::string_view text);

/// A time as exact decimal seconds, such as "0.25".
std::string seconds_text(Duration time);

}  // namespace tactus
