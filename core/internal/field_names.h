#pragma once

#include <tactus/core/state_io.h>

#include <map>

namespace tactus {

/// The names that a state function has been seen to use, as a tree, and without the indices of lists. They tell a
/// state that has gained a field from one whose values have changed.
class FieldNames {
 public:
  /// Further ones are not kept, and count as known.
  static constexpr std::size_t most = 4096;

  /// How the fields that a function names now differ from these.
  struct Comparison {
    std::vector<std::string> added;    ///< Paths, such as `players.lives`.
    std::vector<std::string> removed;  ///< Likewise.
    Hash hash{};                       ///< What hash_state would give without the added ones.
  };

  /// Whether it has seen no function. One that names nothing counts.
  [[nodiscard]] bool empty() const { return names_.empty(); }
  void add(const StateFunction& visit);
  /// A struct of which no field is known, such as one in a list that has always been empty, is taken as it is.
  [[nodiscard]] Comparison compare(const StateFunction& visit) const;
  /// Reading throws unless they make a tree.
  void state(State& state);

 private:
  enum class Index : std::uint32_t { root, none = UINT32_MAX };
  struct Name {
    Index parent = Index::root;
    std::string text;

    void state(State& state);
  };
  class Walker;

  [[nodiscard]] Index child(Index parent, std::string_view text) const;
  Index append(Name name);
  [[nodiscard]] std::string path(Index index) const;

  std::vector<Name> names_;                                          // The root, and each other after its parent.
  std::vector<std::map<std::string, Index, std::less<>>> children_;  // Of each of those.
};

}  // namespace tactus
