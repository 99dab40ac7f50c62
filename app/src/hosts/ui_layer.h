#pragma once

#include <tactus/core/math.h>

#include <memory>

struct ImGuiContext;

namespace tactus {

/// One host's Dear ImGui context, themed, and its drawing. The host's GL context must be current in every call.
class UiLayer {
 public:
  /// `scale` enlarges everything.
  UiLayer(float scale, bool es);
  UiLayer(const UiLayer&) = delete;
  UiLayer& operator=(const UiLayer&) = delete;
  ~UiLayer();

  /// Points Dear ImGui's functions at this context.
  void make_current() const;
  /// Between frames: keeps text sharp at that many pixels a point.
  void set_density(float density);
  /// Starts a frame. The host has set its size, time and input.
  void begin();
  /// Throws if the app has left a window open, on which Dear ImGui would abort.
  void check_balanced() const;
  /// Ends the frame and draws it over the bound framebuffer.
  void draw();

  /// Whether a click at `point` would go to the interface. Dear ImGui's own answer is a frame old.
  [[nodiscard]] bool covers(Vec2 point) const;
  [[nodiscard]] bool wants_keyboard() const;

 private:
  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
  float density_ = 1;
};

/// For a run with no host that draws, whose app may still load fonts or set a style: gives Dear ImGui a context if it
/// has none. Nothing is drawn from it.
void ensure_ui_context();

}  // namespace tactus
