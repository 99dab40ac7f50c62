// A snapshot's state by name, which describes it, writes it or reads it back.

#include <algorithm>

#include "core/internal/state_fields.h"
#include "physics/src/world/fields.h"
#include "physics/src/world/saved_checks.h"
#include "physics/src/world/seal.h"

namespace tactus::sim {
namespace {

// A SavedWorld has an array for each piece. These gather the pieces of one thing, so that they are named together.
struct NamedBody {
  BodyState motion;
  BodySetup setup;
  Pending pending;
};

struct NamedJoint {
  JointSetup setup;
  JointLoad load;
};

struct NamedPair {
  PairKey key{};
  bool touching = false;
  std::vector<Manifold> manifolds{};
};

void name_bodies(NamedFields& fields, SavedWorld& saved, const auto& label) {
  std::vector<NamedBody> bodies;
  auto pending = saved.pending.begin();
  for (const BodyState& motion : saved.motions) {
    bodies.push_back({motion, (*saved.setups)[bodies.size()], motion.pending ? *pending++ : Pending{}});
  }
  fields.pool("bodies", saved.body_ids, bodies, label, [&](NamedBody& body) {
    body_state_fields(fields, body.motion);
    body_setup_fields(fields, body.setup);
    if (body.motion.pending) pending_fields(fields, body.pending);
    if (fields.restoring()) complete(body.setup);
  });
  if (!fields.restoring()) return;
  std::vector<BodySetup> setups;
  for (NamedBody& body : bodies) {
    setups.push_back(std::move(body.setup));
    saved.motions.push_back(body.motion);
    if (body.motion.pending) saved.pending.push_back(body.pending);
  }
  saved.setups = std::make_shared<const std::vector<BodySetup>>(std::move(setups));
}

void name_joints(NamedFields& fields, SavedWorld& saved) {
  std::vector<NamedJoint> joints;
  for (const JointLoad& load : saved.loads) joints.push_back({(*saved.joints)[joints.size()], load});
  const auto label = [](std::uint32_t index) { return concat("joint ", index); };
  fields.pool("joints", saved.joint_ids, joints, label, [&](NamedJoint& joint) {
    joint_setup_fields(fields, joint.setup);
    joint_load_fields(fields, joint.load);
    if (fields.restoring()) complete(joint.setup);
  });
  if (!fields.restoring()) return;
  std::vector<JointSetup> setups;
  for (const NamedJoint& joint : joints) {
    setups.push_back(joint.setup);
    saved.loads.push_back(joint.load);
  }
  saved.joints = std::make_shared<const std::vector<JointSetup>>(std::move(setups));
}

// In the order of their keys, since the order in which they are kept depends on history.
void name_pairs(NamedFields& fields, SavedWorld& saved, const auto& body_label) {
  std::vector<NamedPair> pairs;
  auto next = saved.manifolds.begin();
  for (const SavedPair& pair : saved.pairs) {
    pairs.push_back({pair.key, pair.touching, {next, next + pair.manifolds}});
    next += pair.manifolds;
  }
  std::sort(pairs.begin(), pairs.end(), [](const NamedPair& a, const NamedPair& b) { return a.key < b.key; });
  const auto label = [&](std::size_t at) {
    return concat("contact of ", body_label(pairs[at].key[0]), " and ", body_label(pairs[at].key[2]));
  };
  fields.list("contacts", pairs, label, [&](NamedPair& pair) {
    fields.plain("bodies_and_parts", pair.key);
    fields.plain("touching", pair.touching);
    fields.list("manifolds", pair.manifolds, [&](Manifold& manifold) { manifold_fields(fields, manifold); });
  });
  if (!fields.restoring()) return;
  for (const NamedPair& pair : pairs) {
    if (pair.manifolds.size() > UINT16_MAX) fail("in the saved state, a contact has too many manifolds");
    saved.pairs.push_back({pair.key, static_cast<std::uint16_t>(pair.manifolds.size()), pair.touching});
    saved.manifolds.insert(saved.manifolds.end(), pair.manifolds.begin(), pair.manifolds.end());
  }
}

}  // namespace
}  // namespace tactus::sim

namespace tactus {

void PhysicsWorld::Snapshot::state(NamedFields& fields, const std::function<std::string(NodeId)>& name_of_node) {
  sim::SavedWorld saved = fields.restoring() ? sim::SavedWorld{} : content();
  const auto body_label = [&](std::uint32_t body) {
    const NodeId node = (*saved.setups)[body].node;
    return node ? name_of_node(node) : concat("body ", body);
  };
  sim::name_bodies(fields, saved, body_label);
  sim::name_joints(fields, saved);
  sim::name_pairs(fields, saved, body_label);
  saved.characters.state(fields);
  sim::common_fields(fields, saved);
  if (!fields.restoring()) return;
  sim::check_saved(saved);
  saved_ = std::make_shared<const sim::SavedWorld>(std::move(saved));
}

}  // namespace tactus
