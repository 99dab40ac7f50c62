#include <tactus/runner/config.h>
#include <tactus/runner/window.h>

#include "runner/internal/setting_checks.h"

namespace tactus {

Window::Window(const Config& config)
    : title_(config.title),
      size_(config.size),
      fullscreen_(config.fullscreen),
      vsync_(config.vsync),
      cursor_hidden_(config.cursor_hidden),
      msaa_(config.msaa),
      render_scale_(config.render_scale) {}

void Window::set_size(PixelSize size) {
  check_window_size(size);
  size_ = size;
}

void Window::set_msaa(std::optional<int> samples) {
  if (samples) check_msaa(*samples);
  msaa_ = samples;
}

void Window::set_render_scale(std::optional<float> scale) {
  if (scale) check_render_scale(*scale);
  render_scale_ = scale;
}

}  // namespace tactus
