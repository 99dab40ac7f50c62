#pragma once

#include <tactus/core/math.h>

#include <memory>

struct ImGuiContext;

namespace tactus {

/// How large the interface is drawn.
struct UiScale {
  float points = 1;   ///< Window points for each of the design's.
  float density = 1;  ///< Pixels for each window point.
};

/// One host's Dear ImGui context, themed, and its drawing. The host's GL context must be current in every call.
class UiLayer {
 public:
  explicit UiLayer(UiScale scale);
  UiLayer(const UiLayer&) = delete;
  UiLayer& operator=(const UiLayer&) = delete;
  ~UiLayer();

  /// Points Dear ImGui's functions at this context.
  void make_current() const;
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
};

}  // namespace tactus
