#include <tactus/runner/bindings.h>

#include <set>

#include "core/internal/checks.h"
#include "runner/src/feed/word_lines.h"
#include "runner/src/recording/input_words.h"
#include "scene/internal/input_context.h"

namespace tactus {
namespace {

constexpr std::size_t most_bindings = 1024;

void check_binding(const Binding& binding) {
  if (binding.action == Action()) fail("a binding has no action");
  const std::string field = concat("the binding of ", in_quotes(binding.action.name()));
  require_between(field + ": scale", binding.scale, -100, 100);
  if (binding.player > Pad::fourth) fail(field, ": there is no player ", static_cast<int>(binding.player) + 1);
  const PadAxis* axis = std::get_if<PadAxis>(&binding.control);
  if (axis != nullptr ? *axis > PadAxis::right_trigger : std::get<Key>(binding.control) > Key::pad_left) {
    fail(field, ": its control must be a key, a mouse button, or a button or an axis of the first gamepad");
  }
}

std::variant<Key, PadAxis> control_named(const std::string& name) {
  if (const std::optional<Key> key = key_named(name)) return *key;
  const auto axis = std::ranges::find(pad_axis_names, name);
  if (axis == pad_axis_names.end())
    fail("there is no control ", excerpt(name), "; they have names such as a, space, pad_a and left_x");
  return static_cast<PadAxis>(axis - pad_axis_names.begin());
}

}  // namespace

void validate(std::span<const Binding> bindings) {
  if (bindings.size() > most_bindings) fail("there are more than ", grouped(most_bindings), " bindings");
  std::set<Action> actions;
  for (const Binding& binding : bindings) {
    check_binding(binding);
    actions.insert(binding.action);
  }
  if (actions.size() > most_actions) fail("there are more than ", most_actions, " actions");
}

std::string bindings_text(std::span<const Binding> bindings) {
  validate(bindings);
  std::string text;
  for (const Binding& binding : bindings) {
    const Key* key = std::get_if<Key>(&binding.control);
    const std::string_view control =
        key != nullptr ? key_name(*key) : pad_axis_names[static_cast<std::size_t>(std::get<PadAxis>(binding.control))];
    if (control.empty()) fail("the key that is bound to ", in_quotes(binding.action.name()), " has no name");
    text += concat(binding.action.name(), ' ', control);
    if (binding.scale != 1 || binding.player != Pad::first) text += concat(' ', binding.scale);
    if (binding.player != Pad::first) text += concat(' ', static_cast<int>(binding.player) + 1);
    text += '\n';
  }
  return text;
}

std::vector<Binding> parse_bindings(std::string_view text, std::string_view name) {
  std::vector<Binding> bindings;
  for_each_line(text, name, [&](const Words& words) {
    if (words.size() < 2 || words.size() > 4) fail("a binding is written as in \"jump space\" or \"steer left -1 2\"");
    bindings.push_back(
        {Action(words[0]), control_named(words[1]), words.size() > 2 ? number_of(words[2]) : 1, pad_of(words, 3)});
    bindings.size() > most_actions ? validate(bindings) : check_binding(bindings.back());
  });
  return bindings;
}

}  // namespace tactus
