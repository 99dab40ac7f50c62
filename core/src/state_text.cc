#include <tactus/core/state_io.h>
#include <tactus/core/text.h>

#include <cmath>
#include <limits>

#include "core/internal/hasher.h"
#include "core/internal/state_rows.h"

namespace tactus {
namespace {

// Turns values into text for a subclass to place.
class TextState : public State {
 protected:
  /// Asked once for each value, before its text is made.
  virtual bool skips_value() { return false; }
  virtual void put(std::string_view name, std::string text, bool is_json) = 0;

  void field(std::string_view name, bool& value) final {
    if (!skips_value()) put(name, value ? "true" : "false", true);
  }
  void field(std::string_view name, std::int64_t& value) final { number(name, value); }
  void field(std::string_view name, std::uint64_t& value) final { number(name, value); }
  void field(std::string_view name, float& value) final { number(name, value); }
  void field(std::string_view name, double& value) final { number(name, value); }
  void field(std::string_view name, std::string& value) final {
    if (!skips_value()) put(name, quoted(value), true);
  }
  virtual std::string quoted(std::string_view text) { return in_quotes(text); }

 private:
  template <class Number>
  void number(std::string_view name, Number value) {
    if (!skips_value()) put(name, concat(value), std::isfinite(value));
  }
};

// Makes a row of each value and of each list's length, and keeps those in a window.
class FieldLister : public TextState {
 public:
  explicit FieldLister(const RowWindow& window) : window_(window) {}

  StateRows rows;

 protected:
  void begin(std::string_view name, Group group) override {
    const std::size_t outer_length = path_.size();
    extend_path(name);
    open_.push_back({outer_length, group});
  }
  void end() override {
    path_.resize(open_.back().outer_length);
    open_.pop_back();
  }

  void length(std::size_t& count) override {
    const bool list = open_.back().group == Group::list;
    if (!list && count > 0) return;
    if (in_window(1)) list ? keep({path_ + ".size", concat(count)}) : keep({path_, "none"});
    ++rows.total;
  }

  bool numbers(const detail::NumberRun& run) override {
    if (in_window(run.bytes.size() / run.width)) return false;
    pass_over(run);
    return true;
  }

  bool skips_value() override {
    if (in_window(1)) return false;
    if (!open_.empty()) ++open_.back().elements;
    ++rows.total;
    return true;
  }

  void put(std::string_view name, std::string text, bool /*is_json*/) override {
    const std::size_t outer_length = path_.size();
    extend_path(name);
    keep({path_, std::move(text)});
    path_.resize(outer_length);
    ++rows.total;
  }

  std::string quoted(std::string_view text) override {
    return in_quotes(text.substr(0, window_.longest_text)) + (text.size() > window_.longest_text ? "..." : "");
  }

  virtual void keep(StateField row) { rows.fields.push_back(std::move(row)); }
  [[nodiscard]] const std::string& path() const { return path_; }
  void pass_over(const detail::NumberRun& run) {
    open_.back().elements += run.elements;
    rows.total += run.bytes.size() / run.width;
  }

 private:
  struct Open {
    std::size_t outer_length = 0;  // Of the path without this group.
    Group group = Group::object;
    std::size_t elements = 0;
  };

  // Whether any of the next `count` rows is.
  [[nodiscard]] bool in_window(std::size_t count) const {
    return rows.total + count > window_.first && rows.fields.size() < window_.count;
  }

  void extend_path(std::string_view name) {
    if (open_.empty()) {
      path_ += name;
    } else if (open_.back().group == Group::list) {
      path_ += concat('[', open_.back().elements++, ']');
    } else if (open_.back().group != Group::optional) {
      // A group such as `node "crate 7"` is a phrase, and its fields follow it as words do.
      path_ += path_.ends_with('"') ? ' ' : '.';
      path_ += name;
    }
  }

