#include "scene/src/rigs/ragdoll_set.h"

#include "core/internal/checks.h"
#include "scene/internal/simulation.h"
#include "scene/src/gltf/clip.h"
#include "scene/src/sim/animator.h"
#include "scene/src/sim/body_sync.h"

namespace tactus {
namespace {

bool has_live_body(const SceneGraph& graph, const RagdollPart& part) {
  return graph.contains(part.node) && graph.node(part.node.index).body;
}

// The app may have removed a bone, or given it a body.
bool is_posable(const SceneGraph& graph, NodeId bone) { return graph.contains(bone) && !graph.node(bone.index).body; }

Transform mixed_transform(const Transform& from, const Transform& to, float share) {
  if (share <= 0 || share >= 1) return share <= 0 ? from : to;
  return {glm::mix(from.position, to.position, share), blend_rotations(from.rotation, to.rotation, share),
          glm::mix(from.scale, to.scale, share)};
}

// Drawing blends from what was last shown, whatever clips have done to the node meanwhile.
void show_bone(Simulation& simulation, RagdollData& ragdoll, BoneIndex bone, const Transform& local, Move how) {
  const NodeId node = ragdoll.setup->skeleton.nodes[bone];
  SceneGraph& graph = simulation.graph();
  const Transform before = std::exchange(ragdoll.shown[bone], local);
  if (!is_posable(graph, node) || (local == before && local == graph.transform(node.index).current)) return;
  simulation.bodies().set_local(node.index, local, how, BodySync::Carry::all_but_dynamic);
  if (how == Move::blend) graph.blend_from(node.index, before);
}

// Bones with no part of their own keep their pose, or follow the clips as far as the ragdoll is driven.
void follow_parts(Simulation& simulation, RagdollData& ragdoll, Move how) {
  const SceneGraph& graph = simulation.graph();
  const Skeleton& skeleton = ragdoll.setup->skeleton;
  thread_local std::vector<Mat4> worlds;
  worlds.resize(skeleton.nodes.size());
  auto part = ragdoll.setup->parts.begin();
  for (BoneIndex bone = 0; bone < worlds.size(); ++bone) {
    const Mat4 above =
        skeleton.parents[bone] == no_bone ? graph.world_matrix(ragdoll.root.index) : worlds[skeleton.parents[bone]];
    Transform local = mixed_transform(ragdoll.shown[bone], ragdoll.animated[bone], ragdoll.strength);
    const bool has_part = part != ragdoll.setup->parts.end() && part->bone == bone;
    if (has_part && has_live_body(graph, *part) && glm::determinant(above) != 0) {
      const Pose pose = graph.transform(part->node.index).current.pose();
      const Vec3 scale = Transform::from_matrix(above * ragdoll.animated[bone].matrix()).scale;
      const Transform placed = relative_to(above, Transform{pose.position, pose.rotation, scale}.matrix());
      if (is_finite(placed.position) && is_finite(placed.rotation)) local = placed;
    }
    if (has_part) ++part;
    show_bone(simulation, ragdoll, bone, local, how);
    worlds[bone] = above * local.matrix();
  }
}

// Critically damped springs, which are told how fast their targets move so that they do not lag. A joint's range grows
// to take in what its clips ask for.
void drive_joint(Joint joint, Vec3 target, float inertia, float strength, float dt) {
  constexpr float full_rate = 40, fastest = 20;  // Rad/s.
  const float rate = full_rate * std::sqrt(strength);
  for (int axis = 0; axis < 3; ++axis) {
    const auto about = static_cast<JointAxis>(static_cast<int>(JointAxis::about_x) + axis);
    const Motor old = joint.motor(about);
    const float speed = std::clamp((target[axis] - old.position.value_or(target[axis])) / dt, -fastest, fastest);
    const Motor wanted =
        strength == 0 ? Motor{} : Motor{speed, target[axis], unlimited, inertia * rate * rate, 2 * inertia * rate};
    if (old.position != wanted.position || old.speed != wanted.speed || old.stiffness != wanted.stiffness)
      joint.set_motor(wanted, about);
  }
  if (strength == 0) return;
  const float swing = std::min(glm::length(Vec2(target.y, target.z)), degrees(150));
  if (swing > joint.limit(JointAxis::cone).max) joint.set_limit({.max = swing}, JointAxis::cone);
  if (const Limit twist = joint.limit(JointAxis::about_x); target.x < twist.min || target.x > twist.max) {
    joint.set_limit({std::min(twist.min, target.x), std::max(twist.max, target.x)}, JointAxis::about_x);
  }
}

void drive_joints(PhysicsWorld& physics, const RagdollData& ragdoll, const Mat4& root, float dt) {
  const std::vector<RagdollPart>& parts = ragdoll.setup->parts;
  const std::vector<Mat4> worlds =
      ragdoll.strength > 0 ? ragdoll.setup->skeleton.worlds(root, ragdoll.animated) : std::vector<Mat4>();
  const auto axes = [&](const RagdollPart& part, Quat own) { return rigid_part(worlds[part.bone]).rotation * own; };
  for (const RagdollPart& part : parts) {
    if (!physics.contains(part.joint)) continue;
    const Vec3 target =
        worlds.empty()
            ? Vec3(0)
            : twist_and_swing(glm::conjugate(axes(parts[part.parent], part.parents_axes)) * axes(part, part.own_axes));
    if (is_finite(target)) drive_joint(physics.joint(part.joint), target, part.inertia, ragdoll.strength, dt);
  }
}

// Each step closes the share of the gap that is left which makes the whole blend a smoothstep.
void blend_back(Simulation& simulation, RagdollData& ragdoll, Duration length) {
  const auto progress = [&] {
    const double share =
        ragdoll.recovered >= ragdoll.recovery ? 1 : to_seconds(ragdoll.recovered) / to_seconds(ragdoll.recovery);
    return share * share * (3 - 2 * share);
  };
  const double before = progress();
  ragdoll.recovered += length;
  const auto share = static_cast<float>(progress() >= 1 ? 1 : (progress() - before) / (1 - before));
  for (BoneIndex bone = 0; bone < ragdoll.shown.size(); ++bone) {
    show_bone(simulation, ragdoll, bone, mixed_transform(ragdoll.shown[bone], ragdoll.animated[bone], share),
              Move::blend);
  }
}

// Turns and moves the root so that the animated trunk would stand over the fallen one.
void bring_root(Simulation& simulation, const RagdollData& ragdoll) {
  const SceneGraph& graph = simulation.graph();
  const RagdollPart& trunk = ragdoll.setup->parts[0];
  if (!has_live_body(graph, trunk)) return;
  const Slot root = ragdoll.root.index;
  const Pose standing =
      rigid_part(ragdoll.setup->skeleton.worlds(graph.world_matrix(root), ragdoll.animated)[trunk.bone]);
  const Pose fallen = graph.transform(trunk.node.index).current.pose();
  const Quat heading = heading_of(fallen.rotation * glm::conjugate(standing.rotation));
  Bounds lying;
  for (const NodeId part : live_parts(graph, ragdoll)) lying.include(simulation.bodies().body(part.index).bounds());
  if (lying.empty()) return;

  Transform place = graph.world_transform(root);
  place.position = fallen.position + heading * (place.position - standing.position);
  place.position.y = lying.min.y + ragdoll.setup->clearance;
  place.rotation = glm::normalize(heading * place.rotation);
  const Slot parent = graph.node(root).parent;
  simulation.bodies().set_local(
      root, parent == no_slot ? place : relative_to(graph.world_matrix(parent), place.matrix()), Move::jump);
}

void remove_parts(Simulation& simulation, const RagdollData& ragdoll) {
  for (const RagdollPart& part : ragdoll.setup->parts) {
    if (simulation.graph().contains(part.node)) simulation.bodies().remove(part.node.index);
  }
}

}  // namespace

std::vector<NodeId> live_parts(const SceneGraph& graph, const RagdollData& ragdoll) {
  std::vector<NodeId> nodes;
  for (const RagdollPart& part : ragdoll.setup->parts) {
    if (has_live_body(graph, part)) nodes.push_back(part.node);
  }
  return nodes;
}

bool is_slow(Simulation& simulation, const RagdollData& ragdoll) {
  return std::ranges::all_of(ragdoll.setup->parts, [&](const RagdollPart& part) {
    return !has_live_body(simulation.graph(), part) ||
           glm::length(simulation.bodies().body(part.node.index).linear_velocity()) < 0.2f;
  });
}

void start_recovery(Simulation& simulation, RagdollData& ragdoll, const RecoverDef& def) {
  if (def.moves_root) {
    bring_root(simulation, ragdoll);
    follow_parts(simulation, ragdoll, Move::jump);
  }
  remove_parts(simulation, ragdoll);
  ragdoll.recovering = true;
  ragdoll.recovery = def.time;
}

RagdollData* RagdollSet::find(NodeId root) {
  const auto found = std::ranges::find(ragdolls_, root, &RagdollData::root);
  return found == ragdolls_.end() ? nullptr : &*found;
}

float RagdollSet::share_of_mass(Simulation& simulation, NodeId node) const {
  for (const RagdollData& ragdoll : ragdolls_) {
    if (std::ranges::count(ragdoll.setup->parts, node, &RagdollPart::node) == 0) continue;
    float whole = 0;
    for (const NodeId part : live_parts(simulation.graph(), ragdoll))
      whole += simulation.bodies().body(part.index).mass();
    return simulation.bodies().body(node.index).mass() / whole;
  }
  return 1;
}

void RagdollSet::sweep(Simulation& simulation) {
  std::erase_if(ragdolls_, [&](const RagdollData& ragdoll) {
    if (simulation.graph().contains(ragdoll.root)) return false;
    remove_parts(simulation, ragdoll);
    return true;
  });
}

void RagdollSet::before_animation(Simulation& simulation) {
  sweep(simulation);
  SceneGraph& graph = simulation.graph();
  for (RagdollData& ragdoll : ragdolls_) {
    ragdoll.lent = simulation.animator().playing(ragdoll.root, {});
    for (BoneIndex bone = 0; ragdoll.lent && bone < ragdoll.animated.size(); ++bone) {
      const NodeId node = ragdoll.setup->skeleton.nodes[bone];
      if (is_posable(graph, node)) graph.move(node.index, ragdoll.animated[bone], Move::blend);
    }
  }
}

void RagdollSet::after_animation(Simulation& simulation) {
  const SceneGraph& graph = simulation.graph();
  for (RagdollData& ragdoll : ragdolls_) {
    for (BoneIndex bone = 0; ragdoll.lent && bone < ragdoll.animated.size(); ++bone) {
      const NodeId node = ragdoll.setup->skeleton.nodes[bone];
      if (is_posable(graph, node)) ragdoll.animated[bone] = graph.transform(node.index).current;
      show_bone(simulation, ragdoll, bone, Transform(ragdoll.shown[bone]), Move::blend);
    }
    if (!ragdoll.recovering)
      drive_joints(simulation.physics(), ragdoll, graph.world_matrix(ragdoll.root.index), simulation.clock().dt());
  }
}

void RagdollSet::after_physics(Simulation& simulation, Duration length) {
  for (RagdollData& ragdoll : ragdolls_) {
    ragdoll.recovering ? blend_back(simulation, ragdoll, length) : follow_parts(simulation, ragdoll, Move::blend);
    ragdoll.still = is_slow(simulation, ragdoll) ? std::min(ragdoll.still + length, time_to_rest) : Duration::zero();
  }
  std::erase_if(ragdolls_,
                [](const RagdollData& ragdoll) { return ragdoll.recovering && ragdoll.recovered >= ragdoll.recovery; });
}

}  // namespace tactus
