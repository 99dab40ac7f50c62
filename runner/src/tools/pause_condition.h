#pragma once

#include <functional>
#include <string>
#include <utility>

#include "core/internal/wall.h"

namespace tactus {

class Scene;

/// The condition of Runner::pause_when. It is edge-triggered: it fires when it turns true.
class PauseCondition {
 public:
  /// It may be set anew every frame, and does not count as turning true each time.
  void set(std::function<bool(Scene&)> condition, std::string reason) {
    held_ = held_ && condition;
    condition_ = std::move(condition);
    reason_ = std::move(reason);
  }
  [[nodiscard]] const std::string& reason() const { return reason_; }
  /// After a jump in time, it fires if it holds at all.
  void rearm() { held_ = false; }

  /// Called after each step.
  bool fires(Scene& scene, Wall& wall) {
    if (!condition_) return false;
    const Wall::Scope side(wall, Wall::Side::presentation, "a pause condition");
    const bool holds = condition_(scene);
    return !std::exchange(held_, holds) && holds;
  }

 private:
  std::function<bool(Scene&)> condition_;
  std::string reason_;
  bool held_ = false;
};

}  // namespace tactus
