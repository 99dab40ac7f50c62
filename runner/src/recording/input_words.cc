#include "runner/src/recording/input_words.h"

#include <tactus/core/text.h>

namespace tactus {
namespace {

constexpr int keys_per_pad = 16;

std::string pad_suffix(int pad) { return pad == 0 ? "" : concat(' ', pad + 1); }

int pad_of_key(Key key) {
  return key < Key::pad_a ? 0 : (static_cast<int>(key) - static_cast<int>(Key::pad_a)) / keys_per_pad;
}

// Empty if it has none.
std::string_view name_on_its_pad(Key key) {
  const int pad = pad_of_key(key);
  return pad > static_cast<int>(Pad::fourth) ? ""
                                             : key_name(static_cast<Key>(static_cast<int>(key) - pad * keys_per_pad));
}

std::string words_for_input(const InputEvent& event) {
  using Kind = InputEvent::Kind;
  switch (event.kind) {
    case Kind::down: return "down " + control_name(event);
    case Kind::up: return "up " + control_name(event);
    case Kind::taps: return concat(event.count, " taps of ", control_name(event));
    case Kind::focus_lost: return control_name(event);
    case Kind::axis:
      return concat("axis ", pad_axis_names[static_cast<std::size_t>(event.axis)], ' ', event.value.x,
                    pad_suffix(static_cast<int>(event.pad)));
    case Kind::action:
      return concat("action ", event.action.name(), ' ', event.value.x, pad_suffix(static_cast<int>(event.pad)));
    default: return concat(control_name(event), ' ', event.value.x, ' ', event.value.y);
  }
}

}  // namespace

std::vector<Key> all_keys() {
  std::vector<Key> keys;
  for (int number = 0; number <= static_cast<int>(on_pad(Key::pad_left, Pad::fourth)); ++number) {
    if (!name_on_its_pad(static_cast<Key>(number)).empty()) keys.push_back(static_cast<Key>(number));
  }
  return keys;
}

std::string control_name(const InputEvent& event) {
  using Kind = InputEvent::Kind;
  switch (event.kind) {
    case Kind::cursor: return "cursor";
    case Kind::motion: return "motion";
    case Kind::wheel: return "wheel";
    case Kind::focus_lost: return "focus lost";
    case Kind::axis:
      return concat(pad_axis_names[static_cast<std::size_t>(event.axis)], pad_suffix(static_cast<int>(event.pad)));
    case Kind::action: return concat(event.action.name(), pad_suffix(static_cast<int>(event.pad)));
    default: break;
  }
  const std::string_view name = name_on_its_pad(event.key);
  return name.empty() ? concat("key ", static_cast<int>(event.key)) : concat(name, pad_suffix(pad_of_key(event.key)));
}

bool fits_script(const Arrival& arrival) {
  const auto* input = std::get_if<InputEvent>(&arrival.what);
  if (input == nullptr || player_of(arrival.source)) return false;
  if (input->kind > InputEvent::Kind::axis) return input->kind == InputEvent::Kind::action && input->count == 0;
  if (input->kind == InputEvent::Kind::axis) return std::abs(input->value.x) <= 1;
  return input->kind > InputEvent::Kind::up || !name_on_its_pad(input->key).empty();
}

std::string words_for(const Arrival& arrival) {
  if (const auto* input = std::get_if<InputEvent>(&arrival.what)) return words_for_input(*input);
  if (const auto* event = std::get_if<EventData>(&arrival.what)) return "event " + in_quotes(event->name);
  if (const auto* edit = std::get_if<FieldEdit>(&arrival.what)) return "edit of " + in_quotes(edit->field.name);
  if (const auto* change = std::get_if<PlayerChange>(&arrival.what)) {
    return concat("player ", static_cast<int>(change->player), change->present ? " joins" : " leaves");
  }
  return concat("rate ", std::get<RateChange>(arrival.what).rate);
}

}  // namespace tactus
