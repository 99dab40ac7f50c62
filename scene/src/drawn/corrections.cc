#include "scene/src/drawn/corrections.h"

#include <tactus/core/elementary.h>

namespace tactus {
namespace {

constexpr float seconds_to_halve_an_error = 0.08f;
// Metres. Sliding further would look odder than a jump, as when a rollback brings a teleport to light.
constexpr float longest_smoothed_error = 5;
constexpr float least_drawn_error = 2e-4f;

}  // namespace

void Corrections::add(NodeId node, const Transform& before) {
  const Transform& now = graph_.transform(node.index).current;
  if (node.index >= errors_.size()) errors_.resize(node.index + std::size_t{1});
  Error& error = errors_[node.index];
  if (!error.node) slots_.push_back(node.index);
  if (error.node != node) error = {node};
  error.shift += before.position - now.position;
  error.turn = error.turn * before.rotation * glm::conjugate(now.rotation);
  if (glm::length(error.shift) > longest_smoothed_error) error = {node};
}

void Corrections::fade(Duration host_time) {
  if (slots_.empty()) return;
  const float kept = tactus::pow(0.5f, static_cast<float>(to_seconds(host_time)) / seconds_to_halve_an_error);
  std::erase_if(slots_, [&](Slot slot) {
    Error& error = errors_[slot];
    error.shift *= kept;
    error.turn = nlerp(Quat(1, 0, 0, 0), error.turn, kept);
    const bool shows =
        glm::length(error.shift) + glm::length(Vec3(error.turn.x, error.turn.y, error.turn.z)) > least_drawn_error;
    if (shows && graph_.contains(error.node) && graph_.transform(slot).in_world) return false;
    error = {};
    return true;
  });
}

void Corrections::clear() {
  errors_.clear();
  slots_.clear();
}

}  // namespace tactus
