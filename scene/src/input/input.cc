#include <tactus/core/state.h>
#include <tactus/scene/input.h>

#include <algorithm>

#include "core/internal/checks.h"
#include "scene/internal/input_context.h"

namespace tactus {

InputEvent key_down(Key key) { return {.kind = InputEvent::Kind::down, .key = key}; }
InputEvent key_up(Key key) { return {.kind = InputEvent::Kind::up, .key = key}; }
InputEvent cursor_at(Vec2 point) { return {.kind = InputEvent::Kind::cursor, .value = point}; }
InputEvent mouse_motion(Vec2 distance) { return {.kind = InputEvent::Kind::motion, .value = distance}; }
InputEvent wheel_turn(Vec2 notches) { return {.kind = InputEvent::Kind::wheel, .value = notches}; }
InputEvent focus_lost() { return {.kind = InputEvent::Kind::focus_lost}; }

InputEvent pad_axis(PadAxis axis, float value, Pad pad) {
  return {.kind = InputEvent::Kind::axis, .value = {value, 0}, .axis = axis, .pad = pad};
}

void InputEvent::state(State& state) {
  state("kind", kind);
  if (kind == Kind::down || kind == Kind::up || kind == Kind::taps) {
    state("key", key);
  } else if (kind != Kind::focus_lost) {
    state("value", value);
  }
  if (kind == Kind::taps) state("count", count);
  if (kind == Kind::axis) {
    state("axis", axis);
    state("pad", pad);
  }
}

void validate(const InputEvent& event) {
  constexpr int most_taps = 1'000'000;
  if (event.kind > InputEvent::Kind::taps) fail("input: there is no kind ", static_cast<int>(event.kind));
  if (event.axis > PadAxis::right_trigger) fail("input: there is no gamepad axis ", static_cast<int>(event.axis));
  if (event.pad > Pad::fourth) fail("input: there is no gamepad ", static_cast<int>(event.pad));
  if (event.count < 0 || event.count > most_taps)
    fail("input: count must be from 0 to ", most_taps, ", not ", event.count);
  require_finite("input: value.x", event.value.x);
  require_finite("input: value.y", event.value.y);
}

bool Input::held(Key key) const { return std::binary_search(held_.begin(), held_.end(), key); }

int Input::presses(Key key) const {
  const auto change = std::find_if(changes_.begin(), changes_.end(), [&](const Change& c) { return c.key == key; });
  return change == changes_.end() ? 0 : change->presses;
}

int Input::releases(Key key) const {
  const auto change = std::find_if(changes_.begin(), changes_.end(), [&](const Change& c) { return c.key == key; });
  return change == changes_.end() ? 0 : change->releases;
}

float Input::axis(PadAxis axis, Pad pad) const {
  return axes_.at(static_cast<std::size_t>(pad)).at(static_cast<std::size_t>(axis));
}

void InputContext::begin() {
  input_.changes_.clear();
  input_.motion_ = input_.wheel_ = Vec2(0);
}

void InputContext::apply(const InputEvent& event, std::vector<KeyEvent>* changes) {
  using Kind = InputEvent::Kind;
  switch (event.kind) {
    case Kind::down:
    case Kind::up: set(event.key, event.kind == Kind::down, changes); break;
    case Kind::cursor: input_.cursor_ = event.value; break;
    case Kind::motion: input_.motion_ += event.value; break;
    case Kind::wheel: input_.wheel_ += event.value; break;
    case Kind::axis:
      input_.axes_[static_cast<std::size_t>(event.pad)][static_cast<std::size_t>(event.axis)] = event.value.x;
      break;
    case Kind::focus_lost:
      while (!input_.held_.empty()) set(input_.held_.front(), false, changes);
      break;
    case Kind::taps:
      for (int i = 0; i < 2 * event.count; ++i) set(event.key, !input_.held(event.key), changes);
      break;
  }
}

void InputContext::set(Key key, bool down, std::vector<KeyEvent>* changes) {
  if (input_.held(key) == down) return;
  const auto place = std::lower_bound(input_.held_.begin(), input_.held_.end(), key);
  if (down) {
    input_.held_.insert(place, key);
  } else {
    input_.held_.erase(place);
  }
  auto& counts = input_.changes_;
  auto count = std::find_if(counts.begin(), counts.end(), [&](const Input::Change& c) { return c.key == key; });
  if (count == counts.end()) count = counts.insert(count, {.key = key});
  ++(down ? count->presses : count->releases);
  if (changes != nullptr) changes->push_back({key, down});
}

void InputContext::state(State& state) {
  state("held", input_.held_);
  state("axes", input_.axes_);
  state("cursor", input_.cursor_);
  if (state.restoring() && !std::is_sorted(input_.held_.begin(), input_.held_.end())) {
    fail("the saved state's held keys are out of order");
  }
}

}  // namespace tactus
