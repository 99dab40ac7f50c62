#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <tactus/runner/config.h>
#include <tactus/runner/host.h>

#include <memory>

#include "app/src/hosts/desktop/gl_context.h"

namespace tactus {

/// A window of the desktop's, and its context. It measures in points, which on a dense screen are larger than pixels.
class GlfwWindow : public GlContext {
 public:
  enum class Use { shown, only_for_its_context };

  /// Makes the context current. Throws if there is no display, or no OpenGL 3.3.
  GlfwWindow(const Config& config, Use use);

  [[nodiscard]] GLFWwindow* get() const { return window_.get(); }
  [[nodiscard]] GlLoader loader() const override { return glfwGetProcAddress; }

  [[nodiscard]] Viewport viewport() const;
  /// GLFW measures in points on Wayland and macOS, and in pixels on X11 and Windows.
  [[nodiscard]] float units_a_point() const;
  /// With Config::size_in_pixels, follows a change of density, unless the window has been given another size.
  void keep_size_in_pixels();
  void resize(PixelSize points);
  void set_fullscreen(bool on);
  /// Of the monitor that it is on, or of the fastest if the system does not say which that is.
  [[nodiscard]] int refresh_rate() const;
  /// Nothing where the system does not say.
  [[nodiscard]] std::optional<glm::ivec2> position() const;
  [[nodiscard]] static bool on_wayland();

 private:
  void bind() final;
  void release() final;
  [[nodiscard]] GLFWmonitor* monitor() const;

  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_{nullptr, glfwDestroyWindow};
  glm::ivec2 windowed_position_{0};  // To go back to from fullscreen.
  glm::ivec2 windowed_size_{0};
  std::optional<glm::ivec2> size_in_pixels_;
  glm::ivec2 asked_units_{0};
};

}  // namespace tactus
