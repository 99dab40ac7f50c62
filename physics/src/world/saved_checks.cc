// What is checked of a world's state that has been read from outside.

#include <algorithm>

#include "core/internal/checks.h"
#include "core/internal/state_fields.h"
#include "physics/src/world/broadphase.h"
#include "physics/src/world/fields.h"
#include "physics/src/world/listed_world.h"

namespace tactus::sim {
namespace {

// Bodies that all lie in one place make the square of their number in pairs. A dense heap has about ten a part.
constexpr std::size_t pairs_always_allowed = 1'000'000;
constexpr std::size_t pairs_allowed_a_part = 100;

[[noreturn]] void fail_saved(std::string_view kind, std::uint32_t index, std::string_view fault) {
  fail("in the saved state, ", kind, " ", index, " ", fault);
}

// A visitor for the lists of fields.h, which throws at a float that is not finite.
struct FiniteFields {
  template <class T>
  void plain(std::string_view name, const T& value) const {
    if constexpr (std::is_same_v<typename detail::NumbersIn<T>::Number, float>) {
      for (const float number : std::bit_cast<std::array<float, detail::NumbersIn<T>::count>>(value)) {
        if (!std::isfinite(number)) fail_saved(kind, index, concat("has ", number, " in its ", name));
      }
    }
  }

  std::string_view kind;
  std::uint32_t index;
};

template <class Definition>
void validate_saved(std::string_view kind, std::uint32_t index, const Definition& def) {
  try {
    validate(def);
  } catch (const Error& error) {
    fail_saved(kind, index, concat("is impossible: ", error.what()));
  }
}

bool is_unit(const Quat& rotation) { return std::abs(glm::dot(rotation, rotation) - 1) < 0.01f; }
bool is_rigid_pose(const Pose& pose) { return is_finite(pose.position) && is_unit(pose.rotation); }

bool has_body(const ListedWorld& listed, std::uint32_t body) {
  return body < listed.body_ids.slots() && listed.body_ids.live(body);
}

std::size_t parts_of(const ListedBody& body) {
  return body.setup.def.shape && !body.motion.disabled ? ShapeData::of(body.setup.def.shape).leaves.size() : 0;
}

void check_listed_body(const ListedBody& body, std::uint32_t index) {
  const BodyState& motion = body.motion;
  validate_saved("body", index, body.setup.def);
  const FiniteFields finite{"body", index};
  body_state_fields(finite, motion);
  pending_fields(finite, body.pending);
  if (!is_unit(motion.pose.rotation) || !is_unit(body.pending.target.rotation) ||
      !is_unit(body.setup.def.inertia_rotation)) {
    fail_saved("body", index, "has an impossible rotation");
  }
  if (motion.awake && (body.setup.def.kind == BodyKind::fixed || motion.disabled)) {
    fail_saved("body", index, "is awake, but static or disabled");
  }
}

void check_listed_joint(const ListedWorld& listed, std::uint32_t joint) {
  const JointSetup& setup = listed.joints[joint].setup;
  validate_saved("joint", joint, setup.def);
  const FiniteFields finite{"joint", joint};
  joint_load_fields(finite, listed.joints[joint].load);
  const auto is_end = [&](BodyId id) { return id == BodyId{} || listed.body_ids.contains(id); };
  if (setup.a == setup.b || !is_end(setup.a) || !is_end(setup.b)) {
    fail_saved("joint", joint, "does not join two bodies that exist");
  }
  if (!is_rigid_pose(setup.frames.a) || !is_rigid_pose(setup.frames.b)) {
    fail_saved("joint", joint, "has an impossible frame");
  }
}

void check_listed_ignored(const ListedWorld& listed) {
  for (std::size_t at = 0; at < listed.ignored.size(); ++at) {
    const auto [a, b] = listed.ignored[at];
    if (a >= b || !has_body(listed, a) || !has_body(listed, b) ||
        (at > 0 && listed.ignored[at - 1] >= listed.ignored[at])) {
      fail_saved("body", a, "ignores a body that does not exist, or is out of order");
    }
  }
}

// Null if there is none.
const Geometry* listed_geometry(const ListedWorld& listed, std::uint32_t body, std::uint32_t part) {
  if (!has_body(listed, body) || part >= parts_of(listed.bodies[body])) return nullptr;
  return ShapeData::of(listed.bodies[body].setup.def.shape).leaves[part].geometry.get();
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

void check_listed_pair(const ListedWorld& listed, std::size_t at) {
  const ListedPair& pair = listed.pairs[at];
  const Geometry* a = listed_geometry(listed, pair.key[0], pair.key[1]);
  const Geometry* b = listed_geometry(listed, pair.key[2], pair.key[3]);
  if (a == nullptr || b == nullptr || pair.key[0] == pair.key[2]) {
    fail_saved("body", pair.key[0], "has a contact with a part that does not exist");
  }
  if ((at > 0 && listed.pairs[at - 1].key >= pair.key) || (pair.manifolds.empty() && !pair.touching)) {
    fail_saved("body", pair.key[0], "has a contact that is empty or out of order");
  }
  if (pair.manifolds.size() > max_manifolds) fail_saved("body", pair.key[0], "has a contact with too many manifolds");
  const FiniteFields finite{"a contact of body", pair.key[0]};
  for (const Manifold& manifold : pair.manifolds) {
    manifold_fields(finite, manifold);
    if (!fits(manifold, *a, *b)) fail_saved("body", pair.key[0], "has a contact at points that do not exist");
  }
}

}  // namespace

void check_listed(const ListedWorld& listed, NamedFields& fields) {
  validate(listed.settings);
  for (std::uint32_t body = 0; body < listed.body_ids.slots(); ++body) {
    check_listed_body(listed.bodies[body], body);
    fields.will_hold(parts_of(listed.bodies[body]), 2 * sizeof(Proxy));
  }
  for (std::uint32_t joint = 0; joint < listed.joint_ids.slots(); ++joint) {
    if (listed.joint_ids.live(joint)) check_listed_joint(listed, joint);
  }
  check_listed_ignored(listed);
  for (std::size_t at = 0; at < listed.pairs.size(); ++at) check_listed_pair(listed, at);
}

// Which proxies may meet, and which of two is A, is for the broadphase to say.
void check_pairs_in_a_world(const ListedWorld& listed, const std::shared_ptr<const SavedWorld>& saved) {
  World world;
  world.most_pairs = pairs_always_allowed;
  for (const ListedBody& body : listed.bodies) world.most_pairs += pairs_allowed_a_part * parts_of(body);
  restore(world, saved);
  for (const ListedPair& listed_pair : listed.pairs) {
    const auto [a, part_a, b, part_b] = listed_pair.key;
    const Pair& pair = world.pairs[pair_of(world, world.bodies[a].proxies[part_a], world.bodies[b].proxies[part_b])];
    if (key_of(world, pair) != listed_pair.key || !may_meet(world, world.proxies[pair.a], world.proxies[pair.b]) ||
        (pair.trigger && !listed_pair.manifolds.empty())) {
      fail_saved("body", a, concat("has a contact that it cannot have with body ", b));
    }
  }
}

}  // namespace tactus::sim
