// Leaves, their trees and their pairs. The trees hold loose boxes, so a proxy that moves a little costs one comparison.

#include "physics/src/world/broadphase.h"

#include <algorithm>
#include <tuple>

#include "core/internal/exact_math.h"

namespace tactus::sim {
namespace {

BoxTree& tree_of(World& world, std::uint32_t body) {
  return world.bodies[body].kind == BodyKind::fixed ? world.static_tree : world.moving_tree;
}

float looseness(const Proxy& proxy) { return glm::min(0.12f * proxy.geometry->outer_radius, 0.1f); }

bool holds(const Bounds& outer, const Bounds& inner) {
  return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
         outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

// Where a pair's link is, or belongs.
std::vector<Link>::iterator link_place(World& world, std::uint32_t body, std::uint32_t other, const Pair& pair) {
  const auto parts = [&](const Pair& of) {
    const Proxy &a = world.proxies[of.a], &b = world.proxies[of.b];
    return a.body < b.body ? std::pair(a.part, b.part) : std::pair(b.part, a.part);
  };
  std::vector<Link>& links = world.bodies[body].links;
  return std::partition_point(links.begin(), links.end(), [&](const Link& link) {
    return link.other < other || (link.other == other && parts(world.pairs[link.pair]) < parts(pair));
  });
}

// Removes the pairs of `body` that `doomed(link)` picks.
template <class Doomed>
void remove_pairs(World& world, std::uint32_t body, const Doomed& doomed) {
  std::uint32_t last_parted = none;
  std::erase_if(world.bodies[body].links, [&](const Link& link) {
    if (!doomed(link)) return false;
    Pair& pair = world.pairs[link.pair];
    if (pair.touching && std::exchange(last_parted, link.other) != link.other) {
      const bool first = pair.trigger ? world.setups[body].def.trigger : body < link.other;
      world.partings.push_back(
          {world.ref(first ? body : link.other), world.ref(first ? link.other : body), pair.trigger});
    }
    world.bodies[link.other].links.erase(link_place(world, link.other, body, pair));
    release_manifolds(world, pair, true);
    world.pairs.remove(link.pair);
    return true;
  });
}

void find_pairs(World& world, std::uint32_t index) {
  const Proxy& proxy = world.proxies[index];
  const Bounds box = tree_of(world, proxy.body).box(proxy.node);
  const auto near = [&](const Bounds& other) { return box.overlaps(other); };
  const auto found = [&](std::uint32_t other) {
    if (may_meet(world, proxy, world.proxies[other])) pair_of(world, index, other);
  };
  world.moving_tree.visit(near, found);
  if (world.bodies[proxy.body].kind != BodyKind::fixed) world.static_tree.visit(near, found);
}

}  // namespace

bool kept_apart(const World& world, std::uint32_t a, std::uint32_t b) {
  if (!world.ignored.empty() &&
      std::binary_search(world.ignored.begin(), world.ignored.end(), std::array{std::min(a, b), std::max(a, b)})) {
    return true;
  }
  if (world.bodies[a].joints.size() > world.bodies[b].joints.size()) std::swap(a, b);
  return std::any_of(world.bodies[a].joints.begin(), world.bodies[a].joints.end(), [&](std::uint32_t index) {
    const JointSetup& joint = world.joints[index];
    return (joint.a == world.body_ids.id_at(b) || joint.b == world.body_ids.id_at(b)) && !joint.def.options.collide;
  });
}

bool may_meet(const World& world, const Proxy& a, const Proxy& b) {
  if (a.body == b.body || !a.filter.accepts(b.filter)) return false;
  const BodyKind kind_a = world.bodies[a.body].kind;
  const BodyKind kind_b = world.bodies[b.body].kind;
  if (a.trigger || b.trigger) {
    if (a.trigger == b.trigger || (a.trigger ? kind_b : kind_a) == BodyKind::fixed) return false;
    if (!is_convex(a.geometry->kind) && !is_convex(b.geometry->kind)) return false;
  } else if (kind_a != BodyKind::dynamic && kind_b != BodyKind::dynamic) {
    return false;
  }
  return !kept_apart(world, a.body, b.body);
}

std::uint32_t pair_of(World& world, std::uint32_t proxy_a, std::uint32_t proxy_b) {
  const auto rank = [&](std::uint32_t index) {
    const Proxy& proxy = world.proxies[index];
    return std::tuple(!is_convex(proxy.geometry->kind), !world.bodies[proxy.body].dynamic(), proxy.body);
  };
  if (rank(proxy_b) < rank(proxy_a)) std::swap(proxy_a, proxy_b);
  const std::uint32_t a = world.proxies[proxy_a].body;
  const std::uint32_t b = world.proxies[proxy_b].body;
  const Pair pair{
      .a = proxy_a, .b = proxy_b, .trigger = world.proxies[proxy_a].trigger || world.proxies[proxy_b].trigger};
  const auto place = link_place(world, a, b, pair);
  if (place != world.bodies[a].links.end() && world.pairs[place->pair].a == proxy_a &&
      world.pairs[place->pair].b == proxy_b) {
    return place->pair;
  }
  const std::uint32_t index = world.pairs.add(pair);
  for (const auto& [body, other] : {std::pair(a, b), std::pair(b, a)}) {
    std::vector<Link>& links = world.bodies[body].links;
    make_room(links, links.size() + 1);
    links.insert(link_place(world, body, other, pair), {other, index});
  }
  return index;
}

void release_manifolds(World& world, Pair& pair, bool all) {
  std::uint32_t* link = &pair.first;
  while (*link != none) {
    ManifoldSlot& slot = world.manifolds[*link];
    if (all || slot.manifold.count == 0) {
      world.manifolds.remove(std::exchange(*link, slot.next));
    } else {
      link = &slot.next;
    }
  }
}

void attach(World& world, std::uint32_t body) {
  const BodyDef& def = world.setups[body].def;
  BodyData& data = world.bodies[body];
  if (!def.shape || data.motion.disabled) return;
  // Enough for most bodies in a pile, so that steps seldom allocate.
  if (data.kind != BodyKind::fixed) data.links.reserve(12);
  for (const ShapeLeaf& part : ShapeData::of(def.shape).leaves) {
    data.proxies.push_back(world.proxies.add({.body = body,
                                              .part = count_of(data.proxies),
                                              .trigger = def.trigger,
                                              .centered = part.pose == Pose{},
                                              .geometry = part.geometry.get(),
                                              .filter = part.filter.value_or(def.filter)}));
  }
  place_proxies(world, body);
  for (const std::uint32_t index : data.proxies) {
    Proxy& proxy = world.proxies[index];
    proxy.node =
        tree_of(world, body).insert(grown(proxy.reach, data.kind == BodyKind::fixed ? 0 : looseness(proxy)), index);
    find_pairs(world, index);
  }
}

void detach(World& world, std::uint32_t body) {
  remove_pairs(world, body, [](const Link&) { return true; });
  for (const std::uint32_t index : world.bodies[body].proxies) {
    tree_of(world, body).erase(world.proxies[index].node);
    world.proxies.remove(index);
  }
  world.bodies[body].proxies.clear();
}

void place_proxies(World& world, std::uint32_t body) {
  const BodyData& data = world.bodies[body];
  for (const std::uint32_t index : data.proxies) {
    Proxy& proxy = world.proxies[index];
    proxy.basis = data.basis;
    proxy.origin = data.motion.pose.position;
    if (!proxy.centered) {
      const Pose& local = ShapeData::of(world.setups[body].def.shape).leaves[proxy.part].pose;
      proxy.basis = data.basis * glm::mat3_cast(local.rotation);
      proxy.origin += data.basis * local.position;
    }
    proxy.box = proxy.geometry->bounds_at(proxy.basis, proxy.origin);
    proxy.reach = grown(proxy.box, contact_margin / 2);
  }
}

void refit(World& world, std::uint32_t body) {
  const BodyData& data = world.bodies[body];
  BoxTree& tree = tree_of(world, body);
  bool any = false;
  for (const std::uint32_t index : data.proxies) {
    Proxy& proxy = world.proxies[index];
    const Bounds& loose = tree.box(proxy.node);
    const float margin = looseness(proxy) + data.swing;
    const Vec3 stride = magnitude(data.travel);
    const float too_loose = 4 * margin + 6 * (stride.x + stride.y + stride.z + data.fall);
    if (holds(loose, proxy.reach) && holds(grown(proxy.reach, too_loose), loose)) continue;
    tree.erase(proxy.node);
    proxy.node = tree.insert(swept(grown(proxy.reach, margin), data.travel * 3.0f), index);
    find_pairs(world, index);
    any = true;
  }
  if (!any) return;
  remove_pairs(world, body, [&](const Link& link) {
    const Pair& pair = world.pairs[link.pair];
    const Proxy &a = world.proxies[pair.a], &b = world.proxies[pair.b];
    return !pair.has_state() && !tree_of(world, a.body).box(a.node).overlaps(tree_of(world, b.body).box(b.node));
  });
}

void refilter(World& world, std::uint32_t a, std::uint32_t b) {
  if (world.bodies[a].proxies.size() > world.bodies[b].proxies.size()) std::swap(a, b);
  if (kept_apart(world, a, b)) {
    remove_pairs(world, a, [&](const Link& link) { return link.other == b; });
  } else {
    for (const std::uint32_t proxy : world.bodies[a].proxies) find_pairs(world, proxy);
  }
}

}  // namespace tactus::sim
