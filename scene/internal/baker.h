#pragma once

#include <tactus/core/state_io.h>
#include <tactus/render/camera.h>

#include <memory>

namespace tactus {

class Simulation;
struct BakedRun;

/// Keeps how the nodes were after each step, and writes that as an animated glTF file. It reads every node in every
/// step, and keeps what has changed.
class Baker {
 public:
  /// The animation starts with the present state.
  Baker(const Simulation& simulation, const View& view);
  Baker(const Baker&) = delete;
  Baker& operator=(const Baker&) = delete;
  ~Baker();

  /// The first that it does not have.
  [[nodiscard]] StepIndex next_step() const;
  /// After that step. Throws once the keys are more than a file can hold.
  void add_step(const Simulation& simulation, const View& view);
  /// The steps from the simulation's next one on no longer count.
  void branch(const Simulation& simulation);

  enum class Nodes { same, others };
  /// The step index and the time have jumped. The animation goes on from where it was.
  void begin_take(const Simulation& simulation, Nodes nodes);

  /// `name` is for the root and the animation.
  [[nodiscard]] Bytes glb(std::string_view name) const;

 private:
  void note_nodes(const Simulation& simulation);
  void note_view(const View& view);

  std::unique_ptr<BakedRun> run_;
  // The present take starts at this step and simulation time, which is this frame of the animation.
  StepIndex take_step_ = 0;
  Duration take_time_{};
  std::size_t take_frame_ = 0;
};

}  // namespace tactus
