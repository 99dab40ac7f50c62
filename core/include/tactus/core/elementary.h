#pragma once

#include <tactus/core/math.h>

#include <concepts>
#include <type_traits>

// The elementary functions, with the same bits on every platform, which the system's do not have. Write the namespace:
// `tactus::sin(x)`. After `using namespace tactus;` a bare `sin(x)` is still the system's.
//
// As in <cmath>, the result is a float if every argument is one, and a double otherwise; integers count as doubles.
// Zeros, infinities and arguments outside the domain give what C99's Annex F says, but errno is left alone and there is
// only one NaN. The error is under 0.501 units in the last place for floats, and under 0.6 for doubles.
namespace tactus {

namespace detail {

template <class From>
concept Number = std::is_arithmetic_v<From>;

template <class From, class T>
concept CountsAs = std::same_as<From, T> || std::conjunction_v<std::is_same<T, double>, std::is_integral<From>>;

/// An argument that takes a user-defined conversion. So these functions lose overload resolution to any other of the
/// same name, and a call that does not name the namespace is never ambiguous.
template <class T>
struct Operand {
  template <CountsAs<T> From>
  Operand(From from) : value(static_cast<T>(from)) {}

  T value;
};

using Float = Operand<float>;
using Double = Operand<double>;

/// The same for a number of any type.
struct Fraction {
  template <Number From>
  Fraction(From from) : value(static_cast<double>(from)) {}

  double value;
};

}  // namespace detail

float sin(detail::Float angle);    ///< The sine of an angle of any size.
double sin(detail::Double angle);  ///< The sine of an angle of any size.
float cos(detail::Float angle);    ///< The cosine of an angle of any size.
double cos(detail::Double angle);  ///< The cosine of an angle of any size.
float tan(detail::Float angle);    ///< The tangent of an angle of any size.
double tan(detail::Double angle);  ///< The tangent of an angle of any size.

float asin(detail::Float sine);      ///< In [-π/2, π/2]; NaN outside [-1, 1].
double asin(detail::Double sine);    ///< In [-π/2, π/2]; NaN outside [-1, 1].
float acos(detail::Float cosine);    ///< In [0, π]; NaN outside [-1, 1].
double acos(detail::Double cosine);  ///< In [0, π]; NaN outside [-1, 1].

float atan2(detail::Float y, detail::Float x);     ///< The angle of the point (x, y), in [-π, π].
double atan2(detail::Double y, detail::Double x);  ///< The angle of the point (x, y), in [-π, π].
double atan2(detail::Float y, detail::Double x);   ///< The angle of the point (x, y), in [-π, π].
double atan2(detail::Double y, detail::Float x);   ///< The angle of the point (x, y), in [-π, π].

float exp(detail::Float x);    ///< e to the power `x`.
double exp(detail::Double x);  ///< e to the power `x`.
float log(detail::Float x);    ///< The natural logarithm; NaN below zero.
double log(detail::Double x);  ///< The natural logarithm; NaN below zero.

float pow(detail::Float base, detail::Float exponent);     ///< A negative base needs a whole exponent, or gives NaN.
double pow(detail::Double base, detail::Double exponent);  ///< A negative base needs a whole exponent, or gives NaN.
double pow(detail::Float base, detail::Double exponent);   ///< A negative base needs a whole exponent, or gives NaN.
double pow(detail::Double base, detail::Float exponent);   ///< A negative base needs a whole exponent, or gives NaN.

/// Spherical linear interpolation of two unit rotations, the short way round: `from` at 0, and `to` or its negative at
/// 1. Other fractions go on at the same rate. Each component is right to 1e-7.
Quat slerp(detail::Operand<Quat> from, detail::Operand<Quat> to, detail::Fraction fraction);
/// The same in doubles, where each component is right to 1e-15.
glm::dquat slerp(detail::Operand<glm::dquat> from, detail::Operand<glm::dquat> to, detail::Fraction fraction);

}  // namespace tactus
