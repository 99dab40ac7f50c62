#include <tactus/core/elementary.h>

#include <cmath>
#include <utility>

#include "core/src/elementary/float_bits.h"

namespace tactus::elementary {
namespace {

constexpr DoubleDouble quarter_turn{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
constexpr DoubleDouble half_turn{2 * quarter_turn.high, 2 * quarter_turn.low};

/// Below this the sine, the tangent and the arc sine of a number round to the number.
constexpr double tiny = 0x1p-27;

/// The binary digits of 2/π. The point comes after the second word.
constexpr std::array<std::uint32_t, 40> two_over_pi{
    0x00000000, 0x00000000, 0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041,
    0xFE5163AB, 0xDEBBC561, 0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E,
    0xE88235F5, 0x2EBB4484, 0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B,
    0x1FF897FF, 0xDE05980F, 0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D,
    0x7527BAC7, 0xEBE5F17B, 0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB};

/// atan(0/8) to atan(8/8).
constexpr std::array<DoubleDouble, 9> arc_tangents_of_eighths{{{0, 0},
                                                               {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
                                                               {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                                               {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
                                                               {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                                               {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
                                                               {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                                               {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
                                                               {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}}};

constexpr Series<10, 6, 2> sine_series([](int i) { return factorial(2 * i + 1); });
constexpr Series<10, 8, 2> cosine_series([](int i) { return factorial(2 * i); });
constexpr Series<8, 6, 1> arc_tangent_series([](int i) { return 2.0 * i + 1; });

/// An angle, less its whole turns.
template <class Real>
struct Reduced {
  unsigned quarters;
  Real rest;  ///< In [-π/4, π/4].
};

/// Payne and Hanek's reduction, of the angle's size. It multiplies by only those 192 digits of 2/π that decide the
/// quarter and the fraction: earlier ones give whole turns. No double is within 2^-62 of a multiple of π/2, so at least
/// 75 bits of the rest are right.
Reduced<DoubleDouble> reduce_exactly(double angle) {
  const Unpacked parts = unpack(angle);
  const auto first_digit = static_cast<unsigned>(parts.exponent + 10);
  constexpr std::uint64_t word = std::uint64_t{1} << 32U;

  // Long multiplication, lowest word first. The product's two highest bits count quarters.
  std::array<std::uint32_t, 6> product{};
  std::uint64_t carry = 0;
  for (unsigned i = 0; i < product.size(); ++i) {
    const unsigned at = first_digit / 32 + 5 - i;
    const std::uint64_t digits = (two_over_pi[at] * word + two_over_pi[at + 1]) << (first_digit % 32) >> 32U;
    const std::uint64_t low = digits * (parts.significand % word) + carry % word;
    product[i] = static_cast<std::uint32_t>(low);
    carry = low / word + carry / word + digits * (parts.significand / word);
  }

  // Past half a quarter, count back from the next one.
  const bool back = (product[5] >> 29U) % 2 == 1;
  const std::uint32_t flip = back ? 0xFFFFFFFFU : 0;
  DoubleDouble fraction{((product[5] ^ flip) % (1U << 30U)) * 0x1p-30};
  for (int i = 4; i > 0; --i) {
    const DoubleDouble sum = fast_two_sum(fraction.high, (product[i] ^ flip) * power_of_two(32 * i - 190));
    fraction = {sum.high, fraction.low + sum.low};
  }
  const DoubleDouble rest = fraction * quarter_turn;
  return {(product[5] >> 30U) + (back ? 1 : 0), back ? -rest : rest};
}

/// Of the angle's size.
template <class Real>
Reduced<Real> reduce(double angle) {
  const double size = without_sign(angle);
  if (size <= quarter_turn.high / 2) return {0, Real{size}};
  if (std::same_as<Real, double> && size < 0x1p20) {
    // Cody and Waite's reduction is enough for a float: the first part of π/2 has 33 bits, so its product is exact.
    const auto quarters = (static_cast<unsigned>(size * (2 / quarter_turn.high)) + 1) / 2;
    return {quarters, Real{(size - quarters * 0x1.921fb544p+0) - quarters * 0x1.0b4611a626331p-34}};
  }
  const auto [quarters, rest] = reduce_exactly(size);
  return {quarters, as<Real>(rest)};
}

template <class Real>
Real sine_of(Reduced<Real> angle) {
  const Real x = -(angle.rest * angle.rest);
  const Real value = angle.quarters % 2 == 0 ? angle.rest * sine_series.at(x) : cosine_series.at(x);
  return angle.quarters % 4 < 2 ? value : -value;
}

template <class Real>
Real cosine_of(Reduced<Real> angle) {
  return sine_of<Real>({angle.quarters + 1, angle.rest});
}

double negated_if(bool negate, double value) { return negate ? -value : value; }

template <class Real>
double sine(double angle) {
  if (!is_finite(angle)) return not_a_number;
  if (without_sign(angle) < tiny) return angle;
  return negated_if(has_sign(angle), rounded(sine_of(reduce<Real>(angle))));
}

template <class Real>
double cosine(double angle) {
  if (!is_finite(angle)) return not_a_number;
  if (without_sign(angle) < tiny) return 1;
  return rounded(cosine_of(reduce<Real>(angle)));
}

template <class Real>
double tangent(double angle) {
  if (!is_finite(angle)) return not_a_number;
  if (without_sign(angle) < tiny) return angle;
  const Reduced<Real> reduced = reduce<Real>(angle);
  return negated_if(has_sign(angle), rounded(sine_of(reduced) / cosine_of(reduced)));
}

/// The angle of the point (x, y), or of (-x, y) if `left`. Neither is negative, and the larger is of moderate size.
/// It is measured from the nearest slope of whole eighths, so the series sees no more than 1/16.
template <class Real>
double angle_of(Real y, Real x, bool left) {
  const bool steep = rounded(y) > rounded(x);
  if (steep) std::swap(x, y);
  const int eighths = (static_cast<int>(16 * rounded(y) / rounded(x)) + 1) / 2;
  const Real slope{eighths / 8.0};
  const Real rest = (y - slope * x) / (x + slope * y);
  Real angle = as<Real>(arc_tangents_of_eighths[eighths]) + rest * arc_tangent_series.at(-(rest * rest));
  if (steep) angle = as<Real>(quarter_turn) - angle;
  return rounded(left ? as<Real>(half_turn) - angle : angle);
}

/// atan2(|y|, x).
template <class Real>
double upper_angle(double y, double x) {
  const bool left = has_sign(x);
  if (!is_finite(y) && !is_finite(x)) return angle_of(Real{1}, Real{1}, left);
  if (is_zero(y) || !is_finite(x)) return left ? half_turn.high : 0;
  if (is_zero(x) || !is_finite(y)) return quarter_turn.high;
  const Unpacked rise = unpack(y);
  const Unpacked run = unpack(x);
  const int exponent = rise.exponent - run.exponent;
  if (exponent > 64) return quarter_turn.high;
  if (exponent >= -64) return angle_of(Real{rise.fraction() * power_of_two(exponent)}, Real{run.fraction()}, left);
  return left ? half_turn.high : scaled(DoubleDouble{rise.fraction()} / DoubleDouble{run.fraction()}, exponent);
}

template <class Real>
double angle_to(double y, double x) {
  return is_nan(y) || is_nan(x) ? not_a_number : negated_if(has_sign(y), upper_angle<Real>(y, x));
}

/// sqrt(1 - side²), with one step of Newton's method.
template <class Real>
Real other_side(double side) {
  if constexpr (std::same_as<Real, double>) return std::sqrt((1 - side) * (1 + side));
  const DoubleDouble square = two_sum(1, -side) * two_sum(1, side);
  if (square.high == 0) return {};
  const double root = std::sqrt(square.high);
  return as<Real>(fast_two_sum(root, (square - two_product(root, root)).high / (2 * root)));
}

template <class Real>
double arc_sine(double x) {
  if (is_nan(x) || without_sign(x) > 1) return not_a_number;
  if (without_sign(x) < tiny) return x;
  return negated_if(has_sign(x), angle_of(Real{without_sign(x)}, other_side<Real>(x), false));
}

template <class Real>
double arc_cosine(double x) {
  if (is_nan(x) || without_sign(x) > 1) return not_a_number;
  if (without_sign(x) < 0x1p-64) return quarter_turn.high;
  return angle_of(other_side<Real>(x), Real{without_sign(x)}, has_sign(x));
}

/// Written out, since GLM's order of summing depends on how it is configured.
using Components = std::array<double, 4>;

/// The length of `a + sign * b`.
double length_of_sum(const Components& a, double sign, const Components& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] + sign * b[i]) * (a[i] + sign * b[i]);
  return std::sqrt(sum);
}

/// Shoemake's formula. The angle comes from the two chords (Kahan), since an arc cosine loses small ones.
template <class Real>
Components along_arc(const Components& from, const Components& to, double fraction) {
  double chord = length_of_sum(from, -1, to);
  double opposite = length_of_sum(from, 1, to);
  const bool flip = chord > opposite;
  if (flip) std::swap(chord, opposite);
  const double angle = 2 * angle_to<Real>(chord, opposite);
  const double whole = sine<Real>(angle);
  const double of_from = angle < 0x1p-64 ? 1 - fraction : sine<Real>((1 - fraction) * angle) / whole;
  const double of_to = negated_if(flip, angle < 0x1p-64 ? fraction : sine<Real>(fraction * angle) / whole);
  Components result;
  for (std::size_t i = 0; i < result.size(); ++i) {
    const double sum = of_from * from[i] + of_to * to[i];
    result[i] = is_nan(sum) ? not_a_number : sum;
  }
  return result;
}

Components components_of(Quat q) { return {widened(q.w), widened(q.x), widened(q.y), widened(q.z)}; }
Components components_of(glm::dquat q) { return {q.w, q.x, q.y, q.z}; }

}  // namespace
}  // namespace tactus::elementary

namespace tactus {

using detail::Double;
using detail::Float;
using namespace elementary;

float sin(Float angle) { return narrowed(sine<double>(widened(angle.value))); }
double sin(Double angle) { return sine<DoubleDouble>(angle.value); }
float cos(Float angle) { return narrowed(cosine<double>(widened(angle.value))); }
double cos(Double angle) { return cosine<DoubleDouble>(angle.value); }
float tan(Float angle) { return narrowed(tangent<double>(widened(angle.value))); }
double tan(Double angle) { return tangent<DoubleDouble>(angle.value); }

float asin(Float sine) { return narrowed(arc_sine<double>(widened(sine.value))); }
double asin(Double sine) { return arc_sine<DoubleDouble>(sine.value); }
float acos(Float cosine) { return narrowed(arc_cosine<double>(widened(cosine.value))); }
double acos(Double cosine) { return arc_cosine<DoubleDouble>(cosine.value); }

float atan2(Float y, Float x) { return narrowed(angle_to<double>(widened(y.value), widened(x.value))); }
double atan2(Double y, Double x) { return angle_to<DoubleDouble>(y.value, x.value); }
double atan2(Float y, Double x) { return angle_to<DoubleDouble>(widened(y.value), x.value); }
double atan2(Double y, Float x) { return angle_to<DoubleDouble>(y.value, widened(x.value)); }

Quat slerp(detail::Operand<Quat> from, detail::Operand<Quat> to, detail::Fraction fraction) {
  const auto [w, x, y, z] = along_arc<double>(components_of(from.value), components_of(to.value), fraction.value);
  return {narrowed(w), narrowed(x), narrowed(y), narrowed(z)};
}

glm::dquat slerp(detail::Operand<glm::dquat> from, detail::Operand<glm::dquat> to, detail::Fraction fraction) {
  const auto [w, x, y, z] = along_arc<DoubleDouble>(components_of(from.value), components_of(to.value), fraction.value);
  return {w, x, y, z};
}

}  // namespace tactus
