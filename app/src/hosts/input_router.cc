#include "app/src/hosts/input_router.h"

#include <algorithm>
#include <cmath>

namespace tactus {
namespace {

bool is_mouse_button(Key key) { return key >= Key::mouse_left && key <= Key::mouse_forward; }

bool holds_button(const std::vector<Key>& keys) { return std::any_of(keys.begin(), keys.end(), is_mouse_button); }

/// A stick at rest is never quite still, and every tremor would go into recordings.
float outside_dead_zone(float value) {
  constexpr float dead_zone = 0.1f;
  const float beyond = std::min(std::abs(value), 1.0f) - dead_zone;
  return beyond > 0 ? std::copysign(beyond / (1 - dead_zone), value) : 0;
}

}  // namespace

void InputRouter::press(Key key, Claim claim) {
  if (std::find(app_holds_.begin(), app_holds_.end(), key) != app_holds_.end()) return;
  if (claim == Claim::overlay) {
    std::erase(overlay_holds_, key);
    overlay_holds_.push_back(key);
    return;
  }
  flush_cursor();
  app_holds_.push_back(key);
  events_.push_back(key_down(key));
}

void InputRouter::release(Key key) {
  std::erase(overlay_holds_, key);
  if (std::erase(app_holds_, key) == 0) return;
  flush_cursor();
  events_.push_back(key_up(key));
}

void InputRouter::move(Vec2 point, Claim claim) {
  if (holds_button(app_holds_) || (claim == Claim::app && !holds_button(overlay_holds_))) {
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
  for (std::size_t i = 0; i < state.buttons.size(); ++i) {
    const Key button = on_pad(static_cast<Key>(static_cast<std::size_t>(Key::pad_a) + i), pad);
    state.buttons[i] ? press(button, Claim::app) : release(button);
  }
  auto& sent = pad_axes_[static_cast<std::size_t>(pad)];
  for (std::size_t i = 0; i < sent.size(); ++i) {
    const float value = outside_dead_zone(state.axes[i]);
    if (value != sent[i]) events_.push_back(pad_axis(static_cast<PadAxis>(i), value, pad));
    sent[i] = value;
  }
}

void InputRouter::lose_focus() {
  for (const Pad each : {Pad::first, Pad::second, Pad::third, Pad::fourth}) pad(each, {});
  events_.push_back(focus_lost());
  app_holds_.clear();
  overlay_holds_.clear();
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
