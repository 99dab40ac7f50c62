#pragma once

#include <bit>
#include <cstdint>
#include <limits>

#include "core/src/elementary/double_double.h"

// Numbers taken apart and put together with integers. Linking an app with -ffast-math makes the processor treat
// subnormal numbers as zero, and processors differ in the NaNs that they make, so neither is left to the processor.
namespace tactus::elementary {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::bit_cast<double>(std::uint64_t{0x7FF8} << 48U);
inline constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63U;
inline constexpr std::uint64_t leading_bit = std::uint64_t{1} << 52U;

constexpr std::uint64_t bits_of(double x) { return std::bit_cast<std::uint64_t>(x); }
constexpr bool has_sign(double x) { return (bits_of(x) & sign_bit) != 0; }
constexpr double without_sign(double x) { return std::bit_cast<double>(bits_of(x) & ~sign_bit); }
constexpr bool is_zero(double x) { return (bits_of(x) & ~sign_bit) == 0; }
constexpr bool is_finite(double x) { return (bits_of(x) & ~sign_bit) < bits_of(infinity); }
constexpr bool is_nan(double x) { return (bits_of(x) & ~sign_bit) > bits_of(infinity); }

/// For an exponent from -1022 to 1023.
constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52U);
}

/// The size of a number, as `fraction() * 2^exponent`.
struct Unpacked {
  std::uint64_t significand;  ///< Its highest bit is `leading_bit`.
  int exponent;

  /// In [1, 2).
  [[nodiscard]] constexpr double fraction() const {
    return std::bit_cast<double>(bits_of(1) | (significand - leading_bit));
  }
};

/// For a finite number other than zero.
constexpr Unpacked unpack(double x) {
  const std::uint64_t bits = bits_of(x) & ~sign_bit;
  if (bits >= leading_bit) return {bits % leading_bit + leading_bit, static_cast<int>(bits >> 52U) - 1023};
  const int shift = std::countl_zero(bits) - 11;
  return {bits << shift, -1022 - shift};
}

/// `value / 2^shift`, rounded to the nearest. A tie goes by the sign of `rest`, or without one to the even side.
constexpr std::uint64_t shifted_down(std::uint64_t value, int shift, double rest) {
  if (shift > 63) return 0;
  const std::uint64_t kept = value >> shift;
  const std::uint64_t dropped = value - (kept << shift);
  const std::uint64_t half = std::uint64_t{1} << (shift - 1);
  const bool tie_goes_up = rest == 0 ? kept % 2 == 1 : rest > 0;
  return dropped > half || (dropped == half && tie_goes_up) ? kept + 1 : kept;
}

/// `value * 2^exponent` for a positive value, rounded once even where that is subnormal.
constexpr double scaled(DoubleDouble value, int exponent) {
  const Unpacked parts = unpack(value.high);
  exponent += parts.exponent;
  if (exponent > 1023) return infinity;
  if (exponent >= -1022) return parts.fraction() * power_of_two(exponent);
  return std::bit_cast<double>(shifted_down(parts.significand, -1022 - exponent, value.low));
}

constexpr double widened(float x) {
  const auto bits = std::bit_cast<std::uint32_t>(x);
  if ((bits & 0x7F800000U) != 0) return x;
  const double size = (bits & 0x007FFFFFU) * 0x1p-149;
  return bits >> 31U != 0 ? -size : size;
}

constexpr float narrowed(double x) {
  if (is_nan(x)) return std::bit_cast<float>(std::uint32_t{0x7FC00000});
  if (is_zero(x) || without_sign(x) >= 0x1p-126) return static_cast<float>(x);
  const Unpacked parts = unpack(x);
  const auto size = static_cast<std::uint32_t>(shifted_down(parts.significand, 52 - 149 - parts.exponent, 0));
  return std::bit_cast<float>(has_sign(x) ? size | 0x80000000U : size);
}

}  // namespace tactus::elementary
