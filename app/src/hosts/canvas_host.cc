#include "app/src/hosts/canvas_host.h"

#include <imgui.h>
#include <tactus/core/error.h>
#include <tactus/runner/runner.h>

namespace tactus {
namespace {

PixelSize pixels_of(const Viewport& viewport) {
  return {static_cast<int>(viewport.pixels.x), static_cast<int>(viewport.pixels.y)};
}

bool has_area(const Viewport& viewport) {
  return !pixels_of(viewport).empty() && viewport.window.x > 0 && viewport.window.y > 0;
}

}  // namespace

Canvas::Canvas(GlLoader loader, Output output, const Config& config, UiScale scale)
    : renderer(loader, config.log),
      picture(renderer, output),
      ui(scale),
      quality(config.quality.value_or(renderer.is_software() ? Quality::low : Quality::high)) {}

bool CanvasHost::draws() const { return screenshot_ || ((draws_every_frame() || sink_) && has_area(viewport())); }

// A run can end while its window is minimised, and still owe a screenshot.
Viewport CanvasHost::drawn_viewport() const { return has_area(viewport()) ? viewport() : last_drawn_; }

void CanvasHost::prepare(const DrawList& list) {
  Canvas& target = canvas();
  target.renderer.draw(list, target.picture, pixels_of(drawn_viewport()), target.quality);
  target.renderer.finish();
}

void CanvasHost::draw(Runner& runner, const DrawList& list, const std::function<void()>& ui) {
  Canvas& target = canvas();
  const Viewport size = last_drawn_ = drawn_viewport();
  target.renderer.draw(list, target.picture, pixels_of(size), target.quality);
  draw_calls_ = target.renderer.stats().draw_calls;

  // Dear ImGui hides a new window until it has measured it, which a lone picture cannot wait for.
  const int passes = screenshot_ && !ui_laid_out_ ? 4 : 1;
  ui_laid_out_ = !screenshot_;
  for (int pass = 0; pass < passes; ++pass) {
    if (pass > 0) ImGui::EndFrame();
    feed_ui(runner);
    ImGui::GetIO().DisplaySize = {size.window.x, size.window.y};
    ImGui::GetIO().DisplayFramebufferScale = {size.pixels.x / size.window.x, size.pixels.y / size.window.y};
    target.ui.begin();
    ui();
    target.ui.check_balanced();
    overlay_.show(runner, {.stats = target.renderer.stats(), .device = target.renderer.device()});
  }
  target.ui.draw();

  if (screenshot_) {
    screenshot_ = target.picture.read_pixels();
  } else if (sink_) {
    sink_(target.picture.read_pixels());
  }
  if (overlay_.wants_picture()) overlay_.save_picture(runner, target.picture.read_pixels());
}

Image CanvasHost::screenshot(Runner& runner) {
  screenshot_ = Image();
  try {
    runner.draw_latest();
  } catch (...) {
    screenshot_.reset();
    throw;
  }
  return *std::exchange(screenshot_, std::nullopt);
}

}  // namespace tactus
