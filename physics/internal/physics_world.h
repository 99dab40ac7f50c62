#pragma once

#include <tactus/physics/body.h>
#include <tactus/physics/contact.h>
#include <tactus/physics/joint.h>
#include <tactus/physics/settings.h>

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace tactus {

/// From its body's origin, on each axis; metres.
inline constexpr float farthest_center_of_mass = 1e5f;
/// Kilograms.
inline constexpr float least_mass = 1e-9f;
inline constexpr float greatest_mass = 1e15f;

class Hasher;
class NamedFields;
class Wall;
class Workers;

namespace sim {
struct SavedWorld;
struct World;
class Engine;
class Pipeline;
}  // namespace sim

/// How many bodies or constraints the solver takes at once. It changes no result.
enum class LaneWidth : std::uint8_t { widest, four };

struct MovedBody {
  NodeId node;
  Pose pose;
};

struct ContactPoint {
  Vec3 point;
  Vec3 normal;
  float gap;  // Negative where they overlap.
};
using ContactPointVisitor = std::function<void(const ContactPoint&)>;

/// What a call from outside the step did to a body's motion.
struct Push {
  enum class Kind : std::uint8_t {
    force,     // Newtons and N·m.
    impulse,   // N·s and N·m·s.
    velocity,  // The change, in m/s and rad/s.
    created,   // Its velocities.
    steered,   // A kinematic body was given a place to reach.
    placed,    // It was teleported.
  };

  NodeId node;
  Kind kind = Kind::force;
  Vec3 linear{0};
  Vec3 angular{0};
};

struct PhysicsCounts {
  std::size_t bodies = 0;
  std::size_t awake_bodies = 0;
  std::size_t joints = 0;
  std::size_t contacts = 0;  // Pairs of bodies that touched in the last step, one of them awake.
};

/// Throw an Error that names the bad field. The world calls them too, so they are for callers that must know first.
void validate(const BodyDef& def);
void validate(const JointDef& def);
void validate(const PhysicsSettings& settings);

/// Whether a restored world goes on bit for bit. Bullet's results depend on the history of its caches.
constexpr bool restores_exactly(PhysicsEngine engine) { return engine == PhysicsEngine::tactus; }

/// Bodies and joints, and the step that moves them. The handles check the wall; the world's own mutators leave that
/// to their caller, which knows the public name. A call that throws changes nothing.
class PhysicsWorld {
  // Names what an engine has kept of its own, which every step changes.
  struct Moment {
    const sim::Engine* engine = nullptr;
    std::uint64_t changes = 0;

    bool operator==(const Moment&) const = default;
  };

 public:
  /// All that a later step depends on. Its content is immutable, so it is cheap to copy, and can go into any world.
  class Snapshot {
   public:
    /// The memory that it does not share with `beside`, which may be empty. Shapes are left out.
    [[nodiscard]] std::size_t bytes(const Snapshot& beside) const;
    /// In the order of their ids.
    [[nodiscard]] std::vector<BodyRef> bodies() const;
    /// Names all that it holds, both ways. `name_of_node` gives a body's label, such as `node "crate 7"`. Reading makes
    /// this a new snapshot, or throws and changes nothing.
    void state(NamedFields& fields, const std::function<std::string(NodeId)>& name_of_node);

   private:
    friend class PhysicsWorld;
    [[nodiscard]] const sim::SavedWorld& content() const;

    std::shared_ptr<const sim::SavedWorld> saved_;
    Moment moment_;
  };

  explicit PhysicsWorld(const PhysicsSettings& settings = {}, Workers* workers = nullptr, const Wall* wall = nullptr,
                        LaneWidth lanes = LaneWidth::widest);
  PhysicsWorld(const PhysicsWorld&) = delete;
  PhysicsWorld& operator=(const PhysicsWorld&) = delete;
  ~PhysicsWorld();

  /// A body with an empty shape collides with nothing, and has the inertia of a ball one metre across.
  BodyId add(const BodyDef& def, const Pose& pose, NodeId node = {}, Tag tag = {});
  /// Removes its joints too. A stale id is ignored.
  void remove(BodyId id);
  [[nodiscard]] bool contains(BodyId id) const;
  [[nodiscard]] Body body(BodyId id);
  [[nodiscard]] Pose pose(BodyId id) const;
  [[nodiscard]] BodyKind kind(BodyId id) const;
  [[nodiscard]] NodeId node(BodyId id) const;
  [[nodiscard]] const Shape& shape(BodyId id) const;
  /// Keeps the velocity, and enables a disabled body.
  void teleport(BodyId id, const Pose& pose);
  /// Whether it is asleep, or slow enough to be on its way there.
  [[nodiscard]] bool resting(BodyId id) const;
  /// Moves a static body and wakes nothing. For one that rides on a resting body, which it would keep awake.
  void nudge(BodyId id, const Pose& pose);
  /// The body reaches `pose` in the next step, carrying its load, and stops there.
  void move_kinematic(BodyId id, const Pose& pose);
  void set_shape(BodyId id, const Shape& shape);
  void set_tag(BodyId id, Tag tag);
  /// Lets two bodies pass through each other, until either is removed.
  void set_ignored(BodyId a, BodyId b, bool ignored);

  /// Either body may be a default id, for the fixed world. The joint measures `a` in the frame on `b`.
  JointId add_joint(BodyId a, BodyId b, const JointDef& def);
  /// A stale id is ignored.
  void remove_joint(JointId id);
  [[nodiscard]] bool contains(JointId id) const;
  [[nodiscard]] Joint joint(JointId id);
  /// In the order of their ids.
  [[nodiscard]] std::vector<JointId> joints_of(BodyId id) const;

  [[nodiscard]] const PhysicsSettings& settings() const;
  [[nodiscard]] Vec3 gravity() const { return settings().gravity; }
  void set_gravity(Vec3 gravity);

  /// From now on impulses act at `fraction` of the next step: 1 - fraction of each before it, the rest after it.
  void set_impulse_fraction(float fraction);

  /// Appends every push to `log` from now on. Null stops that.
  void log_pushes(std::vector<Push>* log);

  void step(float dt);

  // What the last step did. These last until the next step or restore, whatever is removed meanwhile.
  [[nodiscard]] std::span<const MovedBody> moved() const;
  [[nodiscard]] std::span<const Contact> contacts() const;
  [[nodiscard]] std::span<const TriggerEvent> triggers() const;
  [[nodiscard]] std::span<const BrokenJoint> broken_joints() const;
  [[nodiscard]] std::span<const DisabledBody> disabled_bodies() const;
  /// What the engine has had to approximate. A world gives each warning once.
  [[nodiscard]] std::span<const std::string> warnings() const;

  void visit_contact_points(const ContactPointVisitor& visit) const;
  [[nodiscard]] PhysicsCounts counts() const;

  /// These two cost what has changed since the last of either, if that snapshot still exists.
  [[nodiscard]] Snapshot save() const;
  /// The world keeps its engine. Unless that `restores_exactly`, the next step starts afresh, as after `start_afresh`,
  /// except from a snapshot of this world that no step has followed.
  void restore(const Snapshot& snapshot);
  /// From here on results follow from a snapshot alone: the engine drops what it has kept of its own.
  void start_afresh();
  /// Covers all that a snapshot names.
  void hash(Hasher& hasher) const;

  /// For the physics folder's own sources: see world.h.
  [[nodiscard]] sim::World& data() { return *data_; }
  [[nodiscard]] const sim::World& data() const { return *data_; }

 private:
  std::unique_ptr<sim::World> data_;
  std::unique_ptr<sim::Pipeline> pipeline_;
  Moment engine_moment_;
  Moment moment_;  // That the data goes with. A restore may make it another than the engine's.
};

}  // namespace tactus
