#include <tactus/core/elementary.h>

#include "core/src/elementary/float_bits.h"

namespace tactus::elementary {
namespace {

constexpr DoubleDouble log_of_two{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

constexpr Series<16, 12, 3> exponential_series(factorial);
constexpr Series<14, 10, 3> logarithm_series([](int i) { return 2.0 * i + 1; });

/// Takes out the nearest multiple of log 2, which becomes the exponent, and sums Taylor's series for the rest.
template <class Real>
double exponential_of(Real x) {
  const double about = rounded(x);
  if (about > 710) return infinity;
  if (about < -746) return 0;
  if (without_sign(about) < 0x1p-64) return 1;
  const auto twos = static_cast<int>(about / log_of_two.high + (about < 0 ? -0.5 : 0.5));
  const Real rest = x - as<Real>(log_of_two) * Real{static_cast<double>(twos)};
  return scaled(DoubleDouble{exponential_series.at(rest)}, twos);
}

/// Of the size of a finite number other than zero, by log m = 2 atanh((m - 1) / (m + 1)) with m near 1. In
/// double-doubles it is right to about 69 bits, since a power multiplies its error by up to 745.
template <class Real>
Real logarithm_of(double x) {
  const Unpacked parts = unpack(x);
  const bool halve = parts.fraction() > 1.4142;
  const double near_one = halve ? parts.fraction() / 2 : parts.fraction();
  const double twos = parts.exponent + (halve ? 1 : 0);
  const Real ratio = Real{near_one - 1} / as<Real>(two_sum(near_one, 1));
  return as<Real>(log_of_two) * Real{twos} + (ratio + ratio) * logarithm_series.at(ratio * ratio);
}

template <class Real>
double exponential(double x) {
  return is_nan(x) ? not_a_number : exponential_of(Real{x});
}

template <class Real>
double logarithm(double x) {
  if (is_zero(x)) return -infinity;
  if (is_nan(x) || has_sign(x)) return not_a_number;
  return is_finite(x) ? rounded(logarithm_of<Real>(x)) : infinity;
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
template <class Real>
double power_of_size(double base, double exponent) {
  if (base == 1) return 1;
  if (is_zero(base) || !is_finite(base) || without_sign(exponent) > 0x1p64) {
    return (base > 1) == has_sign(exponent) ? 0 : infinity;
  }
  return exponential_of(logarithm_of<Real>(base) * Real{exponent});
}

template <class Real>
double power(double base, double exponent) {
  if (is_zero(exponent) || base == 1) return 1;
  if (is_nan(base) || is_nan(exponent)) return not_a_number;
  const Parity parity = has_sign(base) ? parity_of(exponent) : Parity::even;
  if (parity == Parity::fractional && is_finite(base) && !is_zero(base)) return not_a_number;
  const double size = power_of_size<Real>(without_sign(base), exponent);
  return parity == Parity::odd ? -size : size;
}

}  // namespace
}  // namespace tactus::elementary

namespace tactus {

using detail::Double;
using detail::Float;
using namespace elementary;

float exp(Float x) { return narrowed(exponential<double>(widened(x.value))); }
double exp(Double x) { return exponential<DoubleDouble>(x.value); }
float log(Float x) { return narrowed(logarithm<double>(widened(x.value))); }
double log(Double x) { return logarithm<DoubleDouble>(x.value); }

float pow(Float base, Float exponent) { return narrowed(power<double>(widened(base.value), widened(exponent.value))); }
double pow(Double base, Double exponent) { return power<DoubleDouble>(base.value, exponent.value); }
double pow(Float base, Double exponent) { return power<DoubleDouble>(widened(base.value), exponent.value); }
double pow(Double base, Float exponent) { return power<DoubleDouble>(base.value, widened(exponent.value)); }

}  // namespace tactus
