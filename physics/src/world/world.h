#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "core/internal/id_pool.h"
#include "core/internal/shared_pages.h"
#include "core/internal/storage.h"
#include "physics/internal/characters.h"
#include "physics/internal/physics_world.h"
#include "physics/src/collision/box_tree.h"
#include "physics/src/collision/manifold.h"
#include "physics/src/lanes/joint_form.h"
#include "physics/src/shapes/shape_data.h"
#include "physics/src/world/chains.h"

// The data of a physics world. A field is either state, which fields.h lists and a SavedWorld copies, or derived from
// state, or scratch that no step reads before writing it.
namespace tactus::sim {

/// The state of a body that only edits change.
struct BodySetup {
  BodyDef def;  ///< Its velocities are zero: see BodyState.
  NodeId node;
  Tag tag;
  Hash digest{};  ///< Of the above.
};

/// The state of a body that steps change. It has no padding.
struct BodyState {
  Pose pose{};
  Vec3 center{0};     ///< Of mass.
  Vec3 remainder{0};  ///< What rounding has left out of `center`, which far from the origin is millimetres.
  Vec3 linear{0};
  Vec3 angular{0};
  float rest_time = 0;
  bool awake = false;
  bool disabled = false;
  bool pending = false;  ///< It has a Pending.
  bool arrived = false;  ///< Its velocity only served to reach a target, and ends with that step.
};

/// What edits have left for the next step. It has no padding.
struct Pending {
  Vec3 force{0};
  Vec3 torque{0};
  Vec3 late_linear{0};  ///< Velocity that is added after the step.
  Vec3 late_angular{0};
  Pose target;
  std::uint32_t has_target = 0;
};

/// A body's end of a Pair.
struct Link {
  std::uint32_t other;  ///< The other body.
  std::uint32_t pair;
};

/// A body's mass as the solver reads it, four floats at a time.
struct MassProperties {
  Vec4 inverse{0};  ///< Of the mass, along each world axis. Then the inner radius. All zero unless it is dynamic.
  Vec4 moments{0, 0, 0,
               1e30f};  ///< Principal, with the middle one second; zero for infinite. Then the radius of gyration.
  Vec4 free_to_turn{
      0};  ///< One about each world axis that is not locked. Then one if it tumbles, having no lock at all.
  Quat axes{1, 0, 0, 0};  ///< Of `moments`.
  float kilograms = 0;
};

/// What a step's gravity and forces do to a body.
struct Kick {
  Vec3 spread{0};           ///< The part of `whole` that the solver gives a substep at a time.
  Vec3 angular_impulse{0};  ///< Of the torque, if the solver gives that a substep at a time.
  Vec3 whole{0};            ///< The change of velocity.
};

struct BodyData {
  BodyState motion{};

  // Derived.
  Mat3 basis{1};
  BodyKind kind = BodyKind::fixed;
  bool conveys = false;  ///< A surface of it has a velocity.
  bool one_way = false;  ///< A surface of it is one-way.
  MassProperties mass{};
  Vec3 inertia{0};  ///< Principal moments; zero for infinite.
  Quat inertia_axes{1, 0, 0, 0};
  Vec3 local_center{0};
  float inner_radius = 0;
  float outer_radius = 0;
  std::vector<std::uint32_t> proxies;  ///< By part. None while it is disabled.
  std::vector<std::uint32_t> joints;   ///< Rising.
  std::vector<Link> links;             ///< Ordered by the other body, then by the parts.

  // Scratch; zero between steps.
  Vec3 travel{0};           ///< How far its velocity would take it in this step, leaving gravity out.
  float fall = 0;           ///< How far gravity could add to that.
  Vec3 shift{0};            ///< How far it does move.
  Vec3 turn{0};             ///< How far its spin would turn it, as a rotation vector.
  Quat turned{1, 0, 0, 0};  ///< Its rotation after the step. Only this is not zero between steps.
  Kick kick{};

  [[nodiscard]] bool dynamic() const { return kind == BodyKind::dynamic; }

  /// Back to the default, keeping the lists' memory for the next body.
  void reset() {
    *this = {.proxies = std::move(proxies), .joints = std::move(joints), .links = std::move(links)};
    proxies.clear();
    joints.clear();
    links.clear();
  }
};

/// From the centre of mass of `b` to that of `a`, as precisely far from the origin as near it.
inline Vec3 offset_between(const BodyData& a, const BodyData& b) {
  return (a.motion.center - b.motion.center) + (a.motion.remainder - b.motion.remainder);
}

/// One part of a body's shape, in world space. All of it is derived. Its first cache line decides most pairs.
struct alignas(64) Proxy {
  Bounds reach{};       ///< The box around it, with its margin if it moves, and during a step with its expected motion.
  double odometer = 0;  ///< No point of it has moved further since it was made. That depends on history.
  Vec3 travel{0};       ///< Scratch, zero between steps: the expected move of its centre, leaving gravity out.
  float fall = 0;       ///< Likewise: how far it could stray from that, mainly by gravity.
  float swing = 0;      ///< Likewise: how far its spin could move its surface.
  float margin = 0;     ///< A gap that is small for it. Within the lesser of their margins, two proxies have points.
  std::uint32_t body = none;
  BodyKind kind = BodyKind::fixed;
  ShapeKind shape = ShapeKind::sphere;
  bool trigger = false;
  bool centered = false;  ///< Its pose is the body's.

