#include <tactus/core/elementary.h>

#include "core/src/elementary/float_bits.h"

namespace tactus::elementary {
namespace {

constexpr DoubleDouble log_of_two{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

constexpr auto exponential_terms = reciprocals<16>(factorial);
constexpr auto logarithm_terms = reciprocals<14>([](int i) { return 2.0 * i + 1; });

/// Takes out the nearest multiple of log 2, which becomes the exponent, and sums Taylor's series for the rest.
double exponential_of(DoubleDouble x) {
  if (x.high > 710) return infinity;
  if (x.high < -746) return 0;
  if (without_sign(x.high) < 0x1p-64) return 1;
  const auto twos = static_cast<int>(x.high / log_of_two.high + (x.high < 0 ? -0.5 : 0.5));
  const DoubleDouble rest = x - log_of_two * DoubleDouble{static_cast<double>(twos)};
  return scaled(polynomial<3>(exponential_terms, rest), twos);
}

/// Of the size of a finite number other than zero, by log m = 2 atanh((m - 1) / (m + 1)) with m near 1. It is right to
/// about 69 bits, since a power multiplies its error by up to 745.
DoubleDouble logarithm_of(double x) {
  const Unpacked parts = unpack(x);
  const bool halve = parts.fraction() > 1.4142;
  const double near_one = halve ? parts.fraction() / 2 : parts.fraction();
  const double twos = parts.exponent + (halve ? 1 : 0);
  const DoubleDouble ratio = DoubleDouble{near_one - 1} / two_sum(near_one, 1);
  return log_of_two * DoubleDouble{twos} + (ratio + ratio) * polynomial<3>(logarithm_terms, ratio * ratio);
}

double exponential(double x) { return is_nan(x) ? not_a_number : exponential_of({x}); }

double logarithm(double x) {
  if (is_zero(x)) return -infinity;
  if (is_nan(x) || has_sign(x)) return not_a_number;
  return is_finite(x) ? logarithm_of(x).high : infinity;
}

enum class Parity { even, odd, fractional };

/// Of a number other than zero. Infinities count as even, as all large doubles are.
Parity parity_of(double x) {
  if (!is_finite(x)) return Parity::even;
  const Unpacked parts = unpack(x);
  const int lowest_bit = parts.exponent - 52 + std::countr_zero(parts.significand);
  if (lowest_bit < 0) return Parity::fractional;
  return lowest_bit == 0 ? Parity::odd : Parity::even;
}

/// For a base that is not negative and an exponent that is not zero.
double power_of_size(double base, double exponent) {
  if (base == 1) return 1;
  if (is_zero(base) || !is_finite(base) || without_sign(exponent) > 0x1p64) {
    return (base > 1) == has_sign(exponent) ? 0 : infinity;
  }
  return exponential_of(logarithm_of(base) * DoubleDouble{exponent});
}

double power(double base, double exponent) {
  if (is_zero(exponent) || base == 1) return 1;
  if (is_nan(base) || is_nan(exponent)) return not_a_number;
  const Parity parity = has_sign(base) ? parity_of(exponent) : Parity::even;
  if (parity == Parity::fractional && is_finite(base) && !is_zero(base)) return not_a_number;
  const double size = power_of_size(without_sign(base), exponent);
  return parity == Parity::odd ? -size : size;
}

}  // namespace
}  // namespace tactus::elementary

namespace tactus {

using detail::Double;
using detail::Float;
using namespace elementary;

float exp(Float x) { return narrowed(exponential(widened(x.value))); }
double exp(Double x) { return exponential(x.value); }
float log(Float x) { return narrowed(logarithm(widened(x.value))); }
double log(Double x) { return logarithm(x.value); }

float pow(Float base, Float exponent) { return narrowed(power(widened(base.value), widened(exponent.value))); }
double pow(Double base, Double exponent) { return power(base.value, exponent.value); }
double pow(Float base, Double exponent) { return power(widened(base.value), exponent.value); }
double pow(Double base, Float exponent) { return power(base.value, widened(exponent.value)); }

}  // namespace tactus
