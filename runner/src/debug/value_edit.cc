#include "runner/src/debug/value_edit.h"

#include <tactus/core/error.h>

#include <cmath>

#include "core/internal/decimal.h"
#include "core/internal/state_bytes.h"
#include "runner/src/step/edits.h"

namespace tactus {
namespace {

template <class T>
T value_from(std::string_view text) {
  if constexpr (std::is_same_v<T, bool>) {
    if (text != "true" && text != "false") fail(in_quotes(text), " is neither true nor false");
    return text == "true";
  } else if constexpr (std::is_arithmetic_v<T>) {
    const std::optional<T> value = parse_number<T>(text);
    if (value && std::isfinite(static_cast<double>(*value))) return *value;
    fail(in_quotes(text), " is not ",
         std::is_floating_point_v<T> ? "a finite number"
         : std::is_signed_v<T>       ? "a whole number"
                                     : "a whole number from 0 up");
  } else {
    fail("only numbers can be edited");
  }
}

// Writes each top-level field in turn, and keeps the one that has the wanted value, with that value replaced.
class ValueReplacer final : public EveryField<ValueReplacer, StateWriter<std::string>> {
 public:
  ValueReplacer(EventData& edit, ValueNumber number, std::optional<std::string_view> text)
      : EveryField(edit.fields), edit_(edit), left_(static_cast<std::int64_t>(number)), text_(text) {}

  [[nodiscard]] bool found() const { return left_ < 0; }

 protected:
  void begin(std::string_view name, Group /*group*/) override {
    enter(name);
    ++depth_;
  }
  void end() override { --depth_; }
  void length(std::size_t& count) override {
    if (!done_) StateWriter::length(count);
  }
  bool numbers(const detail::NumberRun& /*run*/) override { return done_; }

 private:
  friend EveryField;

  void enter(std::string_view name) {
    if (depth_ > 0) return;
    done_ = found();
    if (!done_) edit_ = {.name = std::string(name)};
  }

  template <class T>
  void visit(std::string_view name, T value) {
    enter(name);
    if (left_-- == 0 && text_) value = value_from<T>(*text_);
    if (!done_) pass_on(name, value);
  }

  EventData& edit_;
  std::int64_t left_;
  std::optional<std::string_view> text_;
  int depth_ = 0;
  bool done_ = false;
};

EventData field_with(const StateFunction& app_state, ValueNumber number, std::optional<std::string_view> text) {
  EventData edit;
  ValueReplacer replacer(edit, number, text);
  app_state(replacer);
  if (!replacer.found()) fail("the state no longer has that value");
  return edit;
}

}  // namespace

EventData edit_of_value(const StateFunction& app_state, ValueNumber number, std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
  EventData edit = field_with(app_state, number, text);
  // Only trying it shows whether the field is wide enough, and whether other values depend on it, as a variant's do.
  bool fits = false;
  try {
    with_edits(app_state, {&edit, 1},
               [&] { fits = field_with(app_state, number, std::nullopt).fields == edit.fields; });
  } catch (const Error& error) {
    fail("the rest of ", in_quotes(edit.name), " does not go with ", text, " there (", error.what(), ")");
  }
  if (!fits) fail(text, " does not fit in that field of ", in_quotes(edit.name));
  return edit;
}

}  // namespace tactus
