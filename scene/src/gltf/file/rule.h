#pragma once

#include <cstdint>
#include <limits>
#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::gltf {

/// What one member of a JSON document may be. A tree of them is a schema.
struct Rule {
  enum class Kind { object, map, list, number, whole, index, flag, text };

  static constexpr double largest = std::numeric_limits<float>::max();

  Kind kind = Kind::object;
  std::string_view name = {};
  std::vector<Rule> inner = {};  // An object's members, or the one rule for the elements of a list or map.
  double low = -largest;
  double high = largest;
  std::size_t length = 0;                      // Of a list; 0 for any.
  std::string_view target = {};                // The JSON pointer of the list that an index is into.
  std::vector<std::string_view> choices = {};  // Of text; none for any.
  bool required = false;
};

/// Throws at the first member of `root` that breaks `schema`, naming its path. Nulls and members with no rule are
/// erased; the names of those that were in an "extensions" object are returned. Whole numbers become integers.
std::set<std::string> enforce(const Rule& schema, nlohmann::json& root, std::uint64_t max_entries);

}  // namespace tactus::gltf
