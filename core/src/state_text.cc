#include <tactus/core/state_io.h>
#include <tactus/core/text.h>

#include <cmath>

namespace tactus {
namespace {

// Turns every value into text for a subclass to place.
class TextState : public State {
 protected:
  virtual void put(std::string_view name, std::string text, bool is_json) = 0;

  void field(std::string_view name, bool& value) final { put(name, value ? "true" : "false", true); }
  void field(std::string_view name, std::int64_t& value) final { put(name, concat(value), true); }
  void field(std::string_view name, std::uint64_t& value) final { put(name, concat(value), true); }
  void field(std::string_view name, float& value) final { put(name, concat(value), std::isfinite(value)); }
  void field(std::string_view name, double& value) final { put(name, concat(value), std::isfinite(value)); }
  void field(std::string_view name, std::string& value) final { put(name, in_quotes(value), true); }
};

class FieldLister final : public TextState {
 public:
  std::vector<StateField> fields;

 protected:
  void begin(std::string_view name, Group group) override { open_.push_back({path_of(name), group}); }
  void end() override { open_.pop_back(); }

  void length(std::size_t& count) override {
    const Open& list = open_.back();
    if (list.group == Group::list) {
      fields.push_back({list.path + ".size", concat(count)});
    } else if (count == 0) {
      fields.push_back({list.path, "none"});
    }
  }

  void put(std::string_view name, std::string text, bool /*is_json*/) override {
    fields.push_back({path_of(name), std::move(text)});
  }

 private:
  struct Open {
    std::string path;
    Group group = Group::object;
    std::size_t elements = 0;
  };

  std::string path_of(std::string_view name) {
    if (open_.empty()) return std::string(name);
    Open& parent = open_.back();
    if (parent.group == Group::optional) return parent.path;
    if (parent.group == Group::list) return concat(parent.path, '[', parent.elements++, ']');
    // A group such as `node "crate 7"` is a phrase, and its fields follow it as words do.
    return concat(parent.path, parent.path.ends_with('"') ? ' ' : '.', name);
  }

  std::vector<Open> open_;
};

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

std::vector<StateField> list_state(const StateFunction& visit) {
  FieldLister lister;
  visit(lister);
  return std::move(lister.fields);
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
