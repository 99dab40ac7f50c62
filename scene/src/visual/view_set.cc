#include "scene/src/visual/view_set.h"

#include "scene/src/graph/node_checks.h"

namespace tactus {
namespace {

void check_area(const ViewArea& area) {
  constexpr float rounding = 1e-5f;
  for (int axis = 0; axis < 2; ++axis) {
    require_between("area.corner", area.corner[axis], 0, 1);
    require_between("area.size", area.size[axis], 0, 1);
    if (area.corner[axis] + area.size[axis] > 1 + rounding)
      fail("area.corner + area.size must be at most 1, the edge of the window");
  }
}

void check_view(const ViewDef& def) {
  constexpr int largest_texture = 4096;
  check_area(def.area);
  validate(def.view.camera);
  checked({def.view.pose.position, def.view.pose.rotation});
  if (def.follow) validate(*def.follow);
  if (def.follow && def.through) fail("a view follows a node or looks through one, not both");
  if (def.size.empty() || std::max(def.size.width, def.size.height) > largest_texture) {
    fail("view.size must be from 1 to ", grouped(largest_texture), " a side, not ", def.size.width, "×",
         def.size.height);
  }
}

// Edges are rounded, and not sizes, so that neighbours meet.
Destination destination_of(const ViewArea& area, PixelSize window) {
  const Vec2 pixels(window.width, window.height);
  const glm::ivec2 from = glm::round(area.corner * pixels),
                   to = glm::round(glm::min(area.corner + area.size, 1.0f) * pixels);
  return {from, {to.x - from.x, to.y - from.y}, {}, false};
}

}  // namespace

void ViewSet::set_main_area(const ViewArea& area) {
  check_area(area);
  main_area_ = area;
}

ViewId ViewSet::add(const ViewDef& def) {
  constexpr std::size_t most_views = 16;
  if (views_.size() == most_views) fail("there are ", most_views, " further views already, which is the most");
  check_view(def);
  views_.push_back({ids_.create(), def, std::make_unique<CameraRig>(graph_, physics_, drawn_)});
  views_.back().camera->set_view(def.view);
  change(views_.back().id, def);
  return views_.back().id;
}

void ViewSet::change(ViewId id, const ViewDef& def) {
  Further& view = at(id);
  check_view(def);
  view.def = def;
  view.camera->set_lens(def.view.camera);
  if (def.follow) return view.camera->follow(*def.follow);
  view.camera->set_view({checked({def.view.pose.position, def.view.pose.rotation}).pose(), def.view.camera});
  if (def.through) view.camera->look_through(def.through);
}

void ViewSet::remove(ViewId id) {
  if (std::erase_if(views_, [&](const Further& view) { return view.id == id; }) > 0) ids_.destroy(id);
}

ViewSet::Further& ViewSet::at(ViewId id) {
  const auto found = std::ranges::find(views_, id, &Further::id);
  if (found == views_.end()) fail("the view's id is empty or stale; ask visuals.has_view(id) first");
  return *found;
}

void ViewSet::update(float dt) {
  for (const Further& view : views_) view.camera->update({}, dt);
}

std::span<const ViewSet::Stop> ViewSet::plan(PixelSize window) {
  stops_.clear();
  for (const Further& view : views_) {
    if (view.def.texture) stops_.push_back({view.camera.get(), {{0, 0}, view.def.size, view.def.texture, false}});
  }
  const std::size_t main = stops_.size();
  stops_.push_back({nullptr, destination_of(main_area_, window)});
  for (const Further& view : views_) {
    if (!view.def.texture) stops_.push_back({view.camera.get(), destination_of(view.def.area, window)});
  }
  stops_[main].destination.whole = stops_.size() == main + 1 && stops_[main].destination.size == window;
  return stops_;
}

}  // namespace tactus
