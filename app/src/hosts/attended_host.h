#pragma once

#include "app/src/hosts/canvas_host.h"
#include "app/src/hosts/input/flight_input.h"
#include "app/src/hosts/input/input_router.h"

namespace tactus {

enum class KeyAction { press, repeat, release };

/// A host that someone is using. It shares out their input among the app, the panels, the debug keys and the free
/// camera, whatever system it comes from.
class AttendedHost : public CanvasHost {
 public:
  explicit AttendedHost(const Config& config) : CanvasHost(config), router_(config.dead_zone) {}

  void poll(Runner& runner, std::vector<InputEvent>& events) final;
  [[nodiscard]] bool interactive() const final { return true; }

 protected:
  /// Does what `settings` ask, and calls the functions below with what has happened since the last time.
  virtual void pump(Runner& runner) = 0;
  /// The panels, whose context it makes current.
  virtual UiLayer& panels() = 0;

  // None of these throws, so a C library may call them.
  /// A key or a mouse button.
  void on_key(Key key, KeyAction action, bool shift);
  /// In points.
  void on_cursor(Vec2 point);
  /// While the cursor is captured.
  void on_motion(Vec2 distance);
  void on_enter() { router_.forget_cursor(); }
  void on_wheel(Vec2 notches) { router_.wheel(notches, flying_ ? Claim::overlay : mouse_claim()); }
  void on_pad(Pad pad, const PadState& state) { router_.pad(pad, state); }
  void on_action(const InputEvent& action) { router_.act(action); }
  void on_focus_lost();

  [[nodiscard]] bool captured() const { return captured_; }
  [[nodiscard]] bool has_debug_keys() const { return debug_tools_; }

 private:
  [[nodiscard]] bool draws_every_frame() const final { return true; }
  void capture_cursor(bool captured);
  void press(Key key, Claim claim);
  Claim mouse_claim();

  InputRouter router_;
  FlightInput flight_;
  std::vector<DebugKey> debug_keys_;
  Vec2 cursor_{0};
  bool debug_tools_ = false;
  bool captured_ = false;
  bool flying_ = false;
};

}  // namespace tactus
