#pragma once

#include <deque>

#include "render/internal/renderer.h"

namespace tactus {

/// Draws all of a frame's views, and its text, into one picture. It works only with its renderer, and must die first.
class Compositor {
 public:
  enum class Purpose { picture, warm_up };

  struct Cost {
    std::int64_t draw_calls = 0;
    std::int64_t compiled_programs = 0;
  };

  explicit Compositor(Renderer& renderer) : renderer_(renderer) {}

  /// `list` holds the first view, and is taken through the others. `picture` is left bound.
  Cost draw(const DrawList& list, RenderTarget& picture, PixelSize size, const Finish& finish, Purpose purpose);

 private:
  Renderer& renderer_;
  std::deque<RenderTarget> targets_;  // For the views that do not fill the picture, in their order.
};

}  // namespace tactus
