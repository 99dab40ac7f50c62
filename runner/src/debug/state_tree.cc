#include "runner/internal/state_tree.h"

#include <tactus/core/text.h>

#include "scene/internal/simulation.h"
#include "scene/internal/survey.h"

namespace tactus {
namespace {

bool holds_in_any_case(std::string_view text, std::string_view part) {
  const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : +letter; };
  const auto alike = [&](char a, char b) { return lower(a) == lower(b); };
  return std::search(text.begin(), text.end(), part.begin(), part.end(), alike) != text.end();
}

class TreeLister final : public State {
 public:
  TreeLister(const StateQuery& query, const Simulation& simulation) : query_(query), simulation_(simulation) {}

  std::vector<StateRow> rows;

 protected:
  void node_follows() override { id_ = IdOf::node; }
  void body_follows() override { id_ = IdOf::body; }

  void begin(std::string_view name, Group group) override {
    const IdOf id = std::exchange(id_, IdOf::nothing);
    Open opened = enter(name);
    opened.id = id;
    opened.group = group;
    if (opened.listed && group != Group::optional) {
      opened.row = add_row(opened, group == Group::tuple  ? StateRow::Kind::values
                                   : group == Group::list ? StateRow::Kind::items
                                                          : StateRow::Kind::fields);
      if (group != Group::tuple) unfold(opened);
    }
    open_.push_back(std::move(opened));
  }

  void end() override {
    const Open closed = std::move(open_.back());
    open_.pop_back();
    if (closed.row && closed.id != IdOf::nothing) name_id(rows[*closed.row], closed.id);
    if (closed.row && rows[*closed.row].kind == StateRow::Kind::items)
      rows[*closed.row].items = std::max(closed.count, closed.next);
  }

  void length(std::size_t& count) override {
    Open& list = open_.back();
    list.count = count;
    if (list.group != Group::optional || count > 0 || !list.listed) return;
    if (const auto row = add_row(list, StateRow::Kind::values)) rows[*row].values.push_back({"none", std::nullopt});
  }

  void field(std::string_view name, bool& value) override {
    take(name, [&] { return value ? "true" : "false"; });
  }
  void field(std::string_view name, std::int64_t& value) override { take_number(name, value); }
  void field(std::string_view name, std::uint64_t& value) override {
    id_parts_ = {id_parts_.generation, static_cast<std::uint32_t>(value)};
    take_number(name, value);
  }
  void field(std::string_view name, float& value) override { take_number(name, value); }
  void field(std::string_view name, double& value) override { take_number(name, value); }
  void field(std::string_view name, std::string& value) override {
    constexpr std::size_t longest = 200;
    take(
        name, [&] { return in_quotes(value.substr(0, longest)) + (value.size() > longest ? "..." : ""); }, false);
  }

  bool numbers(const detail::NumberRun& run) override {
    Open& list = open_.back();
    if (wants_items(list, run.elements)) return false;
    list.next += run.elements;
    values_ += run.bytes.size() / run.width;
    return true;
  }

 private:
  enum class IdOf { nothing, node, body };

  struct Open {
    Group group = Group::object;
    bool listed = true;  // Whether it, or under a filter anything in it, may have a row.
    bool unfolded = false;
    int depth = 0;
    std::string name{};
    std::string path{};
    std::optional<std::size_t> row{};
    IdOf id = IdOf::nothing;
    std::size_t page = 0;  // Its first item that is shown.
    std::size_t next = 0;
    std::size_t count = 0;
  };

  [[nodiscard]] bool filters() const { return !query_.filter.empty(); }

  // Whether any of a list's next `count` items may have a row.
  [[nodiscard]] bool wants_items(const Open& list, std::size_t count) const {
    if (!list.listed || !list.unfolded || rows.size() >= StateQuery::most_rows) return false;
    // A long array is gone through only if the filter names it, or some index.
    if (filters())
      return count <= StateQuery::items_a_page || query_.filter.find('[') != std::string::npos ||
             holds_in_any_case(list.path, query_.filter);
    return list.next + count > list.page && list.next < list.page + StateQuery::items_a_page;
  }

