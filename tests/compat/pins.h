#pragma once

// What the files that scripts/api.py writes are made of. Their functions are compiled and linked, and never run.

#include <array>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <type_traits>

namespace tactus {}

namespace pins {

using namespace tactus;

/// A value of any type.
template <class T>
T any() {
  static std::remove_reference_t<T>* volatile nowhere = nullptr;
  return static_cast<T&&>(*nowhere);
}

template <class Enum>
constexpr bool numbered_from(int first, std::initializer_list<Enum> enumerators) {
  for (const Enum enumerator : enumerators) {
    if (static_cast<int>(enumerator) != first++) return false;
  }
  return true;
}

/// Converts to a T and to nothing else.
template <class T>
struct Only {
  template <std::same_as<T> To>
  operator To() const;
};

template <std::size_t Offset, class Now, std::same_as<Now> Then>
struct Field {
  using Type = Then;
  static constexpr std::size_t offset = Offset;
};

template <class... Fields>
constexpr bool adjacent() {
  constexpr std::array offsets{Fields::offset...};
  constexpr std::array sizes{sizeof(typename Fields::Type)...};
  constexpr std::array alignments{alignof(typename Fields::Type)...};
  for (std::size_t i = 1; i < offsets.size(); ++i) {
    const std::size_t end = offsets[i - 1] + sizes[i - 1];
    if (offsets[i] < end || offsets[i] >= end + alignments[i]) return false;
  }
  return true;
}

template <class Struct, class... Parts>
concept TakesInOrder = requires {
  Struct{Only<Parts>()...};
};

template <class Struct, class... Bases>
struct Layout {
  /// Whether these are the first fields, in this order with nothing between, so that `Struct{a, b}` keeps its meaning.
  template <class First, class... Rest>
  static constexpr bool begins = (sizeof...(Bases) > 0 || First::offset == 0) && adjacent<First, Rest...>() &&
                                 TakesInOrder<Struct, Bases..., typename First::Type, typename Rest::Type...>;
};

template <class Class, class Signature>
using Method = Signature Class::*;

}  // namespace pins

#define HAS_TYPE(name, ...) static_assert(std::same_as<decltype(name), __VA_ARGS__>)
#define CALL(call, ...)        \
  HAS_TYPE(call, __VA_ARGS__); \
  static_cast<void>(call)
#define FIELD(name, ...) Field<offsetof(Self, name), decltype(Self::name), __VA_ARGS__>
/// An override has to match exactly, so a virtual function cannot even gain an argument with a default.
#define OVERRIDABLE(Class, name, ...) static_cast<void>(static_cast<Method<Class, __VA_ARGS__>>(&Class::name))
