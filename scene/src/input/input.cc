#include <tactus/core/state.h>
#include <tactus/scene/input.h>

#include <algorithm>

#include "core/internal/checks.h"
#include "scene/internal/roster.h"

namespace tactus {
namespace {

template <class Answer>
Answer answered(detail::InputListener* listener, const InputEvent& question, Answer answer) {
  if (listener != nullptr) listener->asked(question, answer != Answer(0));
  return answer;
}

}  // namespace

InputEvent key_down(Key key) { return {.kind = InputEvent::Kind::down, .key = key}; }
InputEvent key_up(Key key) { return {.kind = InputEvent::Kind::up, .key = key}; }
InputEvent cursor_at(Vec2 point) { return {.kind = InputEvent::Kind::cursor, .value = point}; }
InputEvent mouse_motion(Vec2 distance) { return {.kind = InputEvent::Kind::motion, .value = distance}; }
InputEvent wheel_turn(Vec2 notches) { return {.kind = InputEvent::Kind::wheel, .value = notches}; }
InputEvent focus_lost() { return {.kind = InputEvent::Kind::focus_lost}; }

InputEvent pad_axis(PadAxis axis, float value, Pad pad) {
  return {.kind = InputEvent::Kind::axis, .value = {value, 0}, .axis = axis, .pad = pad};
}

InputEvent action_at(Action action, float value, Pad player) {
  return {.kind = InputEvent::Kind::action, .value = {value, 0}, .pad = player, .action = action};
}

void Action::state(State& state) {
  std::string text(name());
  state("name", text);
  if (state.restoring()) *this = text.empty() ? Action() : Action(text);
}

void InputEvent::state(State& state) {
  state("kind", kind);
  if (kind == Kind::down || kind == Kind::up || kind == Kind::taps) {
    state("key", key);
  } else if (kind != Kind::focus_lost) {
    state("value", value);
  }
  if (kind == Kind::taps || kind == Kind::action) state("count", count);
  if (kind == Kind::axis) state("axis", axis);
  if (kind == Kind::axis || kind == Kind::action) state("pad", pad);
  if (kind == Kind::action) state("action", action);
}

void validate(const InputEvent& event) {
  constexpr int most_taps = 1'000'000;
  if (event.kind > InputEvent::Kind::action) fail("input: there is no kind ", static_cast<int>(event.kind));
  if (event.axis > PadAxis::right_trigger) fail("input: there is no gamepad axis ", static_cast<int>(event.axis));
  if (event.pad > Pad::fourth) fail("input: there is no gamepad ", static_cast<int>(event.pad));
  if (event.count < 0 || event.count > most_taps)
    fail("input: count must be from 0 to ", most_taps, ", not ", event.count);
  require_finite("input: value.x", event.value.x);
  require_finite("input: value.y", event.value.y);
  if (event.kind != InputEvent::Kind::action) return;
  if (event.action.name().empty()) fail("input: the action has no name");
  require_between("input: an action's value", event.value.x, -1, 1);
}

bool Input::held(Key key) const {
  return answered(listener_, key_down(key), std::binary_search(held_.begin(), held_.end(), key));
}

int Input::presses(Key key) const {
  const auto change = std::find_if(changes_.begin(), changes_.end(), [&](const KeyCounts& c) { return c.key == key; });
  return answered(listener_, {.kind = InputEvent::Kind::taps, .key = key},
                  change == changes_.end() ? 0 : change->presses);
}

int Input::releases(Key key) const {
  const auto change = std::find_if(changes_.begin(), changes_.end(), [&](const KeyCounts& c) { return c.key == key; });
  return answered(listener_, key_up(key), change == changes_.end() ? 0 : change->releases);
}

float Input::axis(PadAxis axis, Pad pad) const {
  return answered(listener_, pad_axis(axis, 0, pad),
                  axes_.at(static_cast<std::size_t>(pad)).at(static_cast<std::size_t>(axis)));
}

Vec2 Input::cursor() const { return answered(listener_, cursor_at({}), cursor_); }
Vec2 Input::motion() const { return answered(listener_, mouse_motion({}), motion_); }
Vec2 Input::wheel() const { return answered(listener_, wheel_turn({}), wheel_); }

ActionState Input::action(Action action) const {
  const auto found = std::ranges::find(actions_, action, &std::pair<Action, ActionState>::first);
  const ActionState state = found == actions_.end() ? ActionState() : found->second;
  if (listener_ != nullptr && action != Action())
    listener_->asked(action_at(action, 0), state.value != 0 || state.pressed() || state.released());
  return state;
}

std::optional<Key> Input::any_pressed() const {
  const auto found = std::ranges::find_if(changes_, [](const KeyCounts& change) { return change.presses > 0; });
  if (found == changes_.end()) return std::nullopt;
  InputEvent press = key_down(found->key);
  route_to_player(press, axes_.size());
  return press.key;
}

}  // namespace tactus
