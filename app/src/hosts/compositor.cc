#include "app/src/hosts/compositor.h"

#include "render/internal/draw_list.h"

namespace tactus {

Compositor::Cost Compositor::draw(const DrawList& list, RenderTarget& picture, PixelSize size, const Finish& finish,
                                  Purpose purpose) {
  Cost cost;
  const auto draw_view = [&](RenderTarget& target, PixelSize its_size) {
    purpose == Purpose::warm_up ? renderer_.warm_up(list, target, its_size, finish)
                                : renderer_.draw(list, target, its_size, finish);
    cost.draw_calls += renderer_.stats().draw_calls;
    cost.compiled_programs += renderer_.stats().compiled_programs;
  };
  std::size_t used = 0;
  bool in_window = false;
  do {
    const Destination& to = list.destination;
    if (!to.texture && !std::exchange(in_window, true)) {
      renderer_.end_replacements();
      if (!to.whole) renderer_.clear(picture, size);
    }
    if (to.whole) {
      draw_view(picture, size);
      continue;
    }
    RenderTarget& target = used < targets_.size() ? targets_[used] : targets_.emplace_back(renderer_);
    ++used;
    draw_view(target, to.size);
    to.texture ? renderer_.replace_image(to.texture, target) : renderer_.place(target, picture, to.corner);
  } while (list.next_view && list.next_view());
  while (targets_.size() > used) targets_.pop_back();
  renderer_.write(list.window_text, picture);
  return cost;
}

}  // namespace tactus
