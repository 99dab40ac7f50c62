#pragma once

#include "physics/src/bullet/bullet_world.h"
#include "physics/src/engine/engine.h"

namespace tactus::sim {

/// Turns Bullet's manifolds into what the app hears of. Whether two bodies touch is kept in the World's pairs, so it is
/// hashed and saved. This holds only scratch memory.
class BulletContacts {
 public:
  explicit BulletContacts(World& world) : world_(world) {}

  /// Before the bodies move. `stepped` are rising.
  void report(const BulletWorld& bullet, std::span<const std::uint32_t> stepped);

  [[nodiscard]] std::span<const ActivePair> trigger_pairs() const { return triggers_; }
  [[nodiscard]] bool touches_anything(std::uint32_t body) const { return standings_[body].touching; }

 private:
  struct Standing {
    bool stepped = false;
    bool solved = false;
    bool touching = false;
  };

  void match(const Touch& touch);
  void list_pairs(std::span<const std::uint32_t> stepped);
  void report_contact(std::span<const ActivePair> pairs);

  World& world_;
  std::vector<const Touch*> touches_;  // By pair; null between steps.
  std::vector<Standing> standings_;    // By body.
  std::vector<ActivePair> solid_, triggers_;
};

}  // namespace tactus::sim
