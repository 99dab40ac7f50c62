#pragma once

#include <tactus/core/state_io.h>

// What list_state gives, for states too large to turn into text whole.
namespace tactus {

struct RowWindow {
  std::size_t first = 0;
  std::size_t count = 0;
  std::size_t longest_text = std::string::npos;  ///< Longer strings are cut short, and end in "...".
};

struct StateRows {
  std::size_t total = 0;           ///< How many rows list_state would give.
  std::vector<StateField> fields;  ///< Those of them in the window.
};

/// Arrays of numbers outside the window are passed over in bulk.
StateRows list_state_rows(const StateFunction& visit, const RowWindow& window);

/// As first_difference of their lists, but arrays of numbers are compared by hash until one differs. Each function is
/// called up to twice, and `a` last, so each may begin by restoring its own state into the same fields.
std::optional<std::string> first_difference_between(const StateFunction& a, const StateFunction& b);

}  // namespace tactus
