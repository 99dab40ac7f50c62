#pragma once

#include "physics/src/bullet/bullet_body.h"

namespace tactus::sim {

/// Bullet's narrowphase, told what may collide. It uses none of Bullet's process-wide callbacks.
class BulletDispatcher final : public btCollisionDispatcher, public btOverlapFilterCallback {
 public:
  BulletDispatcher(btCollisionConfiguration& configuration, const World& world)
      : btCollisionDispatcher(&configuration), world_(world) {}

  bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override;
  void dispatchAllCollisionPairs(btOverlappingPairCache* pairs, const btDispatcherInfo& info,
                                 btDispatcher* dispatcher) override;

 private:
  void collide(btBroadphasePair& pair, const btDispatcherInfo& info);

  const World& world_;
};

}  // namespace tactus::sim
