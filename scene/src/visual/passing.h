#pragma once

#include <vector>

#include "scene/src/graph/scene_graph.h"

namespace tactus {

enum class Lasts {
  step,   ///< Until the next step or restore.
  frame,  ///< From the next call of `next_frame` to the one after.
};

/// Things that an app gives anew for each step or frame.
template <class Item>
class Passing {
 public:
  explicit Passing(const SceneGraph& graph) : graph_(graph) {}

  void add(Item item, Lasts lasts) {
    expire();
    (lasts == Lasts::step ? of_step_ : waiting_).push_back(std::move(item));
  }

  void next_frame() {
    expire();
    of_frame_ = waiting_;
    waiting_.clear();
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Item& item : of_step_) visit(item);
    for (const Item& item : of_frame_) visit(item);
  }

 private:
  void expire() {
    if (std::exchange(epoch_, graph_.epoch()) != graph_.epoch()) of_step_.clear();
  }

  const SceneGraph& graph_;
  std::vector<Item> of_step_;
  std::uint64_t epoch_ = 0;
  std::vector<Item> of_frame_;
  std::vector<Item> waiting_;
};

}  // namespace tactus
