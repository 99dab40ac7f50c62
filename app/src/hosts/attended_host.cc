#include "app/src/hosts/attended_host.h"

#include <imgui.h>
#include <tactus/scene/scene.h>
#include <tactus/scene/visuals.h>

#include "runner/internal/debugger.h"
#include "scene/internal/presentation.h"

namespace tactus {

void AttendedHost::poll(Runner& runner, std::vector<InputEvent>& events) {
  Presentation& presentation = Debugger(runner).presentation();
  debug_tools_ = has_debug_tools(runner);
  flying_ = presentation.has_free_camera();
  capture_cursor(runner.scene().visuals().cursor_captured() && !overlay().needs_cursor(runner) && !flying_);
  flight_.begin_frame();
  follow_window(runner);
  pump(runner);
  if (!runner.history().empty()) presentation.steer_free_camera(flight_.input(), runner.history().back().host_time);
  router_.drain(events);
  // These may throw, so they waited.
  for (const DebugKey key : std::exchange(debug_keys_, {})) overlay().obey(runner, key);
}

void AttendedHost::on_key(Key key, KeyAction action, bool shift) {
  if (action == KeyAction::release) {
    flight_.release(key);
    return router_.release(key);
  }
  if (is_mouse_button(key)) return press(key, mouse_claim());
  const auto command = debug_tools_ ? debug_key(key, shift) : std::nullopt;
  if (command && (action == KeyAction::press || repeats(*command))) debug_keys_.push_back(*command);
  const bool overlays = (command && !reaches_app(*command)) || panels().wants_keyboard();
  if (action == KeyAction::press) press(key, overlays ? Claim::overlay : Claim::app);
}

void AttendedHost::press(Key key, Claim claim) {
  const bool steers = flying_ && claim == Claim::app && FlightInput::steers_with(key);
  if (steers) flight_.press(key);
  router_.press(key, steers ? Claim::overlay : claim);
}

void AttendedHost::on_cursor(Vec2 point) {
  if (captured_) return;
  flight_.move(point - std::exchange(cursor_, point));
  router_.move(point, flying_ ? Claim::overlay : mouse_claim());
}

void AttendedHost::on_motion(Vec2 distance) {
  if (captured_) router_.move_captured(distance);
}

void AttendedHost::on_focus_lost() {
  router_.lose_focus();
  flight_.lose_focus();
}

Claim AttendedHost::mouse_claim() {
  return !captured_ && (overlay().picking() || panels().covers(cursor_)) ? Claim::overlay : Claim::app;
}

void AttendedHost::capture_cursor(bool captured) {
  if (captured == std::exchange(captured_, captured)) return;
  panels();
  ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
  flags = captured ? flags | ImGuiConfigFlags_NoMouse : flags & ~ImGuiConfigFlags_NoMouse;
  router_.forget_cursor();
}

}  // namespace tactus