  // The next thing in the open group.
  Open enter(std::string_view name) {
    Open& outer = open_.back();
    if (outer.group == Group::optional)
      return {.listed = outer.listed, .depth = outer.depth, .name = outer.name, .path = outer.path};
    // Of tuples, only a vector or an id fits on one line. A map's entry is one too, and shows that by its first name.
    if (outer.group == Group::tuple && outer.listed && outer.next == 0 && name != "x" && name != "index") {
      if (outer.row) rows[*outer.row].kind = StateRow::Kind::fields;
      outer.group = Group::object;
      unfold(outer);
    }
    const bool item = outer.group == Group::list;
    const bool listed = item ? wants_items(outer, 1) : outer.listed && outer.unfolded;
    const std::size_t index = outer.next++;
    if (!listed) return {.listed = false};
    std::string own = item ? concat('[', index, ']') : std::string(name);
    std::string path = concat(outer.path, item || outer.path.empty() ? "" : ".", own);
    return {.depth = outer.depth + 1, .name = std::move(own), .path = std::move(path)};
  }

  void unfold(Open& group) {
    const auto found = query_.open.find(group.path);
    group.unfolded = filters() || found != query_.open.end();
    if (found != query_.open.end()) group.page = found->second;
    if (group.row) rows[*group.row].open = group.unfolded;
    if (filters() && group.row) {
      rows.pop_back();
      group.row.reset();
    }
  }

  std::optional<std::size_t> add_row(const Open& at, StateRow::Kind kind) {
    if (rows.size() >= StateQuery::most_rows || (filters() && !holds_in_any_case(at.path, query_.filter)))
      return std::nullopt;
    rows.push_back({kind, filters() ? 0 : at.depth, filters() ? at.path : at.name, at.path});
    return rows.size() - 1;
  }

  template <class Number>
  void take_number(std::string_view name, Number value) {
    take(name, [&] { return concat(value); });
  }

  template <class Text>
  void take(std::string_view name, const Text& text, bool editable = true) {
    const auto number = static_cast<ValueNumber>(values_++);
    const Open own = enter(name);
    const Open& outer = open_.back();
    const bool is_part = outer.group == Group::tuple;
    const bool is_id = is_part && (name == "index" || name == "generation");
    const std::optional<std::size_t> row = is_part      ? outer.row
                                           : own.listed ? add_row(own, StateRow::Kind::values)
                                                        : std::nullopt;
    if (row) rows[*row].values.push_back({text(), editable && !is_id ? std::optional(number) : std::nullopt});
  }

  void name_id(StateRow& row, IdOf kind) const {
    const NodeId node = kind == IdOf::node ? id_parts_ : node_of(simulation_, {id_parts_.index, id_parts_.generation});
    const bool exists = position_of(simulation_, node).has_value();
    const std::string gone = concat("gone (", id_parts_.index, '.', id_parts_.generation, ')');
    row.values = {{!id_parts_ ? "none"
                   : !exists  ? gone
                              : (kind == IdOf::body ? "body of " : "") + simulation_.label(node),
                   std::nullopt}};
    if (exists) row.node = node;
  }

  const StateQuery& query_;
  const Simulation& simulation_;
  std::vector<Open> open_{Open{.unfolded = true, .depth = -1}};
  IdOf id_ = IdOf::nothing;
  NodeId id_parts_;  // The last two unsigned numbers.
  std::uint64_t values_ = 0;
};

}  // namespace

std::vector<StateRow> list_state_tree(const StateFunction& visit, const StateQuery& query,
                                      const Simulation& simulation) {
  TreeLister lister(query, simulation);
  visit(lister);
  return std::move(lister.rows);
}

}  // namespace tactus
