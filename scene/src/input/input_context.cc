#include "scene/internal/input_context.h"

#include <tactus/core/error.h>

#include <algorithm>

namespace tactus {

void InputContext::begin() {
  input_.changes_.clear();
  input_.motion_ = input_.wheel_ = Vec2(0);
  std::erase_if(input_.actions_, [](const auto& action) { return action.second.value == 0; });
  for (auto& [action, state] : input_.actions_) state = {state.value};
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
      for (const Action action : actions()) set(action, 0, 0);
      break;
    case Kind::action: set(event.action, event.value.x, event.count); break;
    case Kind::taps:
      for (int i = 0; i < 2 * event.count; ++i) set(event.key, !std::ranges::binary_search(held(), event.key), changes);
      break;
  }
}

void InputContext::set(Key key, bool down, std::vector<KeyEvent>* changes) {
  if (std::ranges::binary_search(held(), key) == down) return;
  count({key, down}, down);
  if (changes != nullptr) changes->push_back({key, down});
}

void InputContext::count(const KeyEvent& change, bool held) {
  const auto place = std::lower_bound(input_.held_.begin(), input_.held_.end(), change.key);
  const bool was_held = place != input_.held_.end() && *place == change.key;
  if (held && !was_held) input_.held_.insert(place, change.key);
  if (!held && was_held) input_.held_.erase(place);
  auto& all = input_.changes_;
  auto counts = std::ranges::find(all, change.key, &Input::KeyCounts::key);
  if (counts == all.end()) counts = all.insert(counts, {.key = change.key});
  ++(change.down ? counts->presses : counts->releases);
}

void InputContext::set(Action action, float value, int taps) {
  auto& all = input_.actions_;
  auto place = std::ranges::lower_bound(all, action, {}, &std::pair<Action, ActionState>::first);
  if (place == all.end() || place->first != action) {
    if (all.size() == most_actions) return;
    place = all.insert(place, {action, {}});
  }
  ActionState& state = place->second;
  const bool was_held = state.held();
  state.value = value + 0.0f;  // There is one zero.
  const auto add = [&](int& count, bool happened) {
    count = std::min(count + taps + (happened ? 1 : 0), 1'000'000'000);
  };
  add(state.presses, state.held() && !was_held);
  add(state.releases, was_held && !state.held());
}

std::vector<Action> InputContext::actions() const {
  std::vector<Action> actions;
  for (const auto& action : input_.actions_) actions.push_back(action.first);
  return actions;
}

float InputContext::value_of(Action action) const {
  const auto found = std::ranges::find(input_.actions_, action, &std::pair<Action, ActionState>::first);
  return found == input_.actions_.end() ? 0 : found->second.value;
}

void InputContext::control_fields(State& state) {
  state("held", input_.held_);
  state("axes", input_.axes_);
  state("cursor", input_.cursor_);
}

void InputContext::action_fields(State& state) {
  std::vector<std::pair<Action, float>> values;
  for (const auto& [action, now] : input_.actions_) {
    if (now.value != 0 && !state.restoring()) values.emplace_back(action, now.value);
  }
  state("actions", values);
  if (!state.restoring()) return;
  input_.actions_.clear();
  for (const auto& [action, value] : values) {
    validate(action_at(action, value));
    set(action, value, 0);
  }
  for (auto& [action, now] : input_.actions_) now = {now.value};
}

void InputContext::hashed_state(State& state) {
  control_fields(state);
  if (std::ranges::any_of(input_.actions_, [](const auto& action) { return action.second.value != 0; }))
    action_fields(state);
}

void InputContext::state(State& state) {
  control_fields(state);
  action_fields(state);
  if (!state.restoring()) return;
  if (std::ranges::adjacent_find(input_.held_, std::greater_equal()) != input_.held_.end()) {
    fail("the saved state's held keys are out of order");
  }
  validate(cursor_at(input_.cursor_));
  for (const auto& pad : input_.axes_) {
    for (const float position : pad) validate(pad_axis({}, position));
  }
}

}  // namespace tactus
