#include "scene/src/rigs/ragdoll_builder.h"

#include "core/internal/checks.h"
#include "core/internal/exact_math.h"
#include "physics/internal/queries.h"
#include "physics/internal/surface_checks.h"
#include "scene/internal/simulation.h"
#include "scene/src/rigs/limbs.h"
#include "scene/src/sim/add_node.h"
#include "scene/src/sim/animator.h"
#include "scene/src/sim/body_sync.h"

namespace tactus {
namespace {

void check_ragdoll(const RagdollDef& def) {
  require_between("mass", def.mass, 1e-4f, 1e9f);
  if (def.max_parts < 1 || def.max_parts > 64) fail("max_parts must be from 1 to 64, not ", def.max_parts);
  require_between("swing", def.swing, 0, degrees(150));
  require_between("twist", def.twist, 0, degrees(150));
  require_between("strength", def.strength, 0, 1);
  require_between("velocity's length", glm::length(def.velocity), 0, 1e4f);
  require_valid("surface", def.surface);
}

class RagdollBuilder {
 public:
  RagdollBuilder(Simulation& simulation, Slot root, const RagdollDef& def)
      : simulation_(simulation), graph_(simulation.graph()), physics_(simulation.physics()), root_(root), def_(def) {}

  RagdollData build() {
    setup_.skeleton = Skeleton::under(graph_, root_);
    if (setup_.skeleton.nodes.empty())
      fail("there is no skinned mesh under it; give it what place() returned for a model with one");
    if (glm::determinant(graph_.world_matrix(root_)) == 0) fail("its scale is zero");
    for (const NodeId bone : setup_.skeleton.nodes) {
      if (graph_.node(bone.index).body)
        fail("its bone ", graph_.label(bone), " has a body; place the model with .physics = false");
      locals_.push_back(graph_.transform(bone.index).current);
    }
    limbs_ = fit_limbs(graph_, root_, setup_.skeleton, def_.max_parts, def_.mass);
    for (const NodeDef& part : part_defs()) {
      setup_.parts.push_back({add_node(graph_, simulation_.bodies(), part), limbs_[setup_.parts.size()].bone});
    }
    for (std::uint32_t part = 1; part < limbs_.size(); ++part) join(part);
    weigh_joints();
    let_overlaps_be();
    measure_clearance();
    return {graph_.id(root_), std::make_shared<const RagdollSetup>(std::move(setup_)), locals_, locals_, def_.strength};
  }

 private:
  [[nodiscard]] Body body_of(std::uint32_t part) const {
    return simulation_.bodies().body(setup_.parts[part].node.index);
  }

  // The nearest body on or above the root, if any.
  [[nodiscard]] BodyId carrier() const {
    Slot at = root_;
    while (at != no_slot && !graph_.node(at).body) at = graph_.node(at).parent;
    return at == no_slot ? BodyId{} : graph_.node(at).body;
  }

  [[nodiscard]] std::vector<Mat4> worlds_after(float seconds) const {
    std::vector<Transform> locals = locals_;
    simulation_.animator().look_ahead(graph_.id(root_), seconds, setup_.skeleton.nodes, locals);
    return setup_.skeleton.worlds(graph_.world_matrix(root_), locals);
  }

  // Their velocities are central differences of the clips.
  [[nodiscard]] std::vector<NodeDef> part_defs() const {
    constexpr float moment = 0.004f;
    const std::vector<Mat4> before = worlds_after(-moment), after = worlds_after(moment);
    std::vector<NodeDef> defs;
    for (const Limb& limb : limbs_) {
      const Slot bone = setup_.skeleton.nodes[limb.bone].index;
      const Pose pose = rigid_part(graph_.world_matrix(bone)), from = rigid_part(before[limb.bone]),
                 to = rigid_part(after[limb.bone]);
      const Vec3 center = limb.shape.center_of_mass();
      BodyDef body = dynamic_body(
          limb.mass, {.shape = limb.shape,
                      .surface = def_.surface,
                      .filter = def_.filter,
                      .linear_velocity = def_.velocity + (to.apply(center) - from.apply(center)) / (2 * moment),
                      .angular_velocity = rotation_vector(to.rotation * glm::conjugate(from.rotation)) / (2 * moment),
                      .angular_damping = 1});
      if (const BodyId under = carrier()) {
        body.linear_velocity += physics_.body(under).velocity_at(pose.apply(center));
        body.angular_velocity += physics_.body(under).angular_velocity();
      }
      validate(body);
      defs.push_back({.name = graph_.extras(bone).name,
                      .position = pose.position,
                      .rotation = pose.rotation,
                      .body = body,
                      .tag = graph_.node(root_).tag});
    }
    return defs;
  }

