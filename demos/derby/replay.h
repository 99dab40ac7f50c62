#pragma once

// The slow-motion replay of a goal. It shows what this machine's frames saw, so a match need not wait for anyone.

#include <map>

#include "game.h"

namespace derby {

class Replay {
 public:
  /// Call it every frame. While a replay is on, it returns where to watch it from.
  std::optional<View> show(Frame& frame, const Game& game) {
    const Duration now = frame.runner.time();
    for (const DecorId ghost : ghosts_) frame.visuals.remove(ghost);
    ghosts_.clear();
    if (game.stage() != Stage::replay) {
      record(frame, game, now);
      return {};
    }
    const Duration goal = game.stage_began() - Game::cheering_time;
    const Duration then = goal - 1500ms + (now - game.stage_began()) * 45 / 100;
    const auto later = tape_.upper_bound(then);
    if (later == tape_.begin() || later == tape_.end()) return {};  // This machine was not there to see it.
    const auto earlier = std::prev(later);
    const auto blend =
        static_cast<float>(to_seconds(then - earlier->first) / to_seconds(later->first - earlier->first));

    Vec3 ball(0);
    for (const auto& [node, from] : earlier->second) {
      if (!later->second.contains(node) || !frame.scene.contains(node)) continue;
      const Pose& to = later->second.at(node);
      const Vec3 position = glm::mix(from.position, to.position, blend);
      if (node == game.ball()) ball = position;
      ghosts_.push_back(frame.visuals.add({.position = position,
                                           .rotation = tactus::slerp(from.rotation, to.rotation, blend),
                                           .scale = frame.scene.scale(node),
                                           .mesh = frame.scene.mesh(node),
                                           .material = frame.scene.material(node)}));
    }
    return look_at(turn_to(game.scorer()) * Vec3(10, 3.5f, 3 - goal_line), ball, {.fov = degrees(50)});
  }

 private:
  void record(Frame& frame, const Game& game, Duration now) {
    tape_.erase(tape_.lower_bound(now), tape_.end());  // The run may have gone back.
    tape_.erase(tape_.begin(), tape_.lower_bound(now - 5s));
    std::map<NodeId, Pose>& poses = tape_[now];
    poses[game.ball()] = frame.scene.world_transform(game.ball()).pose();
    for (const Car& car : game.cars()) {
      for (const NodeId part : frame.scene.children(car.node)) poses[part] = frame.scene.world_transform(part).pose();
    }
  }

  std::map<Duration, std::map<NodeId, Pose>> tape_;
  std::vector<DecorId> ghosts_;
};

}  // namespace derby
