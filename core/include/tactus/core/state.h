#pragma once

#include <tactus/core/id.h>
#include <tactus/core/math.h>
#include <tactus/core/state_numbers.h>
#include <tactus/core/time.h>
#include <tactus/core/transform.h>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace tactus {

/// Visits named values, so that one function can hash, dump, compare, save and restore them.
///
///     struct Player {
///       NodeId node;
///       std::vector<int> scores;
///       void state(State& state) { state("node", node); state("scores", scores); }
///     };
///
/// It takes numbers, enums, strings, durations, GLM types, ids, poses, transforms, rays, the standard containers,
/// `optional`, `variant`, `pair` and `tuple`, and any struct with a `state` member or a free `state(State&, T&)`
/// beside it. Unordered containers are visited in key order, so their layout never shows. Arrays of numbers, enums,
/// durations, GLM types, ids and poses are visited in bulk.
///
/// Deriving from it is not API: state_io.h has the functions that use one.
class State {
 public:
  virtual ~State() = default;

  /// Names one value. When restoring, this assigns to it.
  template <class T>
  void operator()(std::string_view name, T& value);

  /// Names the values that `visit` names, as one struct.
  template <class Visit>
  void group(std::string_view name, Visit&& visit) {
    begin(name, Group::object);
    visit();
    end();
  }

  /// Whether values are being assigned, so that a `state` function can rebuild what it derives from them.
  [[nodiscard]] virtual bool restoring() const { return false; }

 protected:
  /// How the values between `begin` and `end` belong together. Saves hold these numbers.
  enum class Group {
    object,    ///< Named fields.
    tuple,     ///< Named parts that are written as an array, such as a vector's.
    list,      ///< Elements without names.
    optional,  ///< Nothing, or one element.
  };

  virtual void begin(std::string_view name, Group group) = 0;           ///< Opens a group.
  virtual void end() = 0;                                               ///< Closes the last open group.
  virtual void length(std::size_t& count) = 0;                          ///< Visits the open list's length.
  virtual void field(std::string_view name, bool& value) = 0;           ///< Visits a truth value.
  virtual void field(std::string_view name, std::int64_t& value) = 0;   ///< Visits a signed number.
  virtual void field(std::string_view name, std::uint64_t& value) = 0;  ///< Visits an unsigned number.
  virtual void field(std::string_view name, float& value) = 0;          ///< Visits a float.
  virtual void field(std::string_view name, double& value) = 0;         ///< Visits a double.
  virtual void field(std::string_view name, std::string& value) = 0;    ///< Visits text.
  /// Visits the open list's next elements at once, or returns false to be given them one by one.
  virtual bool numbers(const detail::NumberRun& /*run*/) { return false; }
  /// Likewise one value that is made of numbers.
  virtual bool packed(std::string_view /*name*/, const detail::NumberRun& /*run*/) { return false; }
  /// A restore is about to make room for this many elements.
  virtual void will_hold(std::size_t /*count*/, std::size_t /*bytes_each*/) {}
  /// The number that has just been restored does not fit in its field.
  virtual void too_narrow() {}
  /// The group that begins next is a NodeId.
  virtual void node_follows() {}
  /// Likewise a BodyId.
  virtual void body_follows() {}

 private:
  friend struct StateDispatch;
};

}  // namespace tactus

#include <tactus/core/state_dispatch.h>
