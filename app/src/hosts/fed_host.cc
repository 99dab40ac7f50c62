#include "app/src/hosts/fed_host.h"

#include <imgui.h>
#include <tactus/core/error.h>

#include "scene/internal/input_context.h"

namespace tactus {
namespace {

// The pad, and the place in its PadState.
std::optional<std::pair<Pad, std::size_t>> pad_button_of(Key key) {
  for (const Pad pad : {Pad::first, Pad::second, Pad::third, Pad::fourth}) {
    const auto button = static_cast<std::size_t>(key) - static_cast<std::size_t>(on_pad(Key::pad_a, pad));
    if (button < PadState().buttons.size()) return std::pair(pad, button);
  }
  return std::nullopt;
}

}  // namespace

void FedHost::set_target(const EmbeddedTarget& target) {
  if (target.size.width < 0 || target.size.height < 0) {
    fail("Embedding::set_target: the size cannot be ", target.size.width, "×", target.size.height);
  }
  if (!(target.density >= 0.25f && target.density <= 16)) {
    fail("Embedding::set_target: the density must be from 0.25 to 16, not ", target.density);
  }
  target_ = target;
}

void FedHost::send(const InputEvent& event) {
  validate(event);
  if (key_name(event.key).empty() && !pad_button_of(event.key))
    fail("Embedding::send: there is no key ", static_cast<int>(event.key));
  waiting_.emplace_back(event);
}

CursorMode FedHost::cursor_mode() const {
  if (captured()) return CursorMode::captured;
  return cursor_hidden_ ? CursorMode::hidden : CursorMode::shown;
}

Viewport FedHost::viewport() const {
  const Vec2 pixels(target_.size.width, target_.size.height);
  return {pixels / target_.density, pixels};
}

void FedHost::pump(Runner& runner) {
  panels();
  for (const auto& item : waiting_) {
    const auto* event = std::get_if<InputEvent>(&item);
    event != nullptr ? take(*event) : UiFeed::type(std::get<std::string>(item));
  }
  waiting_.clear();
  for (std::size_t pad = 0; pad < pads_.size(); ++pad) on_pad(static_cast<Pad>(pad), pads_[pad]);
  report_size(runner.window());
}

void FedHost::take(const InputEvent& event) {
  switch (event.kind) {
    case InputEvent::Kind::down: return take_key(event.key, true);
    case InputEvent::Kind::up: return take_key(event.key, false);
    case InputEvent::Kind::taps:
      for (int i = 0; i < 2 * event.count; ++i) take_key(event.key, i % 2 == 0);
      return;
    case InputEvent::Kind::cursor: ui_.move(event.value); return on_cursor(event.value);
    case InputEvent::Kind::motion: return on_motion(event.value);
    case InputEvent::Kind::wheel: UiFeed::turn_wheel(event.value); return on_wheel(event.value);
    case InputEvent::Kind::axis:
      pads_[static_cast<std::size_t>(event.pad)].axes[static_cast<std::size_t>(event.axis)] = event.value.x;
      return;
    case InputEvent::Kind::action: return on_action(event);
    case InputEvent::Kind::focus_lost:
      ui_.lose_focus();
      pads_ = {};
      return on_focus_lost();
  }
}

void FedHost::take_key(Key key, bool down) {
  if (key < Key::pad_a) {
    const bool was_down = ui_.held(key);
    if (!down && !was_down) return;
    ui_.set(key, down);
    const KeyAction action = !down ? KeyAction::release : was_down ? KeyAction::repeat : KeyAction::press;
    if (action != KeyAction::repeat || !is_mouse_button(key))
      on_key(key, action, ui_.held(Key::left_shift) || ui_.held(Key::right_shift));
    return;
  }
  const auto [pad, button] = pad_button_of(key).value();
  PadState& state = pads_[static_cast<std::size_t>(pad)];
  state.buttons[button] = down;
  on_pad(pad, state);
}

Canvas& FedHost::canvas() {
  canvas_.renderer.reclaim_context();
  canvas_.ui.make_current();
  return canvas_;
}

UiLayer& FedHost::panels() {
  canvas_.ui.make_current();
  return canvas_.ui;
}

void FedHost::feed_ui(const Runner& runner) {
  feed_frame_time(runner);
  ui_.hand_over();
}

void FedHost::show(Canvas& canvas) {
  cursor_hidden_ = ImGui::GetMouseCursor() == ImGuiMouseCursor_None;
  if (!target_.size.empty()) canvas.renderer.show(canvas.picture, target_.framebuffer);
}

}  // namespace tactus