  const Geometry* geometry = nullptr;
  Mat3 basis{1};
  Vec3 origin{0};
  Vec3 remainder{0};  ///< What rounding has left out of `origin`.
  Filter filter{};
  std::uint32_t part = 0;
  Bounds loose{};         ///< Its box in its tree, around `reach`. That depends on history.
  bool unpaired = false;  ///< Its pairs have not been found since that box changed.
};

/// From the origin of `b` to that of `a`.
inline Vec3 offset_between(const Proxy& a, const Proxy& b) {
  return (a.origin - b.origin) + (a.remainder - b.remainder);
}

/// From a body's centre of mass to the origin of one of its proxies.
inline Vec3 arm_of(const Proxy& proxy, const BodyData& body) {
  return (proxy.origin - body.motion.center) + (proxy.remainder - body.motion.remainder);
}

struct ManifoldSlot {
  Manifold manifold;
  std::uint32_t next = none;  ///< Of the same pair.
  float impulse = 0;          ///< Scratch: all that it pushed with in this step.
  float closing_speed = 0;    ///< Scratch: of the fastest point that bore nothing, before this step's kicks.
};

/// Two proxies whose loose boxes have overlapped. That depends on history, so a pair has no effect unless its proxies'
/// reaches overlap or it has state.
struct Pair {
  std::uint32_t a = none;  ///< A proxy. If only one body is dynamic, or only one proxy convex, this is it.
  std::uint32_t b = none;
  std::uint32_t first = none;  ///< State: its manifolds.
  bool touching = false;       ///< State: it has been reported as a contact or an overlap.
  bool trigger = false;
  /// Their odometers must add up to this before they can touch. It only spares a search that would find nothing.
  double clearance = 0;

  [[nodiscard]] bool has_state() const { return first != none || touching; }
};

/// The state of a joint that only edits change.
struct JointSetup {
  JointDef def;  ///< Its anchors and frames have been turned into `frames`.
  JointFrames frames;
  BodyId a;
  BodyId b;
  Hash digest{};     ///< Of the above.
  JointForm form{};  ///< Follows from `def`.
};

/// The state of a joint that steps change. It has no padding.
struct JointLoad {
  /// By JointAxis, the forces that the next step starts from.
  std::array<float, axis_count> limit_starts{}, motor_starts{};
  std::array<float, axis_count> motor_forces{};  ///< These, the force and the torque are means over the last step.
  float twist = 0;                               ///< With its whole turns.
  float tension = 0;                             ///< The size of its force in the last substep.
  Vec3 force{0};
  Vec3 torque{0};
};

/// A joint's bodies as a step finds them.
struct JointEnds {
  std::uint32_t a = none, b = none;  ///< None for the fixed world.
  bool dynamic_a = false, dynamic_b = false;
  float calming_inertia = 0;  ///< What each of its bodies should have at least.
  std::uint32_t place = 0;    ///< Its batch and lane in its solver.
};

/// Two bodies that an edit has parted while they touched. The next step reports it, unless they touch again.
struct Parting {
  BodyRef a;
  BodyRef b;
  bool trigger = false;
};

/// Where a world may differ from the snapshot that it was last saved to or restored from. Whatever writes state marks
/// it.
struct Changes {
  std::weak_ptr<const SavedWorld> since;  ///< If that is gone, everything may differ.
  ChangedPages setups;                    ///< With the bodies' ids.
  ChangedPages motions;                   ///< With what is pending, and the pairs in which the body is A.
  ChangedPages joints;                    ///< With their ids.
  ChangedPages loads;
};

struct World {
  // State. The arrays go by the index of an id.
  PhysicsSettings settings;
  IdPool<BodyId> body_ids;
  std::vector<BodySetup> setups;
  std::vector<BodyData> bodies;
  std::vector<Pending> pending;  ///< Only as long as it has had to be: go through the functions below.
  IdPool<JointId> joint_ids;
  std::vector<JointSetup> joints;
  std::vector<JointLoad> loads;
  Pool<Pair> pairs;
  Pool<ManifoldSlot> manifolds;
  std::vector<Parting> partings;
  Characters characters;
  std::vector<std::array<std::uint32_t, 2>> ignored;  ///< Bodies that pass through each other; each and all rising.

