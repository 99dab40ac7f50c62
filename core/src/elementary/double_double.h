#pragma once

#include <array>
#include <cfloat>
#include <concepts>
#include <cstddef>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || FLT_EVAL_METHOD != 0
#error "Tactus's maths needs each operation rounded as IEEE 754 says: no unsafe maths flags, and SSE2 in place of x87."
#endif

// Double-double arithmetic (Dekker): a number is the sum of two doubles, which holds about 106 bits. Each elementary
// function works in a `Real` that is wider than its result, and rounds once, at the end: in this for a double, and in
// a plain double for a float.
namespace tactus::elementary {

struct DoubleDouble {
  double high = 0;  ///< The nearest double.
  double low = 0;   ///< What is left.
};

template <class Real>
constexpr Real as(DoubleDouble value) {
  if constexpr (std::same_as<Real, double>) {
    return value.high;
  } else {
    return value;
  }
}

constexpr double rounded(double value) { return value; }
constexpr double rounded(DoubleDouble value) { return value.high; }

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

/// The coefficients of a Taylor series. A float's result needs the first `ForFloat`. For a double's, only the first
/// `Precise` are large enough to need more than a double.
template <std::size_t Count, std::size_t ForFloat, std::size_t Precise>
class Series {
 public:
  /// They are `1 / divisor(0)`, `1 / divisor(1)` and so on.
  consteval explicit Series(double (*divisor)(int)) {
    for (std::size_t i = 0; i < Count; ++i) terms_[i] = DoubleDouble{1} / DoubleDouble{divisor(static_cast<int>(i))};
  }

  /// Horner's rule, on the even and the odd terms side by side.
  [[nodiscard]] double at(double x) const {
    static_assert(ForFloat % 2 == 0);
    double even = terms_[ForFloat - 2].high;
    double odd = terms_[ForFloat - 1].high;
    for (std::size_t i = ForFloat - 2; i > 0; i -= 2) {
      even = terms_[i - 2].high + even * (x * x);
      odd = terms_[i - 1].high + odd * (x * x);
    }
    return even + odd * x;
  }

  /// Horner's rule.
  [[nodiscard]] DoubleDouble at(DoubleDouble x) const {
    double tail = 0;
    for (std::size_t i = Count; i > Precise; --i) tail = (terms_[i - 1].high + tail) * x.high;
    DoubleDouble sum = terms_[Precise - 1] + DoubleDouble{tail};
    for (std::size_t i = Precise - 1; i > 0; --i) sum = terms_[i - 1] + sum * x;
    return sum;
  }

 private:
  std::array<DoubleDouble, Count> terms_;
};

/// Exact up to 22.
constexpr double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

}  // namespace tactus::elementary
