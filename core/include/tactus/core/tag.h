#pragma once

#include <cstdint>
#include <type_traits>

namespace tactus {

/// An app's own label for a node, which contacts and hits report. Make one from any enum of yours, and compare it
/// with one: `.tag = Kind::coin`, then `hit.tag == Kind::coin`. An untagged node equals no enumerator, not even 0.
/// It keeps only the number, so use one enum for all of an app's tags.
struct Tag {
  /// No tag.
  constexpr Tag() = default;

  /// The tag of an enumerator.
  template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
  constexpr Tag(Enum label) : value(static_cast<std::int64_t>(label)) {}

  /// The enumerator that it was made from.
  template <class Enum>
  [[nodiscard]] constexpr Enum as() const {
    return static_cast<Enum>(value);
  }

  /// Names its value to a State.
  template <class Visitor>
  void state(Visitor& state) {
    state("value", value);
  }

  /// Whether both were made from the same number.
  friend constexpr bool operator==(Tag, Tag) = default;

  std::int64_t value = INT64_MIN;  ///< The enumerator's number.
};

}  // namespace tactus
