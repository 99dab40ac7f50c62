#include "scene/src/visual/lettering.h"

#include "core/internal/checks.h"

namespace tactus {
namespace {

constexpr float largest_text = 10000;

bool is_in_world(const TextDef& def) { return def.node || def.position; }

}  // namespace

void validate(const TextDef& def) {
  constexpr std::size_t most_bytes = 65536;
  if (!def.font) fail("text.font is empty; get one from load_font or default_font");
  if (def.text.size() > most_bytes)
    fail("text.text has ", grouped(def.text.size()), " bytes and the limit is ", grouped(most_bytes));
  require_between("text.size", def.size, 0, largest_text);
  for (int part = 0; part < 4; ++part) {
    require_not_negative("text.color", def.color[part]);
    require_not_negative("text.outline", def.outline[part]);
  }
  for (int axis = 0; axis < 2; ++axis) {
    require_between("text.anchor", def.anchor[axis], -100, 100);
    require_between("text.offset", def.offset[axis], -1e6f, 1e6f);
    if (def.align) require_between("text.align", (*def.align)[axis], -100, 100);
  }
  if (def.position) require_finite("text.position", *def.position);
}

void Lettering::collect_window(PixelSize size, float density, DrawList& list) const {
  list.window_text.clear();
  texts_.for_each([&](const TextDef& def) {
    if (is_in_world(def)) return;
    const Vec2 at = def.anchor * Vec2(size.width, size.height) + def.offset * density;
    list.window_text.push_back(
        {def.text, def.font, at, def.align.value_or(def.anchor), def.size * density, def.color, def.outline});
  });
}

void Lettering::collect_labels(PixelSize size, float density, DrawList& list) const {
  const Vec2 picture(size.width, size.height);
  std::vector<std::pair<float, DrawText>> seen;
  texts_.for_each([&](const TextDef& def) {
    const bool hidden = def.node && !(graph_.contains(def.node) && graph_.node(def.node.index).shown);
    if (!is_in_world(def) || hidden) return;
    const Vec3 place = def.position.value_or(Vec3(0)) + (def.node ? Vec3(drawn_.matrix(def.node)[3]) : Vec3(0));
    const std::optional<Vec2> at = list.view.project(place, picture);
    const std::optional<Vec2> above = list.view.project(place + list.view.pose.rotation * Vec3(0, 1, 0), picture);
    if (!at || !above || !is_finite(Vec3(*at, above->y))) return;
    const float pixels = std::min(def.size * (def.in_metres ? at->y - above->y : density), largest_text);
    seen.emplace_back(glm::distance(place, list.view.pose.position),
                      DrawText{def.text, def.font, *at + def.offset * density, def.align.value_or(Vec2(0.5f, 1)),
                               pixels, def.color, def.outline});
  });
  std::ranges::stable_sort(seen, std::greater(), [](const auto& label) { return label.first; });
  list.labels.clear();
  for (auto& label : seen) list.labels.push_back(std::move(label.second));
}

}  // namespace tactus
