#pragma once

#include <tactus/app/hosts.h>

#include <optional>

#include "app/src/hosts/compositor.h"
#include "app/src/hosts/picture_governor.h"
#include "app/src/hosts/ui_layer.h"
#include "app/src/overlay/overlay.h"
#include "render/internal/renderer.h"

namespace tactus {

/// The GL objects of a host. They die before its context does.
struct Canvas {
  Canvas(const GlLoader& loader, const Config& config, float ui_scale = 1);

  Renderer renderer;
  RenderTarget picture;
  Compositor compositor{renderer};
  UiLayer ui;
  Quality quality;
  bool quality_was_chosen;
};

/// What all hosts that draw share: a picture is the scene, then the app's panels, then the overlay.
class CanvasHost : public GraphicsHost {
 public:
  explicit CanvasHost(const Config& config) : settings_(config) {}

  void prepare(const DrawList& list) override;
  void draw(Runner& runner, const DrawList& list, const std::function<void()>& ui) override;
  Image screenshot(Runner& runner) override;
  void capture(std::function<void(const Image&)> sink) override { sink_ = std::move(sink); }
  [[nodiscard]] std::int64_t draw_calls() const override { return draw_calls_; }
  [[nodiscard]] bool draws() const final;

 protected:
  /// Makes the host's GL and Dear ImGui contexts current.
  virtual Canvas& canvas() = 0;
  /// Tells Dear ImGui the time and the input.
  virtual void feed_ui(const Runner& runner) = 0;
  [[nodiscard]] virtual bool draws_every_frame() const = 0;
  /// How much of a frame went on its picture. Nothing if the host cannot tell, and then no quality is given up.
  [[nodiscard]] virtual std::optional<Duration> time_on_picture(const FrameRecord& /*frame*/) const {
    return std::nullopt;
  }
  /// Called with the finished picture in the canvas.
  virtual void show([[maybe_unused]] Canvas& canvas) {}

  /// At the start of a poll: takes what the app has changed of the runner's Window into `settings`, and resizes.
  void follow_window(Runner& runner);
  [[nodiscard]] const Window& settings() const { return settings_; }
  /// Sets the Window's size to the real one.
  void report_size(Window& window);
  /// For `feed_ui`: the runner's time, which may be virtual.
  static void feed_frame_time(const Runner& runner);
  [[nodiscard]] Overlay& overlay() { return overlay_; }

 private:
  [[nodiscard]] Viewport drawn_viewport() const;
  void govern(const Runner& runner);
  [[nodiscard]] Finish finish_of(const Canvas& canvas) const;
  void draw_panels(Runner& runner, Canvas& target, const Viewport& size, const std::function<void()>& ui);

  Overlay overlay_;
  Window settings_;
  PictureGovernor governor_{{}};
  Vec2 governed_pixels_{0};
  std::function<void(const Image&)> sink_;
  std::optional<Image> screenshot_;  ///< Set while one is being taken.
  Viewport last_drawn_;
  std::int64_t draw_calls_ = 0;
  bool ui_laid_out_ = false;
};

}  // namespace tactus
