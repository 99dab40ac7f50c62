// Giving a world the state of a snapshot. Only the pages on which the two may differ are looked at. A body whose setup
// is the same is moved, as a teleport would, and keeps its proxies and pairs; any other is made again.

#include <algorithm>

#include "physics/src/world/bodies.h"
#include "physics/src/world/saved_world.h"

namespace tactus::sim {
namespace {

class Restorer {
 public:
  Restorer(World& world, const SavedWorld& saved)
      : world_(world),
        saved_(saved),
        changes_(world.changes),
        old_bodies_(world.body_ids.slots()),
        bodies_(saved.setups.size()) {}

  void run() {
    mark_differences();
    take_out_bodies();
    replace_joints();
    put_in_bodies();
    move_bodies();
    refilter_parted();
    restore_pairs();
    tidy_awake(world_);
    world_.clear_reports();
    const PhysicsEngine engine = world_.settings.engine;
    world_.settings = saved_.settings;
    world_.settings.engine = engine;
    world_.partings = saved_.partings;
    world_.characters = saved_.characters;
    world_.touching_count = saved_.touching_count;
    for (ChangedPages* pages : {&changes_.setups, &changes_.motions, &changes_.joints, &changes_.loads}) pages->clear();
  }

 private:
  // A pair of the snapshot, and where its manifolds are.
  struct Wanted {
    const SavedPair* pair;
    const Manifold* manifolds;
  };

  [[nodiscard]] const BodyState& motion_of(std::uint32_t body) const {
    return saved_.motions.page_of(body).motions[body % items_in_page];
  }

  void mark_differences() {
    const std::shared_ptr<const SavedWorld> last = changes_.since.lock();
    const SavedWorld nothing;
    const SavedWorld& base = last ? *last : nothing;
    saved_.setups.mark_differences(base.setups, old_bodies_, changes_.setups);
    saved_.motions.mark_differences(base.motions, old_bodies_, changes_.motions);
    saved_.joints.mark_differences(base.joints, world_.joint_ids.slots(), changes_.joints);
    saved_.loads.mark_differences(base.loads, world_.joint_ids.slots(), changes_.loads);
  }

  // Lists in `remade_` the slots that hold another body in the snapshot, or none, and empties them.
  void take_out_bodies() {
    changes_.setups.for_each_item(std::max(old_bodies_, bodies_), [&](std::uint32_t body) {
      if (body >= std::min(old_bodies_, bodies_) || world_.body_ids.id_at(body) != saved_.body_ids->id_at(body) ||
          world_.setups[body].digest != saved_.setups[body].digest) {
        remade_.push_back(body);
      }
    });
    changes_.motions.for_each_item(std::min(old_bodies_, bodies_), [&](std::uint32_t body) {
      if (world_.bodies[body].motion.disabled != motion_of(body).disabled) remade_.push_back(body);
    });
    std::sort(remade_.begin(), remade_.end());
    remade_.erase(std::unique(remade_.begin(), remade_.end()), remade_.end());
    for (const std::uint32_t body : remade_) {
      if (body >= old_bodies_) break;
      detach(world_, body);
      put_to_sleep(world_, body);
    }
    tidy_awake(world_);
  }

  void replace_joints() {
    const std::uint32_t old_count = world_.joint_ids.slots(), count = saved_.joints.size();
    grow_to(world_.bodies, bodies_);
    grow_to(world_.joints, count);
    grow_to(world_.loads, count);
    changes_.joints.for_each_item(std::max(old_count, count), [&](std::uint32_t joint) {
      const JointSetup nothing;
      const JointSetup& wanted = joint < count ? saved_.joints[joint] : nothing;
      JointSetup& setup = world_.joints[joint];
      if (setup.digest == wanted.digest) return;
      if (setup.a != wanted.a || setup.b != wanted.b || setup.def.options.collide != wanted.def.options.collide) {
        move_joint(joint, setup, wanted);
      } else if (setup.form != wanted.form) {
        world_.chains.forget();
      }
      setup = wanted;
    });
    world_.joints.resize(count);
    world_.loads.resize(count);
    changes_.loads.for_each_item(count, [&](std::uint32_t joint) { world_.loads[joint] = saved_.loads[joint]; });
    if (!changes_.joints.pages().empty()) world_.joint_ids = *saved_.joint_ids;
    if (world_.ignored == saved_.ignored) return;
    std::ranges::set_symmetric_difference(world_.ignored, saved_.ignored, std::back_inserter(parted_));
    world_.ignored = saved_.ignored;
  }

  void move_joint(std::uint32_t joint, const JointSetup& from, const JointSetup& to) {
    world_.chains.forget();
    for (const BodyId end : {from.a, from.b}) {
      if (end) std::erase(world_.bodies[end.index].joints, joint);
    }
    for (const BodyId end : {to.a, to.b}) {
      if (!end) continue;
      std::vector<std::uint32_t>& joints = world_.bodies[end.index].joints;
      joints.insert(std::lower_bound(joints.begin(), joints.end(), joint), joint);
    }
    for (const JointSetup* setup : {&from, &to}) {
      if (setup->a && setup->b) parted_.push_back({setup->a.index, setup->b.index});
    }
  }

