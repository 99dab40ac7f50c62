#pragma once

#include <tactus/core/state.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace tactus {

/// Owned bytes.
using Bytes = std::vector<std::byte>;

/// A function that names values to a State.
using StateFunction = std::function<void(State&)>;

/// A 64-bit digest of state. Equal states have equal hashes.
enum class Hash : std::uint64_t {};

/// Sixteen hexadecimal digits.
std::string to_string(Hash hash);

/// One number, truth value or string of a state, as text.
struct StateField {
  std::string path;   ///< Such as `players[2].position.y`.
  std::string value;  ///< Exact: different values have different text.

  /// Equality of both.
  friend bool operator==(const StateField&, const StateField&) = default;
};

/// Replaces `out` with the values that `visit` names, little-endian and without their names.
void save_state(const StateFunction& visit, Bytes& out);

/// Assigns saved values. Throws if the bytes are too few or too many for what `visit` names.
void restore_state(const StateFunction& visit, std::span<const std::byte> bytes);

/// The hash of the values that `visit` names.
Hash hash_state(const StateFunction& visit);

/// Every value that `visit` names, in order.
std::vector<StateField> list_state(const StateFunction& visit);

/// The values that `visit` names as a JSON object. NaN and the infinities become null.
std::string dump_state(const StateFunction& visit);

/// The first difference between two lists, as `position.y: 1.250001 vs 1.25`, or nothing if they are equal.
std::optional<std::string> first_difference(std::span<const StateField> a, std::span<const StateField> b);

}  // namespace tactus
