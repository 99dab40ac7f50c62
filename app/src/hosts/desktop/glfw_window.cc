#include "app/src/hosts/desktop/glfw_window.h"

#include <tactus/core/error.h>

#include <span>

namespace tactus {
namespace {

std::string glfw_error() {
  const char* text = nullptr;
  glfwGetError(&text);
  return text != nullptr ? text : "no reason given";
}

std::span<GLFWmonitor* const> monitors() {
  int count = 0;
  GLFWmonitor* const* first = glfwGetMonitors(&count);
  return {first, static_cast<std::size_t>(count)};
}

glm::ivec2 read_pair(void (*get)(GLFWwindow*, int*, int*), GLFWwindow* window) {
  glm::ivec2 pair(0);
  get(window, &pair.x, &pair.y);
  return pair;
}

struct Extent {
  glm::ivec2 units{0};
  glm::ivec2 pixels{0};
  float units_a_point = 1;
};

// X11 is asked anew for each size. Two from either side of a resize would pass for a screen of any density.
Extent extent_of(GLFWwindow* window) {
  Extent extent;
  do {
    extent.pixels = read_pair(glfwGetFramebufferSize, window);
    extent.units = read_pair(glfwGetWindowSize, window);
  } while (extent.pixels != read_pair(glfwGetFramebufferSize, window) ||
           extent.units != read_pair(glfwGetWindowSize, window));
  float scale = 1;
  glfwGetWindowContentScale(window, &scale, nullptr);
  if (extent.pixels.x > 0 && extent.units.x > 0) scale = scale * extent.units.x / extent.pixels.x;
  extent.units_a_point = std::max(scale, 1.0f);
  return extent;
}

}  // namespace

GlfwWindow::GlfwWindow(const Config& config, Use use) {
  const bool shown = use == Use::shown;
  const char* way_out = shown ? "--headless" : "no picture";
  // GLFW is never terminated, since that would close every window in the process.
  if (glfwInit() != GLFW_TRUE) fail("there is no display (", glfw_error(), "). Use ", way_out, " to run without one");
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, config.debug_tools.value_or(false) ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, config.size_in_pixels ? GLFW_FALSE : GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, shown ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  // The renderer has depth of its own, and a compositor would let the desktop show through alpha.
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_ALPHA_BITS, 0);
  const PixelSize size = shown ? config.size : PixelSize{1, 1};
  window_.reset(glfwCreateWindow(size.width, size.height, config.title.c_str(), nullptr, nullptr));
  if (!window_) {
    fail("cannot open a window with OpenGL 3.3 (", glfw_error(),
         "). Install a graphics driver (on Debian, libgl1-mesa-dri), or use ", way_out);
  }
  if (shown && config.size_in_pixels) size_in_pixels_ = asked_units_ = {size.width, size.height};
  keep_size_in_pixels();
  if (shown) set_fullscreen(config.fullscreen);
  make_current();
}

void GlfwWindow::bind() {
  if (glfwGetCurrentContext() != get()) glfwMakeContextCurrent(get());
}

void GlfwWindow::release() {
  if (glfwGetCurrentContext() == get()) glfwMakeContextCurrent(nullptr);
}

Viewport GlfwWindow::viewport() const {
  const bool minimised = glfwGetWindowAttrib(get(), GLFW_ICONIFIED) == GLFW_TRUE;
  const Extent extent = extent_of(get());
  return {Vec2(extent.units) / extent.units_a_point, minimised ? glm::ivec2(0) : extent.pixels};
}

float GlfwWindow::units_a_point() const { return extent_of(get()).units_a_point; }

// On Wayland a window learns its density only once it has been shown.
void GlfwWindow::keep_size_in_pixels() {
  if (!size_in_pixels_) return;
  const Extent extent = extent_of(get());
  const glm::ivec2 units = extent.units, pixels = extent.pixels;
  if (units != asked_units_ || pixels.x <= 0) return;
  asked_units_ = glm::max(*size_in_pixels_ * units.x / pixels.x, 1);
  if (asked_units_ != units) glfwSetWindowSize(get(), asked_units_.x, asked_units_.y);
}

void GlfwWindow::resize(PixelSize points) {
  size_in_pixels_.reset();
  windowed_size_ = glm::max(glm::round(Vec2(points.width, points.height) * units_a_point()), 1.0f);
  if (glfwGetWindowMonitor(get()) == nullptr) glfwSetWindowSize(get(), windowed_size_.x, windowed_size_.y);
}

void GlfwWindow::set_fullscreen(bool on) {
  if (on == (glfwGetWindowMonitor(get()) != nullptr)) return;
  if (!on) {
    return glfwSetWindowMonitor(get(), nullptr, windowed_position_.x, windowed_position_.y, windowed_size_.x,
                                windowed_size_.y, GLFW_DONT_CARE);
  }
  GLFWmonitor* const own = monitor();
  GLFWmonitor* const screen = own != nullptr ? own : glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = screen != nullptr ? glfwGetVideoMode(screen) : nullptr;
  if (mode == nullptr) return;
  windowed_position_ = position().value_or(glm::ivec2(0));
  windowed_size_ = read_pair(glfwGetWindowSize, get());
  glfwSetWindowMonitor(get(), screen, 0, 0, mode->width, mode->height, mode->refreshRate);
}

GLFWmonitor* GlfwWindow::monitor() const {
  if (GLFWmonitor* covered = glfwGetWindowMonitor(get())) return covered;
  const std::optional<glm::ivec2> corner = position();
  if (!corner) return nullptr;
  const glm::ivec2 middle = *corner + read_pair(glfwGetWindowSize, get()) / 2;
  for (GLFWmonitor* screen : monitors()) {
    glm::ivec2 origin(0);
    glfwGetMonitorPos(screen, &origin.x, &origin.y);
    const glm::ivec2 at = middle - origin;
    const GLFWvidmode* mode = glfwGetVideoMode(screen);
    if (mode != nullptr && at.x >= 0 && at.y >= 0 && at.x < mode->width && at.y < mode->height) return screen;
  }
  return nullptr;
}

int GlfwWindow::refresh_rate() const {
  GLFWmonitor* const own = monitor();
  int fastest = 0;
  for (GLFWmonitor* screen : monitors()) {
    const GLFWvidmode* mode = own == nullptr || screen == own ? glfwGetVideoMode(screen) : nullptr;
    if (mode != nullptr) fastest = std::max(fastest, mode->refreshRate);
  }
  return fastest >= 20 ? fastest : 60;
}

std::optional<glm::ivec2> GlfwWindow::position() const {
  glfwGetError(nullptr);
  const glm::ivec2 place = read_pair(glfwGetWindowPos, get());
  return glfwGetError(nullptr) == GLFW_NO_ERROR ? std::optional(place) : std::nullopt;
}

bool GlfwWindow::on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
  return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

}  // namespace tactus
