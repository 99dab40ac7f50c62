#include "core/internal/field_names.h"

#include <tactus/core/error.h>

#include <set>

#include "core/internal/state_bytes.h"

namespace tactus {

// Follows a state through the tree, and hashes it. `enter(parent, name)` gives a field's index, or nothing to leave the
// field out. Below Index::none it is not asked.
class FieldNames::Walker final : public EveryField<Walker, StateHasher> {
 public:
  using Enter = std::function<std::optional<Index>(Index, std::string_view)>;

  Walker(Hasher& hasher, Enter enter) : EveryField(hasher), enter_(std::move(enter)) {}

 protected:
  void begin(std::string_view name, Group group) override { open_.push_back({place_of(name), group}); }
  void end() override { open_.pop_back(); }
  void length(std::size_t& count) override {
    if (open_.back().index) StateHasher::length(count);
  }
  bool numbers(const detail::NumberRun& run) override { return !open_.back().index || StateHasher::numbers(run); }

 private:
  friend EveryField;

  struct Open {
    std::optional<Index> index;
    Group group = Group::object;
  };

  std::optional<Index> place_of(std::string_view name) {
    const auto [index, group] = open_.back();
    return index && index != Index::none && group == Group::object ? enter_(*index, name) : index;
  }
  template <class T>
  void visit(std::string_view name, T& value) {
    if (place_of(name)) pass_on(name, value);
  }

  Enter enter_;
  std::vector<Open> open_{Open{Index::root, Group::object}};
};

void FieldNames::Name::state(State& state) {
  state("parent", parent);
  state("text", text);
}

FieldNames::Index FieldNames::child(Index parent, std::string_view text) const {
  const auto& children = children_[static_cast<std::size_t>(parent)];
  const auto found = children.find(text);
  return found == children.end() ? Index::none : found->second;
}

FieldNames::Index FieldNames::append(Name name) {
  const auto index = static_cast<Index>(names_.size());
  if (index != Index::root) children_[static_cast<std::size_t>(name.parent)].emplace(name.text, index);
  names_.push_back(std::move(name));
  children_.emplace_back();
  return index;
}

std::string FieldNames::path(Index index) const {
  std::string text;
  for (; index != Index::root; index = names_[static_cast<std::size_t>(index)].parent) {
    text.insert(0, concat(names_[static_cast<std::size_t>(index)].text, text.empty() ? "" : "."));
  }
  return text;
}

void FieldNames::add(const StateFunction& visit) {
  if (empty()) append({});
  const auto enter = [&](Index parent, std::string_view text) {
    const Index known = child(parent, text);
    return std::optional(known != Index::none || names_.size() == most ? known : append({parent, std::string(text)}));
  };
  Hasher unused;
  Walker walker(unused, enter);
  visit(walker);
}

FieldNames::Comparison FieldNames::compare(const StateFunction& visit) const {
  if (empty()) return {.added = {}, .removed = {}, .hash = hash_state(visit)};
  std::set<std::string> added;
  std::set<Index> met;
  std::set<Index> entered{Index::root};
  const auto enter = [&](Index parent, std::string_view text) -> std::optional<Index> {
    const Index known = child(parent, text);
    met.insert(known);
    entered.insert(parent);
    const bool never_seen = parent != Index::root && children_[static_cast<std::size_t>(parent)].empty();
    if (known != Index::none || never_seen || names_.size() == most) return known;
    added.insert(concat(path(parent), parent == Index::root ? "" : ".", text));
    return std::nullopt;
  };
  Hasher hasher;
  Walker walker(hasher, enter);
  visit(walker);
  Comparison comparison{{added.begin(), added.end()}, {}, hasher.finish()};
  for (std::size_t at = 1; at < names_.size(); ++at) {
    const auto index = static_cast<Index>(at);
    if (entered.contains(names_[at].parent) && !met.contains(index)) comparison.removed.push_back(path(index));
  }
  return comparison;
}

void FieldNames::state(State& state) {
  if (!state.restoring()) return state("names", names_);
  std::vector<Name> names;
  state("names", names);
  *this = {};
  if (names.size() > most) fail("it names over ", grouped(most), " fields");
  for (Name& name : names) {
    if (!empty() && static_cast<std::size_t>(name.parent) >= names_.size()) fail("its fields do not make a tree");
    append(std::move(name));
  }
}

}  // namespace tactus
