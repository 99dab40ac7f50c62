// The trees hold loose boxes, so a proxy that moves a little costs one comparison.

#include "physics/src/world/broadphase.h"

#include <algorithm>
#include <tuple>

#include "core/internal/exact_math.h"

namespace tactus::sim {
namespace {

BoxTree& tree_of(World& world, std::uint32_t body) {
  return world.bodies[body].kind == BodyKind::fixed ? world.static_tree : world.moving_tree;
}

float looseness(const Proxy& proxy) {
  if (proxy.kind == BodyKind::fixed) return 0;
  return glm::min(0.15f * proxy.geometry->outer_radius, is_convex(proxy.shape) ? 16 * proxy.margin : 0.1f);
}

// About a hundredth of its size, and less if it is thin. A surface leaves the choice to what touches it.
float margin_for(const Geometry& geometry) {
  return is_convex(geometry.kind) ? 0.012f * glm::min(geometry.outer_radius, 6 * geometry.inner_radius) : HUGE_VALF;
}

// How far from its centre turning it can move its surface.
float core_radius(const Geometry& geometry) { return geometry.outer_radius - geometry.skin(); }

bool holds(const Bounds& outer, const Bounds& inner) {
  return lane_bits((packed(outer.min) <= packed(inner.min)) & (packed(outer.max) >= packed(inner.max))) == 15;
}

bool is_stale(const World& world, const Pair& pair) {
  return !pair.has_state() && !world.proxies[pair.a].loose.overlaps(world.proxies[pair.b].loose);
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

// Calls `found(other)` for the proxies whose loose boxes overlap this one's, and that it might make a pair with.
template <class Found>
void visit_neighbors(const World& world, const Proxy& proxy, const Found& found) {
  world.moving_tree.visit(proxy.loose, found);
  if (proxy.kind != BodyKind::fixed) world.static_tree.visit(proxy.loose, found);
}

void find_pairs(World& world, std::uint32_t index) {
  visit_neighbors(world, world.proxies[index], [&](std::uint32_t other) {
    if (may_meet(world, world.proxies[index], world.proxies[other])) pair_of(world, index, other);
  });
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
  if (a.trigger || b.trigger) {
    if (a.trigger == b.trigger || (a.trigger ? b.kind : a.kind) == BodyKind::fixed) return false;
    if (!is_convex(a.shape) && !is_convex(b.shape)) return false;
  } else if (a.kind != BodyKind::dynamic && b.kind != BodyKind::dynamic) {
    return false;
  }
  return !kept_apart(world, a.body, b.body);
}

std::uint32_t pair_of(World& world, std::uint32_t proxy_a, std::uint32_t proxy_b) {
  const auto rank = [&](std::uint32_t index) {
    const Proxy& proxy = world.proxies[index];
    return std::tuple(!is_convex(proxy.shape), proxy.kind != BodyKind::dynamic, proxy.body);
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
  if (world.pairs.size() >= world.most_pairs) {
    fail("so many bodies overlap that they make more than the limit of ", grouped(world.most_pairs), " pairs");
  }
  const std::uint32_t index = world.pairs.add(pair);
  ++world.additions;
  for (const auto& [body, other] : {std::pair(a, b), std::pair(b, a)}) {
    std::vector<Link>& links = world.bodies[body].links;
    make_room(links, links.size() + 1);
    links.insert(link_place(world, body, other, pair), {other, index});
  }
  return index;
}

void release_manifolds(World& world, Pair& pair, bool all) {
  if (pair.has_state()) world.changes.motions.mark_item(world.proxies[pair.a].body);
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

void outdate_contacts(World& world, std::uint32_t body) {
  for (const Link& link : world.bodies[body].links) {
    const Pair& pair = world.pairs[link.pair];
    if (pair.first == none) continue;
    world.manifolds[pair.first].manifold.drift = outdated;
    world.changes.motions.mark_item(world.proxies[pair.a].body);
  }
}

void attach(World& world, std::uint32_t body) {
  const BodyDef& def = world.setups[body].def;
  BodyData& data = world.bodies[body];
  if (!def.shape || data.motion.disabled) return;
  // Enough for most bodies in a pile, so that steps seldom allocate.
  if (data.kind != BodyKind::fixed) data.links.reserve(12);
  for (const ShapeLeaf& part : ShapeData::of(def.shape).leaves) {
    data.proxies.push_back(world.proxies.add({.margin = margin_for(*part.geometry),
                                              .body = body,
                                              .kind = data.kind,
                                              .shape = part.geometry->kind,
                                              .trigger = def.trigger,
                                              .centered = part.pose == Pose{},
                                              .geometry = part.geometry.get(),
                                              .filter = part.filter.value_or(def.filter),
                                              .part = count_of(data.proxies)}));
  }
  place_proxies(world, body);
  for (const std::uint32_t index : data.proxies) {
    Proxy& proxy = world.proxies[index];
    proxy.loose = grown(proxy.reach, looseness(proxy));
    find_pairs(world, index);
    tree_of(world, body).insert(index, proxy.loose);
  }
}

void detach(World& world, std::uint32_t body) {
  remove_pairs(world, body, [](const Link&) { return true; });
  for (const std::uint32_t index : world.bodies[body].proxies) {
    tree_of(world, body).erase(index);
    world.proxies.remove(index);
  }
  world.bodies[body].proxies.clear();
}

void place_proxies(World& world, std::uint32_t body) {
  const BodyData& data = world.bodies[body];
  for (const std::uint32_t index : data.proxies) {
    Proxy& proxy = world.proxies[index];
    const Geometry& geometry = *proxy.geometry;
    Mat3 basis = data.basis;
    Vec3 origin = data.motion.pose.position;
    Vec3 arm = -data.local_center;
    if (!proxy.centered) {
      const Pose& local = ShapeData::of(world.setups[body].def.shape).leaves[proxy.part].pose;
      if (local.rotation.w != 1) basis = data.basis * glm::mat3_cast(local.rotation);
      origin += data.basis * local.position;
      arm += local.position;
    }
    const Vec3 remainder = ((data.motion.center - origin) + data.basis * arm) + data.motion.remainder;

    // Half of the squared Frobenius norm of the difference of two rotations is the square of its spectral norm.
    const Mat3 change = basis - proxy.basis;
    const Vec3 moved = (origin - proxy.origin) + (remainder - proxy.remainder) + change * geometry.center;
    const float turned = std::sqrt((squared(change[0]) + squared(change[1]) + squared(change[2])) * 0.5f);
    proxy.odometer += 1.001f * (glm::length(moved) + turned * core_radius(geometry));
    proxy.basis = basis;
    proxy.origin = origin;
    proxy.remainder = remainder;
    proxy.travel = Vec3(0);
    proxy.fall = proxy.swing = 0;

    const Vec3 far = magnitude(origin) + magnitude(geometry.center);
    const float rounding =
        4e-7f * (far.x + far.y + far.z + (proxy.shape == ShapeKind::plane ? 0 : geometry.outer_radius));
    const bool has_margin = proxy.kind != BodyKind::fixed && is_convex(proxy.shape);
    proxy.reach = grown(geometry.bounds_at(basis, origin), rounding + (has_margin ? proxy.margin : 0));
  }
}

void refit(World& world, std::uint32_t body) {
  bool any = false;
  for (const std::uint32_t index : world.bodies[body].proxies) {
    if (holds(world.proxies[index].loose, world.proxies[index].reach)) continue;
    loosen(world, index);
    find_pairs(world, index);
    any = true;
  }
  if (any) remove_pairs(world, body, [&](const Link& link) { return is_stale(world, world.pairs[link.pair]); });
}

void refit_trees(World& world, std::uint32_t body) {
  for (const std::uint32_t index : world.bodies[body].proxies) {
    Proxy& proxy = world.proxies[index];
    if (holds(proxy.loose, proxy.reach)) continue;
    loosen(world, index);
    if (!std::exchange(proxy.unpaired, true)) append(world.unpaired, index);
  }
}

void take_unpaired(World& world, std::vector<std::uint32_t>& proxies) {
  if (world.unpaired.empty()) return;
  for (const std::uint32_t index : proxies) world.proxies[index].unpaired = false;
  for (const std::uint32_t index : world.unpaired) {
    if (std::exchange(world.proxies[index].unpaired, false)) append(proxies, index);
  }
  world.unpaired.clear();
}

void find_waiting_pairs(World& world) {
  if (world.unpaired.empty()) return;
  std::vector<std::uint32_t> proxies;
  take_unpaired(world, proxies);
  PairChanges changes;
  for (const std::uint32_t proxy : proxies) find_pair_changes(world, proxy, changes);
  remove_stale_pairs(world, changes);
  add_new_pairs(world, changes);
}

void widen(World& world, std::uint32_t body, std::vector<std::uint32_t>& escaped) {
  const BodyData& data = world.bodies[body];
  const float angle = glm::min(glm::length(data.turn), 1.0f);
  for (const std::uint32_t index : data.proxies) {
    Proxy& proxy = world.proxies[index];
    const Geometry& geometry = *proxy.geometry;
    proxy.travel = data.travel;
    proxy.fall = data.fall;
    if (!is_convex(proxy.shape)) {
      // A turning surface is only looked out for so far: the whole of a plane would sweep the world.
      proxy.swing = glm::min(angle * data.outer_radius, 10.0f);
    } else if (angle > 0) {
      proxy.swing = glm::min(geometry.swing(into(proxy.basis, data.turn)), core_radius(geometry));
    }
    if (is_convex(proxy.shape) && (!proxy.centered || geometry.center != data.local_center)) {
      // Its centre goes along the tangent of its arc, give or take the bend.
      const Vec3 arm = arm_of(proxy, data) + proxy.basis * geometry.center;
      if (angle < 0.5f) proxy.travel += glm::cross(data.turn, arm);
      proxy.swing += glm::length(arm) * (angle < 0.5f ? angle * angle / 2 : angle);
    }
    // Sheets that fall together have no travel against each other, yet if one is stopped the next would go through it.
    const float thinness = 0.1f * geometry.outer_radius - geometry.inner_radius;
    if (is_convex(proxy.shape) && thinness > 0) proxy.fall += glm::min(glm::length(proxy.travel), thinness);
    proxy.reach = swept(grown(proxy.reach, proxy.fall + proxy.swing), proxy.travel);
    const Vec3 stride = magnitude(proxy.travel);
    const float too_loose = 4 * (looseness(proxy) + proxy.swing) + 8 * (stride.x + stride.y + stride.z + proxy.fall);
    if (!holds(proxy.loose, proxy.reach) || !holds(grown(proxy.reach, too_loose), proxy.loose)) append(escaped, index);
  }
}

void loosen(World& world, std::uint32_t proxy) {
  Proxy& data = world.proxies[proxy];
  data.loose = swept(grown(data.reach, looseness(data) + data.swing), data.travel * 4.0f);
  tree_of(world, data.body).move(proxy, data.loose);
}

void find_pair_changes(const World& world, std::uint32_t proxy, PairChanges& changes) {
  const Proxy& own = world.proxies[proxy];
  thread_local std::vector<std::uint32_t> partners;
  partners.clear();
  for (const Link& link : world.bodies[own.body].links) {
    const Pair& pair = world.pairs[link.pair];
    if (pair.a != proxy && pair.b != proxy) continue;
    if (is_stale(world, pair)) {
      append(changes.stale, link.pair);
    } else {
      partners.push_back(pair.a == proxy ? pair.b : pair.a);
    }
  }
  const bool many = partners.size() > 32;
  if (many) std::sort(partners.begin(), partners.end());
  visit_neighbors(world, own, [&](std::uint32_t other) {
    const bool known = many ? std::binary_search(partners.begin(), partners.end(), other)
                            : std::count(partners.begin(), partners.end(), other) > 0;
    if (!known && may_meet(world, own, world.proxies[other])) append(changes.met, {proxy, other});
  });
}

void remove_stale_pairs(World& world, PairChanges& changes) {
  for (const std::uint32_t index : changes.stale) {
    const Pair& pair = world.pairs[index];
    if (pair.a == none) continue;
    const std::uint32_t a = world.proxies[pair.a].body, b = world.proxies[pair.b].body;
    world.bodies[a].links.erase(link_place(world, a, b, pair));
    world.bodies[b].links.erase(link_place(world, b, a, pair));
    world.pairs.remove(index);
  }
  changes.stale.clear();
}

void add_new_pairs(World& world, PairChanges& changes) {
  for (const auto& [a, b] : changes.met) pair_of(world, a, b);
  changes.met.clear();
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
