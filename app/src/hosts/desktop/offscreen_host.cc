#include <tactus/runner/runner.h>

#include "app/src/hosts/canvas_host.h"
#include "app/src/hosts/desktop/glfw_window.h"
#include "render/internal/egl_context.h"

namespace tactus {
namespace {

#ifdef __linux__
class OffscreenContext final : public GlContext {
 public:
  explicit OffscreenContext(const Config& config) : egl_(config.debug_tools.value_or(false)) { make_current(); }
  [[nodiscard]] GlLoader loader() const override { return EglContext::load; }

 private:
  void bind() override { egl_.make_current(); }
  void release() override { egl_.release(); }

  EglContext egl_;
};
#else
// Windows and macOS have no EGL, and always a desktop.
struct OffscreenContext final : GlfwWindow {
  explicit OffscreenContext(const Config& config) : GlfwWindow(config, Use::only_for_its_context) {}
};
#endif

class OffscreenHost final : public CanvasHost {
 public:
  OffscreenHost(const Config& config, Drawing drawing)
      : CanvasHost(config),
        context_(config),
        // A picture of twice the usual size is taken to be for a dense screen.
        canvas_(context_.loader(), config, static_cast<float>(std::max(1, config.size.height / 720))),
        size_(config.size),
        drawing_(drawing) {}
  ~OffscreenHost() override { context_.make_current(); }

  void poll(Runner& runner, std::vector<InputEvent>& /*events*/) override {
    follow_window(runner);
    report_size(runner.window());
  }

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

  void feed_ui(const Runner& runner) override { feed_frame_time(runner); }
  [[nodiscard]] bool draws_every_frame() const override { return drawing_ == Drawing::every_frame; }

  OffscreenContext context_;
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
