#pragma once

// Which types are nothing but numbers, so that State can visit arrays of them in bulk. Nothing here is API.

#include <tactus/core/id.h>
#include <tactus/core/math.h>
#include <tactus/core/time.h>
#include <tactus/core/transform.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

/// @cond
namespace tactus {

class State;

namespace detail {

template <class T>
concept HasStateFunction = requires(T& value, State& visitor) {
  state(visitor, value);
};

template <class T>
concept Enumeration = std::is_enum_v<T>;

template <class T>
struct WholeOf : std::type_identity<T> {};
template <>
struct WholeOf<char> : std::type_identity<signed char> {};
template <>
struct WholeOf<wchar_t> : std::make_signed<wchar_t> {};
template <Enumeration T>
struct WholeOf<T> : WholeOf<std::underlying_type_t<T>> {};

/// The integer type that an integer or an enum is visited as. Characters are signed, also on Arm, where C++'s are not.
template <class T>
using Whole = typename WholeOf<T>::type;

/// Elements of a list that lie side by side in memory, and hold only numbers of one type.
struct NumberRun {
  /// An enum is visited as a signed number, whatever its underlying type. Saves hold these numbers.
  enum class Kind : std::uint8_t { truth, real, signed_whole, unsigned_whole, unsigned_enum };

  std::span<std::byte> bytes;
  std::size_t elements = 0;
  std::size_t width = 0;  // Bytes a number.
  Kind kind = Kind::truth;
};

/// For a type that State visits as `count` values of one `Number` type, in the order of their addresses.
template <class T>
struct NumbersIn {};

template <class Of, std::size_t Count>
struct Numbers {
  using Number = Of;
  static constexpr std::size_t count = Count;
};

/// Such a type, with no padding.
template <class T>
concept Plain = !std::is_const_v<T> && sizeof(T) == NumbersIn<T>::count * sizeof(typename NumbersIn<T>::Number);

template <class T, std::size_t Count>
using Repeated = Numbers<typename NumbersIn<T>::Number, NumbersIn<T>::count * Count>;

template <class T>
concept SingleNumber = sizeof(T) <= 8 && (std::is_arithmetic_v<T> ||
                                          (std::is_enum_v<T> && !std::is_same_v<std::underlying_type_t<T>, bool>));

// GLM can be configured to keep w first.
template <class Rotation>
concept StartsWithX = (offsetof(Rotation, x) == 0);

// clang-format off
template <SingleNumber T> struct NumbersIn<T> : Numbers<T, 1> {};
template <Plain Rep, class Period> struct NumbersIn<std::chrono::duration<Rep, Period>> : Repeated<Rep, 1> {};
template <class Kind> struct NumbersIn<Id<Kind>> : Numbers<std::uint32_t, 2> {};
template <Plain T, std::size_t N> requires(!HasStateFunction<T[N]>)
struct NumbersIn<T[N]> : Repeated<T, N> {};
template <Plain T, std::size_t N> requires(!HasStateFunction<std::array<T, N>>)
struct NumbersIn<std::array<T, N>> : Repeated<T, N> {};
template <glm::length_t L, Plain T, glm::qualifier Q> struct NumbersIn<glm::vec<L, T, Q>> : Repeated<T, L> {};
template <glm::length_t C, glm::length_t R, Plain T, glm::qualifier Q>
struct NumbersIn<glm::mat<C, R, T, Q>> : Repeated<T, std::size_t{C} * R> {};
template <Plain T, glm::qualifier Q> requires StartsWithX<glm::qua<T, Q>>
struct NumbersIn<glm::qua<T, Q>> : Repeated<T, 4> {};
template <> struct NumbersIn<Pose> : Numbers<float, StartsWithX<Quat> ? 7 : 0> {};
template <> struct NumbersIn<Transform> : Numbers<float, StartsWithX<Quat> ? 10 : 0> {};
template <> struct NumbersIn<Bounds> : Numbers<float, 6> {};
template <> struct NumbersIn<Ray> : Numbers<float, 6> {};
// clang-format on

template <class Number>
constexpr NumberRun::Kind kind_of_number() {
  using Kind = NumberRun::Kind;
  if constexpr (std::is_enum_v<Number>) {
    return std::is_signed_v<Whole<Number>> ? Kind::signed_whole : Kind::unsigned_enum;
  } else if constexpr (std::is_same_v<Number, bool>) {
    return Kind::truth;
  } else if constexpr (std::is_floating_point_v<Number>) {
    return Kind::real;
  } else {
    return std::is_signed_v<Whole<Number>> ? Kind::signed_whole : Kind::unsigned_whole;
  }
}

template <Plain T>
NumberRun run_of(std::span<T> elements) {
  using Number = typename NumbersIn<T>::Number;
  return {std::as_writable_bytes(elements), elements.size(), sizeof(Number), kind_of_number<Number>()};
}

}  // namespace detail
}  // namespace tactus
/// @endcond
