#include "scene/src/gltf/file/rule.h"

#include <tactus/core/error.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

namespace tactus::gltf {
namespace {

/// One link of the way from the root to a value. It becomes text only for an error.
struct Trail {
  const Trail* parent = nullptr;
  std::string_view key;  // Empty for an element of a list.
  std::size_t position = 0;
  const nlohmann::json* value = nullptr;

  [[nodiscard]] std::string text() const {
    if (parent == nullptr) return "";
    const std::string before = parent->text();
    if (!key.empty()) return concat(before, before.empty() ? "" : ".", plain_key());
    const auto name = value->find("name");
    const bool named = name != value->end() && name->is_string();
    return concat(before, '[', position, named ? " " + in_quotes(name->get<std::string>()) : "", ']');
  }

  /// The keys of a map come from the file, and may hold anything.
  [[nodiscard]] std::string plain_key() const {
    const std::string quoted = in_quotes(key);
    return quoted.substr(1, quoted.size() - 2);
  }
};

/// Its recursion is as deep as the schema, whatever the document holds.
class Enforcer {
 public:
  Enforcer(const nlohmann::json& root, std::uint64_t max_entries) : root_(root), max_entries_(max_entries) {}

  void check(const Rule& rule, nlohmann::json& value, const Trail& trail) {
    switch (rule.kind) {
      case Rule::Kind::object: check_object(rule, value, trail); break;
      case Rule::Kind::map: check_map(rule, value, trail); break;
      case Rule::Kind::list: check_list(rule, value, trail); break;
      case Rule::Kind::number: check_number(rule, value, trail); break;
      case Rule::Kind::whole: check_whole(rule, value, trail); break;
      case Rule::Kind::index: check_index(rule, value, trail); break;
      case Rule::Kind::flag: expect(value.is_boolean(), "true or false", trail); break;
      case Rule::Kind::text: check_text(rule, value, trail); break;
    }
  }

  std::set<std::string> unknown_extensions;

 private:
  [[noreturn]] static void reject(std::string_view wanted, const Trail& trail) {
    const nlohmann::json& value = *trail.value;
    std::string found = value.is_array() ? concat("a list of ", value.size()) : "an object";
    if (value.is_primitive())
      found = value.is_string() ? in_quotes(value.get<std::string>().substr(0, 60)) : value.dump();
    fail(trail.text(), " must be ", wanted, ", not ", found);
  }

  static void expect(bool holds, std::string_view wanted, const Trail& trail) {
    if (!holds) reject(wanted, trail);
  }

  void check_object(const Rule& rule, nlohmann::json& value, const Trail& trail) {
    expect(value.is_object(), "an object", trail);
    for (auto member = value.begin(); member != value.end();) {
      const std::string& key = member.key();
      const auto known = std::find_if(rule.inner.begin(), rule.inner.end(), [&](auto& one) { return one.name == key; });
      if (known != rule.inner.end() && !member->is_null()) {
        check(*known, *member, {&trail, known->name, 0, &*member});
        ++member;
        continue;
      }
      if (rule.name == "extensions" && !member->is_null()) unknown_extensions.insert(key);
      member = value.erase(member);
    }
    for (const Rule& member : rule.inner) {
      if (member.required && !value.contains(member.name)) {
        fail(trail.parent == nullptr ? "the file" : trail.text(), " has no \"", member.name, '"');
      }
    }
  }

  void check_map(const Rule& rule, nlohmann::json& value, const Trail& trail) {
    expect(value.is_object(), "an object", trail);
    for (auto member = value.begin(); member != value.end(); ++member) {
      check(rule.inner.front(), *member, {&trail, member.key(), 0, &*member});
    }
  }

  void check_list(const Rule& rule, nlohmann::json& value, const Trail& trail) {
    expect(value.is_array(), "a list", trail);
    if (rule.length != 0 && value.size() != rule.length) reject(concat("a list of ", rule.length), trail);
    if (value.size() > max_entries_) {
      fail(trail.text(), " has ", grouped(value.size()), " entries, over the ", grouped(max_entries_),
           " that limits.list_entries allows");
    }
    for (std::size_t at = 0; at < value.size(); ++at)
      check(rule.inner.front(), value[at], {&trail, {}, at, &value[at]});
  }

  static void check_number(const Rule& rule, const nlohmann::json& value, const Trail& trail) {
    expect(value.is_number(), "a number", trail);
    if (value.get<double>() < rule.low) reject(concat("at least ", static_cast<float>(rule.low)), trail);
    if (value.get<double>() > rule.high) reject(concat("at most ", static_cast<float>(rule.high)), trail);
  }

  static void check_whole(const Rule& rule, nlohmann::json& value, const Trail& trail) {
    expect(value.is_number() && std::floor(value.get<double>()) == value.get<double>(), "a whole number", trail);
    check_number(rule, value, trail);
    value = static_cast<std::uint64_t>(value.get<double>());
  }

  void check_index(const Rule& rule, nlohmann::json& value, const Trail& trail) {
    check_whole(rule, value, trail);
    const auto [size, fresh] = sizes_.try_emplace(rule.target, 0);
    if (fresh) {
      const nlohmann::json::json_pointer pointer{std::string(rule.target)};
      if (root_.contains(pointer) && root_[pointer].is_array()) size->second = root_[pointer].size();
    }
    if (value.get<std::size_t>() >= size->second) {
      fail(trail.text(), " is out of range: it is ", value.get<std::size_t>(), ", but the file's \"",
           rule.target.substr(rule.target.rfind('/') + 1), "\" list has ", size->second);
    }
  }

  static void check_text(const Rule& rule, const nlohmann::json& value, const Trail& trail) {
    expect(value.is_string(), "text", trail);
    const std::vector<std::string_view>& choices = rule.choices;
    if (choices.empty() || std::count(choices.begin(), choices.end(), value.get_ref<const std::string&>()) > 0) return;
    std::string wanted;
    for (const std::string_view choice : choices) wanted += concat(wanted.empty() ? "one of " : ", ", choice);
    reject(wanted, trail);
  }

  const nlohmann::json& root_;
  std::uint64_t max_entries_;
  std::map<std::string_view, std::size_t> sizes_;
};

}  // namespace

std::set<std::string> enforce(const Rule& schema, nlohmann::json& root, std::uint64_t max_entries) {
  Enforcer enforcer(root, max_entries);
  enforcer.check(schema, root, {.parent = nullptr, .key = {}, .position = 0, .value = &root});
  return std::move(enforcer.unknown_extensions);
}

}  // namespace tactus::gltf
