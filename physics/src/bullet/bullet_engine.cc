// Bullet behind the seam. docs/engines.md says what it does and what it leaves to us.

#include "physics/src/bullet/bullet_contacts.h"
#include "physics/src/bullet/fast_bodies.h"
#include "physics/src/engine/step_rules.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {
namespace {

class BulletEngine final : public Engine {
 public:
  explicit BulletEngine(World& world) : world_(world), approximations_(world), fast_(world), contacts_(world) {}

  void advance(std::vector<std::uint32_t>& stepped, float dt) override {
    if (!bullet_) start();
    update_pairs();
    wake_loads(stepped);
    take_woken(world_, stepped, dt);
    for (const std::uint32_t index : stepped) {
      BodyData& body = world_.bodies[index];
      if (body.dynamic()) body.turned = body.motion.pose.rotation;
    }
    bullet_->step(dt);
    bullet_->give_loads(joints_);
    bullet_->give_motion(dt);
    list_woken(stepped);
    fast_.stop(stepped, bullet_->touches());
    contacts_.report(*bullet_, stepped);
  }

  void settle(std::span<const std::uint32_t> stepped, float dt) override {
    keep_driven_awake(world_, joints_);
    for (const std::uint32_t index : stepped) {
      const BodyData& body = world_.bodies[index];
      if (body.dynamic() ? !bullet_->active(index) : !is_moving(body)) {
        put_to_sleep(world_, index);
      } else if (body.dynamic() && world_.settings.sleeping) {
        count_rest(world_, index, body.joints.empty() && !contacts_.touches_anything(index), dt);
      }
    }
  }

  [[nodiscard]] std::span<const ActivePair> trigger_pairs() const override { return contacts_.trigger_pairs(); }
  [[nodiscard]] std::span<const std::uint32_t> joints() const override { return joints_; }
  void visit_contact_points(const ContactPointVisitor& visit) const override {
    if (bullet_) bullet_->visit_contact_points(visit);
  }
  void forget() override { bullet_.reset(); }

 private:
  // A save from our own engine has its manifolds.
  void start() {
    for (std::uint32_t pair = 0; pair < world_.pairs.slots().size(); ++pair) {
      if (world_.pairs[pair].first != none) release_manifolds(world_, world_.pairs[pair], true);
    }
    bullet_ = std::make_unique<BulletWorld>(world_, approximations_);
  }

  // The World's own, which triggers, sweeps and waking go by.
  void update_pairs() {
    tidy_awake(world_);
    escaped_.clear();
    for (const std::uint32_t body : world_.awake) widen(world_, body, escaped_);
    for (const std::uint32_t proxy : escaped_) loosen(world_, proxy);
    take_unpaired(world_, escaped_);
    for (const std::uint32_t proxy : escaped_) find_pair_changes(world_, proxy, changes_);
    remove_stale_pairs(world_, changes_);
    add_new_pairs(world_, changes_);
  }

  // A moving kinematic body keeps awake what it may touch and what is joined to it, however slow it is.
  void wake_loads(std::span<const std::uint32_t> stepped) {
    const auto stir = [&](std::uint32_t body) {
      if (world_.bodies[body].dynamic()) wake(world_, body);
    };
    for (const std::uint32_t index : stepped) {
      const BodyData& body = world_.bodies[index];
      if (body.kind != BodyKind::kinematic || !is_moving(body)) continue;
      for (const Link& link : body.links) {
        const Pair& pair = world_.pairs[link.pair];
        const bool near = pair.touching || world_.within_reach(pair);
        if (near && !pair.trigger) stir(link.other);
      }
      for (const std::uint32_t joint : body.joints) {
        for (const BodyId end : {world_.joints[joint].a, world_.joints[joint].b}) {
          if (end) stir(end.index);
        }
      }
    }
  }

  // Those that Bullet has woken with their islands. As in any Bullet world, they feel no gravity until the next step.
  void list_woken(std::vector<std::uint32_t>& stepped) {
    if (world_.awake_tidy) return;
    tidy_awake(world_);
    stepped.insert(stepped.end(), world_.awake.begin(), world_.awake.end());
    std::sort(stepped.begin(), stepped.end());
    stepped.erase(std::unique(stepped.begin(), stepped.end()), stepped.end());
  }

  World& world_;
  Approximations approximations_;
  std::unique_ptr<BulletWorld> bullet_;
  FastBodies fast_;
  BulletContacts contacts_;
  std::vector<std::uint32_t> joints_, escaped_;
  PairChanges changes_;
};

}  // namespace

std::unique_ptr<Engine> make_bullet_engine(World& world) { return std::make_unique<BulletEngine>(world); }

}  // namespace tactus::sim
