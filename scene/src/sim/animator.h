#pragma once

#include <tactus/core/state.h>
#include <tactus/scene/model.h>

#include <memory>
#include <string_view>
#include <vector>

#include "core/internal/known_assets.h"

namespace tactus {

class BodySync;
class Hasher;
class NamedFields;
class SceneGraph;
struct Track;

/// Plays the clips of placed models on simulation time. It is a plain value, so a copy is a snapshot.
class Animator {
 public:
  /// Remembers which node each of the model's became, until `root` is removed.
  void add(NodeId root, const Model& model, std::vector<NodeId> nodes);
  /// Puts the nodes in the clip's first pose, and makes the bodies that it moves kinematic.
  void play(SceneGraph& graph, BodySync& bodies, NodeId root, const PlayDef& def);
  void stop(NodeId root);
  /// An empty `clip` stands for any.
  [[nodiscard]] bool playing(NodeId root, std::string_view clip) const;

  /// Of that name, or the latest. Throws unless it is playing.
  [[nodiscard]] std::uint32_t clip_playing(const SceneGraph& graph, NodeId root, std::string_view name) const;
  struct Reading {
    const ClipInfo* info = nullptr;
    Duration time{};
    float speed = 0;
    float weight = 0;
  };
  /// These four throw unless that clip is playing.
  [[nodiscard]] Reading read(NodeId root, std::uint32_t clip);
  void set_time(SceneGraph& graph, BodySync& bodies, NodeId root, std::uint32_t clip, Duration time);
  void set_speed(NodeId root, std::uint32_t clip, float speed);
  void set_weight(NodeId root, std::uint32_t clip, float weight);

  /// Null unless `root` is a model's with clips.
  [[nodiscard]] const Model* model_of(NodeId root) const;
  /// Changes the `locals` of `nodes` to what the clips would give after that many seconds, short of looping.
  void look_ahead(NodeId root, float seconds, std::span<const NodeId> nodes, std::span<Transform> locals) const;

  /// Poses the nodes for the end of a step that is `length` long.
  void step(SceneGraph& graph, BodySync& bodies, Duration length);

  void hash(Hasher& hasher) const;
  void state(NamedFields& fields);
  void add_assets(KnownAssets& assets) const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// What never changes about a placed model.
  struct Placement {
    Model model;
    std::vector<NodeId> nodes;
  };

  struct Playback {
    std::uint32_t clip = 0;
    float speed = 1;
    bool loop = true;
    Duration start{};
    Duration fade{};
    Duration elapsed{};  // Whole nanoseconds, so that a clip never drifts from the simulation's clock.
    Duration since{};    // The `elapsed` at which it was at `start`.
    float weight = 1;
    bool layer = false;  // It leaves older ones playing.

    /// Seconds of the clip that have gone by, in its direction of play.
    [[nodiscard]] double travelled(Duration ago = {}) const;
    /// Where that is in a clip of that length.
    [[nodiscard]] double time_in(double seconds) const;
    void go_on_from(double time, double seconds);
    /// Its weight, with that of a cross-fade; 0 to 1.
    [[nodiscard]] float blend_weight(Duration ago = {}) const;
  };

  struct Actor {
    NodeId root;
    std::shared_ptr<const Placement> placement;
    std::vector<Playback> playing;  // Oldest first, so that a newer one fades in over it.
  };

  [[nodiscard]] std::size_t index_of(NodeId root) const;
  [[nodiscard]] std::pair<Actor&, Playback&> playback_of(NodeId root, std::uint32_t clip);
  /// Poses the nodes by one playback, which has just advanced by `length`, or has just started if that is zero.
  void pose(SceneGraph& graph, BodySync& bodies, const Actor& actor, const Playback& playback, Duration length);
  void pose_weights(SceneGraph& graph, const Placement& placement, const Track& track, float time, float blend_weight,
                    bool from_rest);
  static void drop_ended(Actor& actor);

  std::vector<Actor> actors_;
  std::vector<float> weights_;  // Scratch.
};

}  // namespace tactus