  void put_in_bodies() {
    if (!changes_.setups.pages().empty()) world_.body_ids = *saved_.body_ids;
    world_.bodies.resize(bodies_);
    make_room(world_.setups, bodies_);
    world_.setups.resize(bodies_);
    for (const std::uint32_t index : remade_) {
      if (index >= bodies_) break;
      BodyData& body = world_.bodies[index];
      std::vector<std::uint32_t> joints = std::move(body.joints);
      body.reset();
      body.joints = std::move(joints);
      world_.setups[index] = saved_.setups[index];
      changes_.motions.mark_item(index);
      if (!world_.body_ids.live(index)) continue;
      body.motion.pose = motion_of(index).pose;
      derive(world_, index);
      set_motion(index, motion_of(index));
      attach(world_, index);
    }
  }

  void set_motion(std::uint32_t index, const BodyState& motion) {
    BodyState& own = world_.bodies[index].motion;
    if (own.awake != motion.awake) motion.awake ? wake_as_it_is(world_, index) : put_to_sleep(world_, index);
    own = motion;
  }

  void move_bodies() {
    const Pending* pending = nullptr;
    changes_.motions.for_each_item(bodies_, [&](std::uint32_t index) {
      if (index % items_in_page == 0) pending = saved_.motions.page_of(index).pending.data();
      BodyData& body = world_.bodies[index];
      const BodyState& motion = motion_of(index);
      const bool moved = std::memcmp(&body.motion, &motion, offsetof(BodyState, linear)) != 0;
      set_motion(index, motion);
      if (motion.pending) world_.edit_pending(index) = *pending++;
      if (!moved) return;
      body.basis = glm::mat3_cast(motion.pose.rotation);
      place_proxies(world_, index);
      refit_trees(world_, index);
    });
  }

  void refilter_parted() {
    for (const auto [a, b] : parted_) {
      if (std::max(a, b) < bodies_ && world_.body_ids.live(a) && world_.body_ids.live(b)) refilter(world_, a, b);
    }
  }

  void restore_pairs() {
    Wanted next{};
    const SavedPair* end = nullptr;
    changes_.motions.for_each_item(bodies_, [&](std::uint32_t body) {
      if (body % items_in_page == 0) {
        const MotionPage& page = saved_.motions.page_of(body);
        next = {page.pairs.data(), page.manifolds.data()};
        end = next.pair + page.pairs.size();
      }
      const SavedPair* own_end = next.pair;
      while (own_end != end && own_end->key[0] == body) ++own_end;
      restore_own_pairs(body, next, own_end);
    });
    for (const Wanted& wanted : missing_) {
      const auto [a, part_a, b, part_b] = wanted.pair->key;
      assign(pair_of(world_, world_.bodies[a].proxies[part_a], world_.bodies[b].proxies[part_b]), wanted);
    }
  }

  // Merges a body's links with its pairs in the snapshot, which are in the same order.
  void restore_own_pairs(std::uint32_t body, Wanted& next, const SavedPair* end) {
    const auto take = [&] { return std::exchange(next, {next.pair + 1, next.manifolds + next.pair->manifolds}); };
    for (const Link& link : may_be_a(world_, body) ? std::span(world_.bodies[body].links) : std::span<Link>()) {
      Pair& pair = world_.pairs[link.pair];
      if (!pair.has_state() && (next.pair == end || next.pair->key[2] > link.other)) continue;
      const PairKey key = key_of(world_, pair);
      if (key[0] != body) continue;
      while (next.pair != end && next.pair->key != key && link_order(next.pair->key) < link_order(key)) {
        missing_.push_back(take());
      }
      if (next.pair != end && next.pair->key == key) {
        assign(link.pair, take());
      } else {
        release_manifolds(world_, pair, true);
        pair.touching = false;
      }
    }
    while (next.pair != end) missing_.push_back(take());
  }

  // Into the slots that the pair has, as far as they go.
  void assign(std::uint32_t index, const Wanted& wanted) {
    Pair& pair = world_.pairs[index];
    pair.touching = wanted.pair->touching;
    std::uint32_t last = none;
    const auto after_last = [&]() -> std::uint32_t& { return last == none ? pair.first : world_.manifolds[last].next; };
    for (const Manifold& manifold : std::span(wanted.manifolds, wanted.pair->manifolds)) {
      if (after_last() == none) {
        const std::uint32_t added = world_.manifolds.add({manifold});
        ++world_.additions;
        last = after_last() = added;
      } else {
        last = after_last();
        world_.manifolds[last].manifold = manifold;
      }
    }
    for (std::uint32_t& spare = after_last(); spare != none;) {
      world_.manifolds.remove(std::exchange(spare, world_.manifolds[spare].next));
    }
  }

  World& world_;
  const SavedWorld& saved_;
  Changes& changes_;
  std::uint32_t old_bodies_;
  std::uint32_t bodies_;
  std::vector<std::uint32_t> remade_;                 // Rising.
  std::vector<std::array<std::uint32_t, 2>> parted_;  // Bodies that may now collide, or may no longer.
  std::vector<Wanted> missing_;                       // Pairs that the broadphase has not made.
};

}  // namespace

void restore(World& world, const std::shared_ptr<const SavedWorld>& saved) {
  Restorer(world, *saved).run();
  world.changes.since = saved;
}

}  // namespace tactus::sim
