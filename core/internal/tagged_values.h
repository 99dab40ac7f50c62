#pragma once

#include <tactus/core/state_io.h>

#include "core/internal/memory_budget.h"

// Tagged values: what a state function names, with the names and types, so that another version of the function can
// read them. docs/saves.md describes the bytes, which users' files hold.
namespace tactus {

/// What a field holds. Files hold these numbers, as they do those of NumberRun::Kind.
enum class TaggedForm : std::uint8_t {
  object,
  tuple,
  list,
  optional,
  truth,
  signed_whole,
  unsigned_whole,
  single_float,
  double_float,
  text,
  packed,  ///< One value that is several numbers, such as a vector.
  run,     ///< Any number of a list's elements, each of them one or several numbers.
};

constexpr bool is_group(TaggedForm form) { return form <= TaggedForm::optional; }

struct TaggedType {
  TaggedForm form = TaggedForm::object;
  // Only for `packed` and `run`: what one value is made of.
  detail::NumberRun::Kind kind{};
  std::uint8_t width = 0;
  std::uint32_t numbers = 0;

  static TaggedType of(TaggedForm form, const detail::NumberRun& run) {
    return {form, run.kind, static_cast<std::uint8_t>(run.width),
            static_cast<std::uint32_t>(run.elements == 1 ? run.bytes.size() : run.bytes.size() / run.elements) /
                static_cast<std::uint32_t>(run.width)};
  }
  [[nodiscard]] std::uint64_t bytes() const { return std::uint64_t{width} * numbers; }
  /// Such as "a whole number", for a message.
  [[nodiscard]] std::string words() const;

  friend auto operator<=>(const TaggedType&, const TaggedType&) = default;
};

/// Which field of a series of messages. Zero stands for the top level, which is an object.
enum class FieldNumber : std::uint32_t {};

struct TaggedField {
  FieldNumber parent{};
  TaggedType type{};
  std::string name{};
};

/// Groups may lie this deep in each other. It bounds the recursion of whoever reads them.
inline constexpr std::size_t deepest_tagged_group = 1000;

/// The values of one message, as a tree. It refers to the message's bytes.
class TaggedValues {
 public:
  /// They lie in the order in which they were written, so a group's first child is right after it.
  struct Value {
    FieldNumber field{};
    std::uint32_t next = 0;   ///< The value after it and all that is in it.
    std::uint32_t at = 0;     ///< Where its bytes start in the message.
    std::uint32_t count = 0;  ///< A group's children, with each element of a run; a run's elements; else its bytes.
  };

  /// Takes the next message of a series, whose fields the earlier ones may have defined. The bytes may be damaged: it
  /// throws, and afterwards every value lies within them.
  void open(std::span<const std::byte> message, MemoryBudget& budget);

  /// The first is the top level.
  [[nodiscard]] std::span<const Value> values() const { return values_; }
  [[nodiscard]] const TaggedField& field(FieldNumber number) const { return fields_[static_cast<std::size_t>(number)]; }
  [[nodiscard]] std::size_t field_count() const { return fields_.size(); }
  [[nodiscard]] std::span<const std::byte> bytes(const Value& value) const;
  /// Of a truth value or a whole number, as it is coded.
  [[nodiscard]] std::uint64_t whole(const Value& value) const;
  /// Such as `players[2].position`.
  [[nodiscard]] std::string path(std::uint32_t value) const;

 private:
  class Parser;

  std::span<const std::byte> message_;
  std::vector<TaggedField> fields_{TaggedField{}};
  std::vector<Value> values_;
};

/// One number of a packed value or a run, as a State visits it.
using TaggedNumber = std::variant<bool, std::int64_t, std::uint64_t, float, double>;
TaggedNumber number_in(const TaggedType& type, std::span<const std::byte> bytes, std::size_t index);

/// As `nodes[3] "crate 7" position[1]: 1.250001 vs 1.25`, or nothing if they are equal.
std::optional<std::string> first_difference(const TaggedValues& a, const TaggedValues& b);

}  // namespace tactus
