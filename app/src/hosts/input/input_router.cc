#include "app/src/hosts/input/input_router.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tactus {
namespace {

// A stick at rest is never quite still, and every tremor would go into recordings. The zone is round, since a square
// one would pull a stick onto its axes.
std::array<float, 6> outside_dead_zone(std::array<float, 6> axes, float dead_zone) {
  const auto kept_of = [&](float reach) {
    return reach > dead_zone ? (reach - dead_zone) / (1 - dead_zone) / reach : 0;
  };
  for (float& axis : axes) axis = std::clamp(axis, -1.0f, 1.0f);
  std::array<float, 6> kept{};
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const bool of_stick = i < static_cast<std::size_t>(PadAxis::left_trigger);
    const float reach = std::min(glm::length(Vec2(axes[i], of_stick ? axes[i ^ 1U] : 0)), 1.0f);
    kept[i] = axes[i] * kept_of(reach) + 0.0f;
  }
  return kept;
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
    if (cursor_) unsent_motion_ += point - *cursor_;
  }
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
  const std::array<float, 6> axes = outside_dead_zone(state.axes, dead_zone_);
  for (std::size_t i = 0; i < sent.axes.size(); ++i) {
    const float value = axes[i];
    if (value != sent.axes[i]) events_.push_back(pad_axis(static_cast<PadAxis>(i), value, pad));
    sent.axes[i] = value;
  }
}

void InputRouter::act(const InputEvent& action) { events_.push_back(action); }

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

// A mouse reports a thousand times a second, so moves are merged until something else happens.
void InputRouter::flush_cursor() {
  if (unsent_cursor_) events_.push_back(cursor_at(*unsent_cursor_));
  if (unsent_motion_ != Vec2(0)) events_.push_back(mouse_motion(unsent_motion_));
  unsent_cursor_.reset();
  unsent_motion_ = Vec2(0);
}

}  // namespace tactus
