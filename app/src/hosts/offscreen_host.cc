#include <imgui.h>
#include <tactus/runner/runner.h>

#include "app/src/hosts/canvas_host.h"
#include "render/internal/egl_context.h"

namespace tactus {
namespace {

class OffscreenHost final : public CanvasHost {
 public:
  OffscreenHost(const Config& config, Drawing drawing)
      : context_(config.debug_tools.value_or(false)),
        // A picture of twice the usual size is taken to be for a dense screen.
        canvas_(EglContext::load, Output::offscreen, config,
                {.points = static_cast<float>(std::max(1, config.size.height / 720))}),
        size_(config.size),
        drawing_(drawing) {}
  ~OffscreenHost() override { context_.make_current(); }

  void resize(PixelSize size) override { size_ = size; }

  [[nodiscard]] Viewport viewport() const override {
    const Vec2 size(std::max(size_.width, 0), std::max(size_.height, 0));
    return {size, size};
  }

  void present() override {
    if (draws()) canvas().renderer.finish();
  }

 private:
  Canvas& canvas() override {
    context_.make_current();
    canvas_.ui.make_current();
    return canvas_;
  }

  void feed_ui(const Runner& runner) override {
    const std::span<const FrameRecord> history = runner.history();
    const double seconds = history.empty() ? 0 : to_seconds(history.back().host_time);
    ImGui::GetIO().DeltaTime = std::max(static_cast<float>(seconds), 1e-4f);
  }

  [[nodiscard]] bool draws_every_frame() const override { return drawing_ == Drawing::every_frame; }

  EglContext context_;
  Canvas canvas_;
  PixelSize size_;
  Drawing drawing_;
};

}  // namespace

std::unique_ptr<GraphicsHost> open_offscreen(const Config& config, Drawing drawing) {
  validate(config);
  return std::make_unique<OffscreenHost>(config, drawing);
}

}  // namespace tactus
