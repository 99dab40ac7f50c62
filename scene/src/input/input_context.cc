#include "scene/internal/input_context.h"

#include <tactus/core/error.h>

#include <algorithm>

namespace tactus {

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

void InputContext::state(State& state) {
  state("held", input_.held_);
  state("axes", input_.axes_);
  state("cursor", input_.cursor_);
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
