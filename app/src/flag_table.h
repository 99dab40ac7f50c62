#pragma once

#include <tactus/core/text.h>
#include <tactus/runner/config.h>

#include <memory>
#include <span>

#include "core/internal/decimal.h"

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's
class App;
}

namespace tactus {

[[noreturn]] void refuse_value(std::string_view flag, std::string_view wanted, std::string_view text);
/// `help`, and `value` in brackets if there is one.
std::string with_default(std::string_view help, std::string_view value);

/// CLI11's own conversions read "010" as octal, and wrap "-1" around to a huge unsigned number.
template <class Number>
std::optional<Number> number_in(std::string_view text, Number min, Number max) {
  const std::optional<Number> value = parse_number<Number>(text);
  return value && *value >= min && *value <= max ? value : std::nullopt;
}

/// A program's flags: the built-in ones, which are declared to it, and then the app's own.
///
/// An app cannot have known of a built-in flag that came after release 0.1, so one of those is left out if the app has
/// a flag of its name. A clash with a flag of 0.1 is an error.
class FlagTable {
 public:
  /// `config` has the app's flags, and must outlive this.
  FlagTable(const std::string& program, Config& config);
  FlagTable(const FlagTable&) = delete;
  FlagTable& operator=(const FlagTable&) = delete;
  ~FlagTable();

  /// For `--help`, over the flags that follow.
  void heading(std::string text) { heading_ = std::move(text); }
  /// The one argument that is no flag, which is then required.
  void file(const std::string& help, std::string& field);

  void value(const std::string& name, const std::string& placeholder, const std::string& help,
             const std::function<void(const std::string&)>& assign);
  void path(const std::string& name, const std::string& placeholder, const std::string& help, std::string& field);
  template <class Number, class Field>
  void whole(const std::string& name, const std::string& placeholder, const std::string& help, Field& field, Number min,
             Number max = std::numeric_limits<Number>::max()) {
    value(name, placeholder, help, [name, min, max, &field](const std::string& text) {
      const auto number = number_in(text, min, max);
      if (!number) refuse_value(name, concat("a whole number from ", min, " to ", grouped(max)), text);
      field = *number;
    });
  }
  /// `opposite`, such as "--no-fog", turns it off.
  void toggle(const std::string& name, const std::string& help, const std::function<void(bool)>& assign,
              const std::string& opposite = {});

  /// Call it once. False if it has answered `--help` or `--version`. Throws a UsageError.
  [[nodiscard]] bool parse(std::span<const std::string> arguments);
  /// Whether a built-in flag was among the arguments.
  [[nodiscard]] bool given(const std::string& name) const;
  /// Those that were, the app's own included.
  [[nodiscard]] std::vector<std::string> all_given() const;

 private:
  [[nodiscard]] bool left_to_app(std::string_view name) const;
  void add_value(const std::string& name, const std::string& placeholder, const std::string& help,
                 const std::function<void(const std::string&)>& assign);
  void add_toggle(const std::string& names, const std::string& help, const std::function<void(bool)>& assign);
  void add_apps_own();

  std::unique_ptr<CLI::App> parser_;
  Config& config_;
  std::string heading_;
};

}  // namespace tactus
