#pragma once

#include <tactus/physics/debug_layers.h>
#include <tactus/scene/input.h>
#include <tactus/scene/visuals.h>

#include <memory>
#include <optional>
#include <span>

#include "core/internal/known_assets.h"
#include "render/internal/draw_list.h"
#include "scene/internal/simulation.h"

namespace tactus {

class Annotations;
class CameraRig;
class DecorSet;
class DrawnPoses;
class Gatherer;
class Lettering;
class ParticleSet;
class ViewSet;

/// A mesh of another run, to compare this one with.
struct GhostPiece {
  Mesh mesh;
  Mat4 world{1};
};

/// Decides which of the decor that steps add is shown, where a step may run more than once.
class DecorGate {
 public:
  virtual ~DecorGate() = default;

  /// `add` adds it. `what` is equal for equal decor.
  virtual void offer(Hash what, const std::function<DecorId()>& add) = 0;
};

/// All that is only shown. It reads the simulation and cannot change it.
///
/// A frame calls `advance`, lets the app change what it likes, and then calls either `skip`, or `update` and a
/// `collect` for each view. The simulation must not change between `update` and the last `collect`.
class Presentation {
 public:
  /// What belongs to the user and not to the app, and so outlasts a restart.
  struct UserChoices {
    Vec2 window{0};
    bool debug_drawing = false;
    bool took_camera = false;
    DebugLayers layers{};
    std::optional<View> free_view{};
  };

  /// What a step can set of it.
  enum class Staged : std::uint8_t { environment, controller, lens, highlight, debug_drawing, cursor };
  /// How often steps have set each. Where two moments of one history agree, no step between them has.
  using StagingCounts = std::array<std::uint64_t, 6>;

  /// Those parts at one moment, the run's particles, and the decor that `setup` added. Immutable, and cheap to copy.
  class Snapshot {
   public:
    /// The memory that it does not share with `beside`, which may be empty.
    [[nodiscard]] std::size_t bytes(const Snapshot& beside) const;
    /// Reading starts from what this holds, which must be the state after `setup`. It checks what it reads.
    void state(NamedFields& fields);

   private:
    friend class Presentation;
    struct Content;
    std::shared_ptr<const Content> content_;
  };

  /// What a restore takes from a snapshot. Each takes in the one before.
  enum class Restore {
    staged,        ///< What steps have set between then and now. What frames have set stays.
    camera,        ///< Also the camera, whoever placed it.
    surroundings,  ///< Also the environment, for a scene whose `setup` has not run.
  };

  Presentation(const Simulation& simulation, NodeChanges& changes);
  Presentation(const Presentation&) = delete;
  Presentation& operator=(const Presentation&) = delete;
  ~Presentation();

  /// In the points that the cursor is given in.
  void set_window(Vec2 size);
  /// 0 draws the state before the latest step, and 1 the latest.
  void set_blend(float blend);
  [[nodiscard]] float blend() const;
  [[nodiscard]] const View& view();
  [[nodiscard]] UserChoices user_choices() const;
  void adopt(const UserChoices& choices);

  /// Names the cameras and the user's choices, for another build of the program to take on. It checks what it reads.
  void viewpoint(State& state);

  /// The free camera starts where the app's is, and is drawn from in its place. The app sees only its own.
  void set_free_camera(bool on);
  [[nodiscard]] bool has_free_camera() const { return free_camera_ != nullptr; }
  void steer_free_camera(const Input& input, Duration host_time);
  /// That of whichever camera is drawn from.
  [[nodiscard]] const View& drawn_view();
  void set_ghost(std::span<const GhostPiece> pieces);

  /// With none, a step adds decor unless it is being run again.
  void set_decor_gate(DecorGate* gate) { decor_gate_ = gate; }
  [[nodiscard]] DecorGate* decor_gate() const { return decor_gate_; }
  /// A rollback has led from `before` to another state at the same step. What it has moved slides to its new place.
  void smooth_correction(const Simulation::Places& before);
  void stop_smoothing();

  /// Before simulation time is reset.
  void reset_time();
  /// The lasting decor that there is now can be brought back after a step has removed it.
  void end_setup();
  void note_staged(Staged part) { ++staged_[static_cast<std::size_t>(part)]; }
  [[nodiscard]] Snapshot save() const;
  void restore(const Snapshot& snapshot, Restore what = Restore::staged);
  /// The assets that a snapshot would name.
  void add_assets(KnownAssets& assets) const;

  /// Moves the camera and ages decor. A `recorded` view is shown in place of the camera's until the user moves that.
  void advance(const Input& input, Duration host_time, const std::optional<View>& recorded = {});
  /// Does the work that all views of this frame share.
  void update();
  /// For a frame that is not drawn.
  void skip();
  /// The first view of a window of `size`; its `next_view` leads to the others. Valid until the next `update` or
  /// `collect`.
  [[nodiscard]] const DrawList& collect(PixelSize size);
  /// One picture, from anywhere. `focus_distance` is the draw list's.
  [[nodiscard]] const DrawList& collect(const View& view, PixelSize size, float focus_distance = 0);

  [[nodiscard]] Environment& environment() { return environment_; }
  // Only the scene library has the headers of these.
  [[nodiscard]] DrawnPoses& drawn() { return *drawn_; }
  [[nodiscard]] CameraRig& camera() { return *camera_; }
  [[nodiscard]] DecorSet& decor() { return *decor_; }
  [[nodiscard]] Annotations& annotations() { return *annotations_; }
  [[nodiscard]] ViewSet& views() { return *views_; }
  [[nodiscard]] ParticleSet& particles() { return *particles_; }
  [[nodiscard]] Lettering& lettering() { return *lettering_; }

 private:
  void free_camera_at(const std::optional<View>& view);
  bool collect_next();

  const Simulation& simulation_;
  Environment environment_;
  StagingCounts staged_{};
  DrawList list_;
  Bounds tube_bounds_;
  bool took_camera_ = false;
  DecorGate* decor_gate_ = nullptr;
  std::unique_ptr<DrawnPoses> drawn_;
  std::unique_ptr<CameraRig> camera_;
  std::unique_ptr<CameraRig> free_camera_;
  std::unique_ptr<DecorSet> decor_;
  std::unique_ptr<Annotations> annotations_;
  std::unique_ptr<Gatherer> gatherer_;
  std::unique_ptr<ViewSet> views_;
  std::unique_ptr<ParticleSet> particles_;
  std::unique_ptr<Lettering> lettering_;
  PixelSize window_pixels_;
  std::size_t collected_ = 0;  // Of this frame's views.
};

}  // namespace tactus
