#include "physics/src/world/saved_checks.h"

#include <algorithm>

#include "core/internal/checks.h"
#include "physics/src/world/broadphase.h"

namespace tactus::sim {
namespace {

[[noreturn]] void fail_saved(std::string_view kind, std::uint32_t index, std::string_view fault) {
  fail("in the saved state, ", kind, " ", index, " ", fault);
}

bool is_rigid_pose(const Pose& pose) {
  return is_finite(pose.position) && std::abs(glm::dot(pose.rotation, pose.rotation) - 1) < 0.01f;
}

bool has_body(const SavedWorld& saved, std::uint32_t body) {
  return body < saved.body_ids.slots() && saved.body_ids.live(body);
}

void check_saved_bodies(const SavedWorld& saved) {
  for (std::uint32_t body = 0; body < saved.body_ids.slots(); ++body) {
    const BodyDef& def = (*saved.setups)[body].def;
    const BodyState& motion = saved.motions[body];
    validate(def);
    if (!is_rigid_pose(motion.pose) || !is_finite(motion.center) || !is_finite(motion.remainder)) {
      fail_saved("body", body, "has an impossible pose");
    }
    if (motion.awake && (def.kind == BodyKind::fixed || motion.disabled)) {
      fail_saved("body", body, "is awake, but static or disabled");
    }
  }
}

void check_saved_joints(const SavedWorld& saved) {
  for (std::uint32_t joint = 0; joint < saved.joint_ids.slots(); ++joint) {
    if (!saved.joint_ids.live(joint)) continue;
    const JointSetup& setup = (*saved.joints)[joint];
    validate(setup.def);
    const auto is_end = [&](BodyId id) { return id == BodyId{} || saved.body_ids.contains(id); };
    if (setup.a == setup.b || !is_end(setup.a) || !is_end(setup.b)) {
      fail_saved("joint", joint, "does not join two bodies that exist");
    }
    if (!is_rigid_pose(setup.frames.a) || !is_rigid_pose(setup.frames.b)) {
      fail_saved("joint", joint, "has an impossible frame");
    }
  }
}

void check_saved_ignored(const SavedWorld& saved) {
  for (std::size_t at = 0; at < saved.ignored.size(); ++at) {
    const auto [a, b] = saved.ignored[at];
    if (a >= b || !has_body(saved, a) || !has_body(saved, b) ||
        (at > 0 && saved.ignored[at - 1] >= saved.ignored[at])) {
      fail_saved("body", a, "ignores a body that does not exist, or is out of order");
    }
  }
}

// Null if there is none.
const Geometry* saved_geometry(const SavedWorld& saved, std::uint32_t body, std::uint32_t part) {
  if (!has_body(saved, body) || saved.motions[body].disabled || !(*saved.setups)[body].def.shape) return nullptr;
  const auto& leaves = ShapeData::of((*saved.setups)[body].def.shape).leaves;
  return part < leaves.size() ? leaves[part].geometry.get() : nullptr;
}

bool fits(const Manifold& manifold, const Geometry& a, const Geometry& b) {
  const auto has_vertex = [](const Geometry& geometry, std::uint32_t number) {
    return !has_corners(geometry.kind) || number < geometry.polyhedron.vertices.size();
  };
  const auto exists = [&](std::uint32_t label) {
    return label == no_feature || (has_vertex(a, label & 255U) && has_vertex(b, label >> 8));
  };
  return manifold.count <= manifold.points.size() &&
         (!is_convex(b.kind) || std::all_of(manifold.features.begin(), manifold.features.end(), exists));
}

void check_saved_pairs(const SavedWorld& saved) {
  auto manifold = saved.manifolds.begin();
  for (std::size_t at = 0; at < saved.pairs.size(); ++at) {
    const SavedPair& pair = saved.pairs[at];
    const Geometry* a = saved_geometry(saved, pair.key[0], pair.key[1]);
    const Geometry* b = saved_geometry(saved, pair.key[2], pair.key[3]);
    if (a == nullptr || b == nullptr || pair.key[0] == pair.key[2]) {
      fail_saved("body", pair.key[0], "has a contact with a part that does not exist");
    }
    if ((at > 0 && saved.pairs[at - 1].key >= pair.key) || (pair.manifolds == 0 && !pair.touching)) {
      fail_saved("body", pair.key[0], "has a contact that is empty or out of order");
    }
    for (const auto end = manifold + pair.manifolds; manifold != end; ++manifold) {
      if (!fits(*manifold, *a, *b)) fail_saved("body", pair.key[0], "has a contact at points that do not exist");
    }
  }
}

// Which proxies may meet, and which of two is A, is for the broadphase to say.
void check_restored_pairs(const SavedWorld& saved) {
  World world;
  restore(world, saved);
  for (const SavedPair& saved_pair : saved.pairs) {
    const auto [a, part_a, b, part_b] = saved_pair.key;
    const Pair& pair = world.pairs[pair_of(world, world.bodies[a].proxies[part_a], world.bodies[b].proxies[part_b])];
    if (key_of(world, pair) != saved_pair.key || !may_meet(world, world.proxies[pair.a], world.proxies[pair.b]) ||
        (pair.trigger && saved_pair.manifolds > 0)) {
      fail_saved("body", a, concat("has a contact that it cannot have with body ", b));
    }
  }
}

}  // namespace

void check_saved(const SavedWorld& saved) {
  validate(saved.settings);
  check_saved_bodies(saved);
  check_saved_joints(saved);
  check_saved_ignored(saved);
  check_saved_pairs(saved);
  check_restored_pairs(saved);
}

}  // namespace tactus::sim