  // The nearest part above it, or else the trunk.
  [[nodiscard]] std::uint32_t parent_of(std::uint32_t part) const {
    for (BoneIndex bone = setup_.skeleton.parents[limbs_[part].bone]; bone != no_bone;
         bone = setup_.skeleton.parents[bone]) {
      const auto found = std::ranges::find(limbs_, bone, &Limb::bone);
      if (found != limbs_.end()) return static_cast<std::uint32_t>(found - limbs_.begin());
    }
    return 0;
  }

  // Its range is about the bind pose, and wide enough for the present one.
  void join(std::uint32_t index) {
    RagdollPart& part = setup_.parts[index];
    part.parent = parent_of(index);
    const Limb &own = limbs_[index], &parents = limbs_[part.parent];
    const Pose now = inverse(body_of(part.parent).pose()) * body_of(index).pose();
    Quat middle = own.bind && parents.bind ? glm::conjugate(*parents.bind) * *own.bind : now.rotation;
    if (std::abs(glm::dot(middle, now.rotation)) < 0.45f) middle = now.rotation;  // Over 125° apart.
    const Vec3 along = own.shape.center_of_mass();
    part.own_axes = glm::length(along) > 1e-6f ? rotation_between({1, 0, 0}, along) : no_rotation;
    part.parents_axes = glm::normalize(middle * part.own_axes);
    const Vec3 bent = twist_and_swing(glm::conjugate(part.parents_axes) * now.rotation * part.own_axes);
    SixAxisJoint joint{.linear = {locked, locked, locked},
                       .cone = {{false, true, true}, {.max = std::max(def_.swing, glm::length(Vec2(bent.y, bent.z)))}},
                       .options = {.frames = JointFrames{{Vec3(0), part.own_axes}, {now.position, part.parents_axes}}}};
    joint.angular[0] = {std::min(-def_.twist, bent.x), std::max(def_.twist, bent.x)};
    part.joint = physics_.add_joint(body_of(index).id(), body_of(part.parent).id(), six_axis_joint(joint));
  }

  // A joint turns whichever side of it is lighter.
  void weigh_joints() {
    std::vector<RagdollPart>& parts = setup_.parts;
    for (std::uint32_t joint = 1; joint < parts.size(); ++joint) {
      std::array<float, 2> sides{};
      for (std::uint32_t part = 0; part < parts.size(); ++part) {
        std::uint32_t above = part;
        while (above > joint) above = parts[above].parent;
        const Body body = body_of(part);
        sides[above == joint ? 0 : 1] += body.mass() * squared(body.center_of_mass() - body_of(joint).pose().position) +
                                         glm::dot(body.inertia(), Vec3(1.0f / 3));
      }
      parts[joint].inertia = std::min(sides[0], sides[1]);
    }
  }

  // Parts that start in each other, or two joints apart, pass through each other. All pass through the carrier.
  void let_overlaps_be() {
    const std::vector<RagdollPart>& parts = setup_.parts;
    for (std::uint32_t part = 0; part < parts.size(); ++part) {
      const Body body = body_of(part);
      const std::vector<BodyRef> touched = overlap(physics_, body.shape(), body.pose());
      for (std::uint32_t other = 0; other < part; ++other) {
        const std::uint32_t parent = parts[part].parent;
        const bool near = parts[parent].parent == other || parts[other].parent == parent;
        if (other != parent && (near || std::ranges::count(touched, parts[other].node, &BodyRef::node) > 0)) {
          physics_.set_ignored(body.id(), body_of(other).id(), true);
        }
      }
      if (const BodyId under = carrier()) physics_.set_ignored(body.id(), under, true);
    }
  }

  // By the model at rest where that is known, since a clip may have its feet in the air.
  void measure_clearance() {
    Bounds bounds;
    if (const Model* model = simulation_.animator().model_of(graph_.id(root_))) {
      bounds = model->bounds().transformed(graph_.world_matrix(root_));
    } else {
      for (std::uint32_t part = 0; part < limbs_.size(); ++part) bounds.include(body_of(part).bounds());
    }
    setup_.clearance = graph_.world_transform(root_).position.y - bounds.min.y;
  }

  Simulation& simulation_;
  SceneGraph& graph_;
  PhysicsWorld& physics_;
  Slot root_;
  const RagdollDef& def_;
  RagdollSetup setup_;
  std::vector<Transform> locals_;
  std::vector<Limb> limbs_;
};

}  // namespace

RagdollData build_ragdoll(Simulation& simulation, Slot root, const RagdollDef& def) {
  check_ragdoll(def);
  return RagdollBuilder(simulation, root, def).build();
}

}  // namespace tactus
