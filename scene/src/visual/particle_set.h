#pragma once

#include "core/internal/known_assets.h"
#include "render/internal/draw_list.h"
#include "scene/src/visual/emitter_list.h"

namespace tactus {

class DrawnPoses;
class SceneGraph;

/// The emitters of a scene.
class ParticleSet {
 public:
  /// The run's are in snapshots, since their steps may run again. A frame's stay through a rollback, and go when the
  /// run goes back before their start.
  enum class Origin { run, frame };

  explicit ParticleSet(const SceneGraph& graph) : graph_(graph) {}

  void add(const ParticleDef& def, Duration now, Origin origin);
  void clear() { of_run_ = of_frames_ = {}; }
  /// For a reset of simulation time.
  void shift(Duration offset);

  [[nodiscard]] const EmitterList& of_run() const { return of_run_; }
  void restore(const EmitterList& of_run) { of_run_ = of_run; }
  void add_assets(KnownAssets& assets) const;

  /// Once a frame, drawn or not. `now` is the simulation's time.
  void expire(Duration now);
  /// Appends those that show at `time`.
  void collect(Duration time, DrawnPoses& drawn, std::vector<DrawParticles>& out) const;

 private:
  void drop_ended(EmitterList& list, Duration now) const;

  const SceneGraph& graph_;
  EmitterList of_run_;
  EmitterList of_frames_;
};

}  // namespace tactus
