// Visuals: where in the window the views are.

#include <tactus/scene/visuals.h>

#include "core/internal/hasher.h"
#include "core/internal/wall.h"
#include "scene/internal/presentation.h"
#include "scene/src/visual/camera_rig.h"
#include "scene/src/visual/view_set.h"

namespace tactus {

// Each pixel's lowest bits hold a piece of the name's hash.
Image view_texture(std::string_view name) {
  auto bits = static_cast<std::uint64_t>(hash_bytes(std::as_bytes(std::span(name))));
  const auto take = [&] { return static_cast<std::uint8_t>(std::exchange(bits, bits >> 2U) & 3U); };
  std::vector<Rgba8> pixels(16);
  for (Rgba8& pixel : pixels) pixel = {take(), take(), 0};
  return make_image({4, 4}, std::move(pixels));
}

ViewSet& Visuals::views(std::string_view what) const {
  if (wall_.side() == Wall::Side::simulation) {
    fail(what, ": views belong to the user's screen, so a step cannot use them: call it from setup() or view()");
  }
  return readable(what).views();
}

ViewArea Visuals::area() const { return views("Visuals::area").main_area(); }
void Visuals::set_area(const ViewArea& area) {
  views("Visuals::set_area").set_main_area(area);
  presentation_.camera().set_share(area.size);
}
ViewId Visuals::add_view(const ViewDef& def) { return views("Visuals::add_view").add(def); }
void Visuals::change_view(ViewId view, const ViewDef& def) { views("Visuals::change_view").change(view, def); }
void Visuals::remove_view(ViewId view) { views("Visuals::remove_view").remove(view); }
bool Visuals::has_view(ViewId view) const { return views("Visuals::has_view").contains(view); }
View Visuals::view_of(ViewId view) const { return views("Visuals::view_of").camera(view).view(); }

Ray Visuals::ray(Vec2 point) const {
  const View seen = view();
  return seen.ray(point - area().corner * window_size(), area().size * window_size());
}

std::optional<Vec2> Visuals::project(Vec3 world) const {
  const View seen = view();
  const std::optional<Vec2> point = seen.project(world, area().size * window_size());
  return point ? std::optional(*point + area().corner * window_size()) : std::nullopt;
}

}  // namespace tactus