  // Derived.
  BodyData ground;  ///< Stands for the fixed world at the end of a joint.
  Pool<Proxy> proxies;
  BoxTree static_tree;
  BoxTree moving_tree;
  std::vector<std::uint32_t> unpaired;  ///< At least the proxies that are.
  std::size_t additions = 0;            ///< Of pairs and manifolds, since their pools were sorted.
  std::vector<std::uint32_t> awake;     ///< Every awake body. Edits may leave it unordered, with repeats and sleepers.
  bool awake_tidy = true;
  std::size_t awake_count = 0;
  mutable Changes changes;
  std::size_t most_pairs = SIZE_MAX;  ///< Making more throws. For trying a state that has been read from outside.

  Chains chains;
  std::vector<BodyRef> refs;  ///< Side by side, since every contact's report reads two.

  // Scratch.
  std::vector<std::uint32_t> slots;  ///< Each dynamic body's place in its solver.
  std::vector<JointEnds> joint_ends;

  // What the last step did.
  std::vector<MovedBody> moved;
  std::vector<Contact> contacts;
  std::vector<TriggerEvent> triggers;
  std::vector<BrokenJoint> broken_joints;
  std::vector<DisabledBody> disabled_bodies;
  std::vector<std::string> warnings;
  std::uint64_t touching_count = 0;  ///< Alone among these, it is state.

  const Wall* wall = nullptr;
  float impulse_fraction = 0;
  std::vector<Push>* pushes = nullptr;

  void log_push(std::uint32_t body, Push::Kind kind, Vec3 linear = Vec3(0), Vec3 angular = Vec3(0)) const {
    if (pushes != nullptr) pushes->push_back({setups[body].node, kind, linear, angular});
  }

  [[nodiscard]] BodyRef ref(std::uint32_t body) const { return refs[body]; }

  [[nodiscard]] Pending pending_of(std::uint32_t body) const {
    return bodies[body].motion.pending ? pending[body] : Pending{};
  }

  Pending& edit_pending(std::uint32_t body) {
    grow_to(pending, body + 1);
    changes.motions.mark_item(body);
    if (!std::exchange(bodies[body].motion.pending, true)) pending[body] = {};
    return pending[body];
  }

  /// A default one for the fixed world.
  [[nodiscard]] BodyRef end_ref(BodyId id) const { return id ? ref(id.index) : BodyRef{}; }

  /// Whether a pair's proxies could meet in this step.
  [[nodiscard]] bool within_reach(const Pair& pair) const {
    return proxies[pair.a].reach.overlaps(proxies[pair.b].reach);
  }

  void clear_reports() {
    moved.clear();
    contacts.clear();
    triggers.clear();
    broken_joints.clear();
    disabled_bodies.clear();
    warnings.clear();
    touching_count = 0;
  }

  /// Calls `found(proxy)`, in no fixed order, for the proxies whose reach overlaps `box`.
  template <class Found>
  void visit_proxies(const Bounds& box, const Found& found) const {
    for (const BoxTree* tree : {&static_tree, &moving_tree}) {
      tree->visit(box, [&](std::uint32_t proxy) {
        if (box.overlaps(proxies[proxy].reach)) found(proxies[proxy]);
      });
    }
  }

  /// Calls `found(proxy, entry)`, in no fixed order, for the proxies whose reach `cast` enters within `distance`, which
  /// `found` may shorten.
  template <class Found>
  void cast_at_proxies(const BoxCast& cast, const float& distance, const Found& found) const {
    for (const BoxTree* tree : {&moving_tree, &static_tree}) {
      tree->cast(cast, distance, proxies.slots().data(), [&](std::uint32_t proxy) {
        if (const float entry = cast.entry(proxies[proxy].reach, distance); entry <= distance)
          found(proxies[proxy], entry);
      });
    }
  }

  /// Calls `found(point, normal, gap)`, in world space and no fixed order, for each contact point.
  template <class Found>
  void visit_contact_points(const Found& found) const {
    for (const Pair& pair : pairs.slots()) {
      for (std::uint32_t index = pair.first; index != none; index = manifolds[index].next) {
        const Manifold& manifold = manifolds[index].manifold;
        const Vec3 center = bodies[proxies[pair.a].body].motion.center;
        const Mat3& basis = bodies[proxies[pair.b].body].basis;
        for (std::uint32_t i = 0; i < manifold.count; ++i) {
          found(center + basis * manifold.points[i], basis * manifold.normal, manifold.gaps[i]);
        }
      }
    }
  }
};

/// False for solid scenery, which may have thousands of links.
inline bool may_be_a(const World& world, std::uint32_t body) {
  const BodyData& data = world.bodies[body];
  return !data.links.empty() && (data.kind != BodyKind::fixed || world.setups[body].def.trigger);
}

}  // namespace tactus::sim
