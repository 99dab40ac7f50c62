#pragma once

#include <tactus/app/hosts.h>

#include <optional>

#include "app/src/hosts/ui_layer.h"
#include "app/src/overlay/overlay.h"
#include "render/internal/renderer.h"

namespace tactus {

/// The GL objects of a host. They die before its context does.
struct Canvas {
  Canvas(GlLoader loader, Output output, const Config& config, UiScale scale);

  Renderer renderer;
  RenderTarget picture;
  UiLayer ui;
  Quality quality;
};

/// What the window and the offscreen host share: a picture is the scene, then the app's panels, then the overlay.
class CanvasHost : public GraphicsHost {
 public:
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

  [[nodiscard]] Overlay& overlay() { return overlay_; }

 private:
  [[nodiscard]] Viewport drawn_viewport() const;

  Overlay overlay_;
  std::function<void(const Image&)> sink_;
  std::optional<Image> screenshot_;  ///< Set while one is being taken.
  Viewport last_drawn_;
  std::int64_t draw_calls_ = 0;
  bool ui_laid_out_ = false;
};

}  // namespace tactus
