#pragma once

#include <memory>
#include <vector>

#include "core/internal/id_pool.h"
#include "render/internal/draw_list.h"
#include "scene/src/visual/camera_rig.h"

namespace tactus {

/// The views beside the main one, and where each goes. A call that throws has changed nothing.
class ViewSet {
 public:
  ViewSet(const SceneGraph& graph, const PhysicsWorld& physics, DrawnPoses& drawn)
      : graph_(graph), physics_(physics), drawn_(drawn) {}

  [[nodiscard]] const ViewArea& main_area() const { return main_area_; }
  void set_main_area(const ViewArea& area);

  ViewId add(const ViewDef& def);
  void change(ViewId id, const ViewDef& def);
  void remove(ViewId id);
  [[nodiscard]] bool contains(ViewId id) const { return ids_.contains(id); }
  [[nodiscard]] CameraRig& camera(ViewId id) { return *at(id).camera; }

  /// Once a frame, after the steps.
  void update(float dt);

  struct Stop {
    CameraRig* camera = nullptr;  ///< Null for the main view.
    Destination destination;
  };
  /// In the order of drawing, in a window of that size. Valid until the next change.
  [[nodiscard]] std::span<const Stop> plan(PixelSize window);

 private:
  struct Further {
    ViewId id;
    ViewDef def;
    std::unique_ptr<CameraRig> camera;
  };

  [[nodiscard]] Further& at(ViewId id);

  const SceneGraph& graph_;
  const PhysicsWorld& physics_;
  DrawnPoses& drawn_;
  ViewArea main_area_;
  IdPool<ViewId> ids_;
  std::vector<Further> views_;  // Oldest first.
  std::vector<Stop> stops_;
};

}  // namespace tactus
