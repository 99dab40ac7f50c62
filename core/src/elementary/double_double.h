#pragma once

#include <array>
#include <cfloat>
#include <cstddef>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || FLT_EVAL_METHOD != 0
#error "Tactus's maths needs each operation rounded as IEEE 754 says: no unsafe maths flags, and SSE2 in place of x87."
#endif

// Double-double arithmetic (Dekker): a number is the sum of two doubles, which holds about 106 bits. The elementary
// functions work in it and round once, at the end.
namespace tactus::elementary {

struct DoubleDouble {
  double high = 0;  ///< The nearest double.
  double low = 0;   ///< What is left.
};

/// Fast2Sum: the exact sum, if `larger` is zero or at least as large as `smaller`.
constexpr DoubleDouble fast_two_sum(double larger, double smaller) {
  const double sum = larger + smaller;
  return {sum, smaller - (sum - larger)};
}

/// Knuth's 2Sum: the exact sum.
constexpr DoubleDouble two_sum(double a, double b) {
  const double sum = a + b;
  const double b_kept = sum - a;
  return {sum, (a - (sum - b_kept)) + (b - b_kept)};
}

/// Veltkamp's splitting into two halves of 26 bits, whose products are exact.
constexpr DoubleDouble halves(double value) {
  const double spread = value * (0x1p27 + 1);
  const double high = spread - (spread - value);
  return {high, value - high};
}

/// Dekker's exact product.
constexpr DoubleDouble two_product(double a, double b) {
  const DoubleDouble x = halves(a);
  const DoubleDouble y = halves(b);
  const double product = a * b;
  return {product, (((x.high * y.high - product) + x.high * y.low) + x.low * y.high) + x.low * y.low};
}

constexpr DoubleDouble operator-(DoubleDouble a) { return {-a.high, -a.low}; }

constexpr DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble sum = two_sum(a.high, b.high);
  return fast_two_sum(sum.high, sum.low + (a.low + b.low));
}

constexpr DoubleDouble operator-(DoubleDouble a, DoubleDouble b) { return a + -b; }

constexpr DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble product = two_product(a.high, b.high);
  return fast_two_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

constexpr DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
  const double first = a.high / b.high;
  return fast_two_sum(first, (a - b * DoubleDouble{first}).high / b.high);
}

/// The coefficients of a Taylor series: `1 / divisor(0)`, `1 / divisor(1)` and so on.
template <std::size_t Count>
consteval std::array<DoubleDouble, Count> reciprocals(double (*divisor)(int)) {
  std::array<DoubleDouble, Count> terms;
  for (std::size_t i = 0; i < Count; ++i) terms[i] = DoubleDouble{1} / DoubleDouble{divisor(static_cast<int>(i))};
  return terms;
}

/// Exact up to 22.
constexpr double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

/// Horner's rule. Only the first `Precise` terms are large enough to need more than a double.
template <std::size_t Precise, std::size_t Count>
DoubleDouble polynomial(const std::array<DoubleDouble, Count>& terms, DoubleDouble x) {
  double tail = 0;
  for (std::size_t i = Count; i > Precise; --i) tail = (terms[i - 1].high + tail) * x.high;
  DoubleDouble sum = terms[Precise - 1] + DoubleDouble{tail};
  for (std::size_t i = Precise - 1; i > 0; --i) sum = terms[i - 1] + sum * x;
  return sum;
}

}  // namespace tactus::elementary
