#pragma once

#include <tactus/core/state_io.h>

#include <map>

namespace tactus {

class Simulation;

/// Which number of a state, counting every value that is no group, in order.
enum class ValueNumber : std::uint64_t {};

/// One line of a state, as a person looks through it.
struct StateRow {
  enum class Kind : std::uint8_t {
    values,  ///< A number, text or id, or a vector's numbers.
    fields,  ///< A struct.
    items,   ///< A list.
  };
  struct Value {
    std::string text;
    std::optional<ValueNumber> number;  ///< If it can be edited.
  };

  Kind kind = Kind::values;
  int depth = 0;
  std::string name{};
  std::string path{};  ///< Such as `players[2].position`.
  std::vector<Value> values{};
  NodeId node{};          ///< If it is an id whose node exists.
  std::size_t items = 0;  ///< Of a list.
  bool open = false;
};

/// Which lines are wanted.
struct StateQuery {
  static constexpr std::size_t items_a_page = 100;
  static constexpr std::size_t most_rows = 2000;

  /// The paths of open structs and lists, each with the first item shown.
  std::map<std::string, std::size_t, std::less<>> open{};
  /// If not empty, it gives the values whose paths hold it, in any letter case, as a flat list.
  std::string filter{};
};

/// What is closed, and arrays of numbers off the page, cost no text.
std::vector<StateRow> list_state_tree(const StateFunction& visit, const StateQuery& query,
                                      const Simulation& simulation);

}  // namespace tactus
