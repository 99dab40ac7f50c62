#include "app/src/hosts/canvas_host.h"

#include <imgui.h>
#include <tactus/core/error.h>
#include <tactus/runner/runner.h>

#include "runner/internal/debugger.h"
#include "runner/internal/setting_checks.h"

namespace tactus {
namespace {

PixelSize pixels_of(const Viewport& viewport) {
  return {static_cast<int>(viewport.pixels.x), static_cast<int>(viewport.pixels.y)};
}

bool has_area(const Viewport& viewport) {
  return !pixels_of(viewport).empty() && viewport.window.x > 0 && viewport.window.y > 0;
}

}  // namespace

Canvas::Canvas(const GlLoader& loader, const Config& config, float ui_scale)
    : renderer(loader, config.log),
      picture(renderer),
      ui(ui_scale, renderer.is_es()),
      quality(config.quality.value_or(renderer.is_software() ? Quality::low : Quality::high)),
      quality_was_chosen(config.quality.has_value()) {}

bool CanvasHost::draws() const { return screenshot_ || ((draws_every_frame() || sink_) && has_area(viewport())); }

// A run can end while its window is minimised, and still owe a screenshot.
Viewport CanvasHost::drawn_viewport() const { return has_area(viewport()) ? viewport() : last_drawn_; }

Finish CanvasHost::finish_of(const Canvas& canvas) const {
  const Finish wanted{canvas.quality, settings_.msaa(), settings_.render_scale().value_or(1)};
  return screenshot_ ? wanted : governor_.limited(wanted);
}

void CanvasHost::follow_window(Runner& runner) {
  Window& wanted = runner.window();
  // A Runner's Config may not be the one that the host was opened with, and then it is no request.
  if (runner.history().empty()) {
    const Window start(runner.config());
    const auto keep = [&](auto get, auto set) {
      if ((wanted.*get)() == (start.*get)()) (wanted.*set)((settings_.*get)());
    };
    keep(&Window::title, &Window::set_title);
    keep(&Window::size, &Window::set_size);
    keep(&Window::fullscreen, &Window::set_fullscreen);
    keep(&Window::vsync, &Window::set_vsync);
    keep(&Window::cursor_hidden, &Window::set_cursor_hidden);
    keep(&Window::msaa, &Window::set_msaa);
    keep(&Window::render_scale, &Window::set_render_scale);
  }
  if (wanted.size() != settings_.size()) resize(wanted.size());
  settings_ = wanted;
  govern(runner);
}

void CanvasHost::govern(const Runner& runner) {
  if (runner.history().empty() || !draws()) return;
  const FrameRecord& frame = runner.history().back();
  const std::optional<Duration> on_picture = time_on_picture(frame);
  if (!on_picture) return;
  // A software renderer is slow whatever is given up, and captured frames must not depend on how long they took.
  const Canvas& target = canvas();
  const bool governed = !sink_ && !target.renderer.is_software();
  const PictureGovernor::Freedom freedom{governed && !target.quality_was_chosen, governed && !settings_.render_scale()};
  const bool resized = viewport().pixels != std::exchange(governed_pixels_, viewport().pixels);
  if (resized || freedom != governor_.freedom()) governor_ = PictureGovernor(freedom);
  if (!governed || !governor_.add(frame.host_time, *on_picture)) return;
  const Finish finish = finish_of(target);
  runner.config().log.info(concat("frames are slow on ", target.renderer.device(), ", so it now draws at --quality ",
                                  finish.quality == Quality::high ? "high" : "low", " --render-scale ", finish.scale,
                                  "; give those flags to choose for yourself"));
}

void CanvasHost::report_size(Window& window) {
  const glm::ivec2 points = glm::min(glm::round(viewport().window), Vec2(largest_window_side));
  if (points.x <= 0 || points.y <= 0) return;
  settings_.set_size({points.x, points.y});
  window.set_size(settings_.size());
}

void CanvasHost::feed_frame_time(const Runner& runner) {
  const std::span<const FrameRecord> history = runner.history();
  const double seconds = history.empty() ? 0 : to_seconds(history.back().host_time);
  ImGui::GetIO().DeltaTime = std::max(static_cast<float>(seconds), 1e-4f);
}

void CanvasHost::prepare(const DrawList& list) {
  Canvas& target = canvas();
  target.compositor.draw(list, target.picture, pixels_of(drawn_viewport()), finish_of(target),
                         Compositor::Purpose::warm_up);
  target.renderer.finish();
}

void CanvasHost::draw(Runner& runner, const DrawList& list, const std::function<void()>& ui) {
  Canvas& target = canvas();
  const Viewport size = last_drawn_ = drawn_viewport();
  Debugger(runner).maybe_load([&] {
    const Compositor::Cost cost =
        target.compositor.draw(list, target.picture, pixels_of(size), finish_of(target), Compositor::Purpose::picture);
    draw_calls_ = cost.draw_calls;
    if (cost.compiled_programs == 0) return false;
    target.renderer.finish();  // Drivers go on compiling when a program is first drawn with.
    return true;
  });
  draw_panels(runner, target, size, ui);

  if (screenshot_) {
    screenshot_ = target.picture.read_pixels();
  } else if (sink_) {
    sink_(target.picture.read_pixels());
  }
  if (overlay_.wants_picture()) overlay_.save_picture(runner, target.picture.read_pixels());
  show(target);
}

void CanvasHost::draw_panels(Runner& runner, Canvas& target, const Viewport& size, const std::function<void()>& ui) {
  target.ui.set_density(size.pixels.x / size.window.x);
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
  if (settings_.cursor_hidden() && !ImGui::GetIO().WantCaptureMouse) ImGui::SetMouseCursor(ImGuiMouseCursor_None);
  target.ui.draw();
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
