#include "app/src/hosts/input_router.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tactus {
namespace {

bool is_mouse_button(Key key) { return key >= Key::mouse_left && key <= Key::mouse_forward; }

/// A stick at rest is never quite still, and every tremor would go into recordings.
float outside_dead_zone(float value) {
  constexpr float dead_zone = 0.1f;
  const float beyond = std::min(std::abs(value), 1.0f) - dead_zone;
  return beyond > 0 ? std::copysign(beyond / (1 - dead_zone), value) : 0;
}

}  // namespace

void InputRouter::press(Key key, Claim claim) {
  std::erase(claimed_, key);
  if (claim == Claim::overlay) return claimed_.push_back(key);
  flush_cursor();
  if (is_mouse_button(key)) app_drags_.push_back(key);
  events_.push_back(key_down(key));
}

void InputRouter::release(Key key) {
  if (std::erase(claimed_, key) > 0) return;
  if (is_mouse_button(key) && std::erase(app_drags_, key) == 0) return;
  flush_cursor();
  events_.push_back(key_up(key));
}

void InputRouter::move(Vec2 point, Claim claim) {
  const bool overlay_drags = std::any_of(claimed_.begin(), claimed_.end(), is_mouse_button);
  if (!app_drags_.empty() || (claim == Claim::app && !overlay_drags)) {
    unsent_cursor_ = point;
    add_motion(point);
  }
  cursor_ = point;
}

void InputRouter::move_captured(Vec2 point) {
  add_motion(point);
  cursor_ = point;
}

void InputRouter::wheel(Vec2 notches, Claim claim) {
  if (claim == Claim::app) events_.push_back(wheel_turn(notches));
}

void InputRouter::pad(Pad pad, const PadState& state) {
  PadState& sent = pads_[static_cast<std::size_t>(pad)];
  for (std::size_t i = 0; i < state.buttons.size(); ++i) {
    if (std::exchange(sent.buttons[i], state.buttons[i]) == state.buttons[i]) continue;
    const Key button = on_pad(static_cast<Key>(static_cast<std::size_t>(Key::pad_a) + i), pad);
    state.buttons[i] ? press(button, Claim::app) : release(button);
  }
  for (std::size_t i = 0; i < sent.axes.size(); ++i) {
    const float value = outside_dead_zone(state.axes[i]);
    if (value != sent.axes[i]) events_.push_back(pad_axis(static_cast<PadAxis>(i), value, pad));
    sent.axes[i] = value;
  }
}

void InputRouter::lose_focus() {
  for (const Pad each : {Pad::first, Pad::second, Pad::third, Pad::fourth}) pad(each, {});
  events_.push_back(focus_lost());
  app_drags_.clear();
  std::erase_if(claimed_, is_mouse_button);
}

void InputRouter::drain(std::vector<InputEvent>& events) {
  flush_cursor();
  events.insert(events.end(), events_.begin(), events_.end());
  events_.clear();
}

void InputRouter::add_motion(Vec2 point) {
  if (cursor_) unsent_motion_ += point - *cursor_;
}

// A mouse reports a thousand times a second, so moves are merged until something else happens.
void InputRouter::flush_cursor() {
  if (unsent_cursor_) events_.push_back(cursor_at(*unsent_cursor_));
  if (unsent_motion_ != Vec2(0)) events_.push_back(mouse_motion(unsent_motion_));
  unsent_cursor_.reset();
  unsent_motion_ = Vec2(0);
}

}  // namespace tactus