  RowWindow window_;
  std::string path_;
  std::vector<Open> open_;
};

constexpr RowWindow every_row{.count = std::numeric_limits<std::size_t>::max()};

// Lists a state with each run of numbers as one line, which holds the run's hash.
class Outliner final : public FieldLister {
 public:
  struct Line {
    StateField field;
    std::size_t first_row = 0;
    std::size_t rows = 0;

    friend bool operator==(const Line&, const Line&) = default;
  };

  Outliner() : FieldLister(every_row) {}

  std::vector<Line> lines;

 protected:
  void keep(StateField row) override { lines.push_back({std::move(row), rows.total, 1}); }
  bool numbers(const detail::NumberRun& run) override {
    lines.push_back({{path(), to_string(hash_bytes(run.bytes))}, rows.total, run.bytes.size() / run.width});
    pass_over(run);
    return true;
  }
};

std::vector<Outliner::Line> outline(const StateFunction& visit) {
  Outliner outliner;
  visit(outliner);
  return std::move(outliner.lines);
}

class JsonDumper final : public TextState {
 public:
  std::string json = "{";

 protected:
  void begin(std::string_view name, Group group) override {
    start_value(name);
    if (group != Group::optional) json += group == Group::object ? '{' : '[';
    open_.push_back({group});
  }

  void end() override {
    const Open closed = open_.back();
    open_.pop_back();
    if (closed.group != Group::optional) {
      json += closed.group == Group::object ? '}' : ']';
    } else if (closed.empty) {
      json += "null";
    }
  }

  void length(std::size_t& /*count*/) override {}

  void put(std::string_view name, std::string text, bool is_json) override {
    start_value(name);
    json += is_json ? text : "null";
  }

 private:
  struct Open {
    Group group = Group::object;
    bool empty = true;
  };

  void start_value(std::string_view name) {
    Open& parent = open_.back();
    if (!std::exchange(parent.empty, false)) json += ", ";
    if (parent.group == Group::object) json += in_quotes(name) + ": ";
  }

  std::vector<Open> open_{Open{Group::object, true}};
};

}  // namespace

std::vector<StateField> list_state(const StateFunction& visit) { return list_state_rows(visit, every_row).fields; }

StateRows list_state_rows(const StateFunction& visit, const RowWindow& window) {
  FieldLister lister(window);
  visit(lister);
  return std::move(lister.rows);
}

std::optional<std::string> first_difference_between(const StateFunction& a, const StateFunction& b) {
  const std::vector<Outliner::Line> lines_b = outline(b);
  const std::vector<Outliner::Line> lines_a = outline(a);
  const auto [in_a, in_b] = std::mismatch(lines_a.begin(), lines_a.end(), lines_b.begin(), lines_b.end());
  if (in_a == lines_a.end() && in_b == lines_b.end()) return std::nullopt;
  const Outliner::Line& line_a = in_a != lines_a.end() ? *in_a : *in_b;
  const Outliner::Line& line_b = in_b != lines_b.end() ? *in_b : *in_a;
  const RowWindow window{line_a.first_row, std::max(line_a.rows, line_b.rows)};
  const StateRows rows_b = list_state_rows(b, window);
  return first_difference(list_state_rows(a, window).fields, rows_b.fields);
}

std::string dump_state(const StateFunction& visit) {
  JsonDumper dumper;
  visit(dumper);
  return dumper.json + '}';
}

std::optional<std::string> first_difference(std::span<const StateField> a, std::span<const StateField> b) {
  const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  if (in_a == a.end() && in_b == b.end()) return std::nullopt;
  if (in_a == a.end()) return concat(in_b->path, ": absent vs ", in_b->value);
  if (in_b == b.end()) return concat(in_a->path, ": ", in_a->value, " vs absent");
  if (in_a->path == in_b->path) return concat(in_a->path, ": ", in_a->value, " vs ", in_b->value);
  return concat(in_a->path, ": ", in_a->value, " vs ", in_b->path, ": ", in_b->value);
}

}  // namespace tactus
