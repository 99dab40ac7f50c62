#include "runner/src/feed/action_map.h"

#include "scene/internal/roster.h"

namespace tactus::detail {
namespace {

constexpr std::array every_pad{Pad::first, Pad::second, Pad::third, Pad::fourth};

bool drives(const Binding& binding, InputEvent event) {
  using Kind = InputEvent::Kind;
  route_to_player(event, every_pad.size());
  if (const auto* axis = std::get_if<PadAxis>(&binding.control)) return event.kind == Kind::axis && event.axis == *axis;
  return (event.kind <= Kind::up || event.kind == Kind::taps) && event.key == std::get<Key>(binding.control);
}

}  // namespace

bool is_bound(const InputEvent& event, std::span<const Binding> bindings) {
  return std::ranges::any_of(bindings, [&](const Binding& binding) { return drives(binding, event); });
}

void ActionMap::translate(const InputEvent& event, std::span<const Binding> bindings, int players,
                          std::vector<InputEvent>& out) {
  const bool bound = is_bound(event, bindings);
  if (bound && event.kind == InputEvent::Kind::taps) {
    for (int change = 0; change < 2 * event.count; ++change) {
      translate(std::ranges::binary_search(controls_.held(), event.key) ? key_up(event.key) : key_down(event.key),
                bindings, players, out);
    }
    return;
  }
  controls_.begin();
  controls_.apply(event);
  if (!bound) out.push_back(event);
  if (event.kind == InputEvent::Kind::action) values_[{event.action, event.pad}] = event.value.x;
  for (const Binding& binding : bindings) {
    if (event.kind == InputEvent::Kind::focus_lost || drives(binding, event))
      update(binding.action, bindings, players, out);
  }
}

std::vector<InputEvent> ActionMap::releases() const {
  std::vector<InputEvent> events;
  for (const auto& [whose, value] : values_) {
    if (value != 0) events.push_back(action_at(whose.first, 0, whose.second));
  }
  return events;
}

float ActionMap::value(Action action, Pad player) const {
  const auto found = values_.find({action, player});
  return found == values_.end() ? 0 : found->second;
}

float ActionMap::sum(Action action, Pad player, std::span<const Binding> bindings, int players) const {
  const auto owns = [&](Pad seat) { return (static_cast<int>(seat) < players ? seat : Pad::first) == player; };
  const auto held = [&](Key key) { return std::ranges::binary_search(controls_.held(), key) ? 1.0f : 0.0f; };
  float sum = 0;
  for (const Binding& binding : bindings) {
    if (binding.action != action) continue;
    const Key* key = std::get_if<Key>(&binding.control);
    for (const Pad pad : every_pad) {
      if (!owns(pad)) continue;
      if (key == nullptr) {
        sum += binding.scale * std::clamp(controls_.position(std::get<PadAxis>(binding.control), pad), -1.0f, 1.0f);
      } else if (*key >= Key::pad_a) {
        sum += binding.scale * held(on_pad(*key, pad));
      } else if (pad == binding.player) {
        sum += binding.scale * held(*key);
      }
    }
  }
  return std::clamp(sum, -1.0f, 1.0f);
}

void ActionMap::update(Action action, std::span<const Binding> bindings, int players, std::vector<InputEvent>& out) {
  for (const Pad player : every_pad) {
    const float now = sum(action, player, bindings, players);
    if (now == value(action, player)) continue;
    values_[{action, player}] = now;
    out.push_back(action_at(action, now, player));
  }
}

std::vector<TimedInput> with_actions(const Config& config) {
  if (config.bindings.empty()) return config.script;
  std::vector<TimedInput> lines = config.script, script;
  std::ranges::stable_sort(lines, {}, &TimedInput::time);
  ActionMap map;
  std::vector<InputEvent> events;
  for (const TimedInput& line : lines) {
    events.clear();
    map.translate(line.event, config.bindings, config.local_players, events);
    for (const InputEvent& event : events) script.push_back({line.time, event});
  }
  return script;
}

}  // namespace tactus::detail
