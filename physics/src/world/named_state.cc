// A snapshot's state by name, which describes it, writes it or reads it back.

#include <algorithm>

#include "core/internal/state_fields.h"
#include "physics/src/world/fields.h"
#include "physics/src/world/listed_world.h"
#include "physics/src/world/seal.h"

namespace tactus::sim {
namespace {

ListedWorld listed_from(const SavedWorld& saved) {
  ListedWorld listed{
      saved.settings, *saved.body_ids,     {}, *saved.joint_ids, {}, {}, saved.partings, saved.characters,
      saved.ignored,  saved.touching_count};
  listed.bodies.reserve(saved.setups.size());
  for (std::uint32_t index = 0; index < pages_for(saved.motions.size()); ++index) {
    const MotionPage& page = saved.motions.page(index);
    auto pending = page.pending.begin();
    for (const BodyState& motion : page.motions) {
      listed.bodies.push_back({motion, saved.setups[count_of(listed.bodies)], motion.pending ? *pending++ : Pending{}});
    }
    const auto first = std::ssize(listed.pairs);
    auto next = page.manifolds.begin();
    for (const SavedPair& pair : page.pairs) {
      listed.pairs.push_back({pair.key, pair.touching, {next, next + pair.manifolds}});
      next += pair.manifolds;
    }
    const auto before = [](const ListedPair& a, const ListedPair& b) { return a.key < b.key; };
    if (!std::is_sorted(listed.pairs.begin() + first, listed.pairs.end(), before)) {
      std::sort(listed.pairs.begin() + first, listed.pairs.end(), before);
    }
  }
  for (std::uint32_t joint = 0; joint < saved.joints.size(); ++joint) {
    listed.joints.push_back({saved.joints[joint], saved.loads[joint]});
  }
  return listed;
}

std::shared_ptr<const SavedWorld> saved_from(const ListedWorld& listed) {
  std::vector<const ListedPair*> pairs;
  for (const ListedPair& pair : listed.pairs) pairs.push_back(&pair);
  std::ranges::sort(pairs, {}, [](const ListedPair* pair) { return link_order(pair->key); });
  auto next = pairs.begin();
  MotionLists page;
  const auto make_page = [&](std::uint32_t first, std::uint32_t end) {
    page.clear();
    for (const ListedBody& body : std::span(listed.bodies).subspan(first, end - first)) {
      page.motions.push_back(body.motion);
      if (body.motion.pending) page.pending.push_back(body.pending);
    }
    for (; next != pairs.end() && (*next)->key[0] < end; ++next) {
      const ListedPair& pair = **next;
      page.pairs.push_back({pair.key, static_cast<std::uint16_t>(pair.manifolds.size()), pair.touching});
      for (const Manifold& manifold : pair.manifolds) page.manifolds.push_back(&manifold);
    }
    return page.pack();
  };
  const std::uint32_t bodies = count_of(listed.bodies), joints = count_of(listed.joints);
  return std::make_shared<const SavedWorld>(
      SavedWorld{listed.settings, std::make_shared<IdPool<BodyId>>(listed.body_ids),
                 SharedArray<BodySetup>::of(bodies, [&](std::uint32_t at) { return listed.bodies[at].setup; }),
                 SharedPages<MotionPage>::of(bodies, make_page), std::make_shared<IdPool<JointId>>(listed.joint_ids),
                 SharedArray<JointSetup>::of(joints, [&](std::uint32_t at) { return listed.joints[at].setup; }),
                 SharedArray<JointLoad>::of(joints, [&](std::uint32_t at) { return listed.joints[at].load; }),
                 listed.partings, listed.characters, listed.ignored, listed.touching_count});
}

void name_world(NamedFields& fields, ListedWorld& world, const auto& body_label) {
  fields.pool("bodies", world.body_ids, world.bodies, body_label, [&](ListedBody& body) {
    body_state_fields(fields, body.motion);
    body_setup_fields(fields, body.setup);
    if (body.motion.pending) pending_fields(fields, body.pending);
  });
  const auto joint_label = [](std::uint32_t index) { return concat("joint ", index); };
  fields.pool("joints", world.joint_ids, world.joints, joint_label, [&](ListedJoint& joint) {
    joint_setup_fields(fields, joint.setup);
    joint_load_fields(fields, joint.load);
  });
  const auto pair_label = [&](std::size_t at) {
    return concat("contact of ", body_label(world.pairs[at].key[0]), " and ", body_label(world.pairs[at].key[2]));
  };
  fields.list("contacts", world.pairs, pair_label, [&](ListedPair& pair) {
    fields.plain("bodies_and_parts", pair.key);
    fields.plain("touching", pair.touching);
    fields.list("manifolds", pair.manifolds, [&](Manifold& manifold) { manifold_fields(fields, manifold); });
  });
  world.characters.state(fields);
  common_fields(fields, world);
}

}  // namespace
}  // namespace tactus::sim

namespace tactus {

void PhysicsWorld::Snapshot::state(NamedFields& fields, const std::function<std::string(NodeId)>& name_of_node) {
  sim::ListedWorld listed = fields.restoring() ? sim::ListedWorld{} : sim::listed_from(content());
  sim::name_world(fields, listed, [&](std::uint32_t body) {
    const NodeId node = listed.bodies[body].setup.node;
    return node ? name_of_node(node) : concat("body ", body);
  });
  if (!fields.restoring()) return;
  sim::check_listed(listed, fields);
  for (std::uint32_t body = 0; body < listed.body_ids.slots(); ++body) {
    if (listed.body_ids.live(body)) sim::complete(listed.bodies[body].setup);
  }
  for (std::uint32_t joint = 0; joint < listed.joint_ids.slots(); ++joint) {
    if (listed.joint_ids.live(joint)) sim::complete(listed.joints[joint].setup);
  }
  std::shared_ptr<const sim::SavedWorld> saved = sim::saved_from(listed);
  sim::check_pairs_in_a_world(listed, saved);
  saved_ = std::move(saved);
  moment_ = {};
}

}  // namespace tactus
