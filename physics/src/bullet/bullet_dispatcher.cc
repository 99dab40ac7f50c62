#include "physics/src/bullet/bullet_dispatcher.h"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>

#include "core/internal/compiler/hints.h"
#include "physics/src/bullet/bullet_vectors.h"
#include "physics/src/world/broadphase.h"

namespace tactus::sim {
namespace {

const BulletBody& body_of(const btBroadphaseProxy* proxy) {
  return BulletBody::of(static_cast<const btCollisionObject*>(proxy->m_clientObject));
}

// Takes the points that Bullet's algorithms find, unless the two parts' layers forbid it.
class PointSieve final : public btManifoldResult {
 public:
  PointSieve(const btCollisionObjectWrapper& a, const btCollisionObjectWrapper& b) : btManifoldResult(&a, &b) {
    m_partId0 = m_partId1 = -1;
    m_index0 = m_index1 = 0;
  }

  void addContactPoint(const btVector3& normal, const btVector3& point, btScalar gap) override {
    const Filter& first = BulletBody::of(getBody0Internal()).filter(part_from(m_partId0, m_index0));
    if (!first.accepts(BulletBody::of(getBody1Internal()).filter(part_from(m_partId1, m_index1)))) return;
    // A mesh is always its manifold's second body, which `point` is on.
    const btCollisionObjectWrapper& second =
        *(m_manifoldPtr->getBody1() == getBody1Internal() ? m_body1Wrap : m_body0Wrap);
    const bool on_mesh = second.getCollisionShape()->getShapeType() == TRIANGLE_SHAPE_PROXYTYPE;
    btManifoldResult::addContactPoint(on_mesh ? smoothed(second, normal, point) : normal, point, gap);
  }

 private:
  // So that nothing catches on a mesh's inner edges.
  [[nodiscard]] btVector3 smoothed(const btCollisionObjectWrapper& on, const btVector3& normal,
                                   const btVector3& point) const {
    const Triangles& mesh = static_cast<const BulletTriangles*>(on.m_parent->getCollisionShape())->triangles();
    const btTransform& place = on.getWorldTransform();
    return place.getBasis() *
           to_bullet(smoothed_normal(mesh.at(static_cast<std::uint32_t>(on.m_index)), to_glm(place.invXform(point)),
                                     to_glm(normal * place.getBasis()), m_manifoldPtr->getContactBreakingThreshold()));
  }
};

}  // namespace

bool BulletDispatcher::needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const {
  return body_of(a).may_meet(body_of(b));
}

// A pile's algorithms and manifolds do not fit the cache, so each pair remembers where its last manifold was.
void BulletDispatcher::dispatchAllCollisionPairs(btOverlappingPairCache* pairs, const btDispatcherInfo& info,
                                                 btDispatcher* /*dispatcher*/) {
  constexpr int lead = 6;
  btBroadphasePairArray& list = pairs->getOverlappingPairArray();
  for (int i = 0; i < list.size(); ++i) {
    if (i + lead < list.size()) {
      const btBroadphasePair& soon = list[i + lead];
      prefetch_line(soon.m_algorithm);
      if (const auto* manifold = static_cast<const char*>(soon.m_internalInfo1)) {
        prefetch_line(manifold);
        prefetch_line(manifold + sizeof(btPersistentManifold) - 40);  // Its bodies and its count.
      }
    }
    collide(list[i], info);
  }
}

void BulletDispatcher::collide(btBroadphasePair& pair, const btDispatcherInfo& info) {
  const BulletBody &a = body_of(pair.m_pProxy0), &b = body_of(pair.m_pProxy1);
  if (!a.isActive() && !b.isActive()) return;
  if (((a.jointed() && b.jointed()) || !world_.ignored.empty()) && kept_apart(world_, a.index(), b.index())) {
    if (pair.m_algorithm == nullptr) return;
    pair.m_algorithm->~btCollisionAlgorithm();
    return freeCollisionAlgorithm(std::exchange(pair.m_algorithm, nullptr));
  }
  const btCollisionObjectWrapper first(nullptr, a.getCollisionShape(), &a, a.getWorldTransform(), -1, -1);
  const btCollisionObjectWrapper second(nullptr, b.getCollisionShape(), &b, b.getWorldTransform(), -1, -1);
  if (pair.m_algorithm == nullptr) {
    pair.m_algorithm = findAlgorithm(&first, &second, nullptr, BT_CONTACT_POINT_ALGORITHMS);
  }
  PointSieve sieve(first, second);
  pair.m_algorithm->processCollision(&first, &second, info, &sieve);
  pair.m_internalInfo1 = sieve.getPersistentManifold();
}

}  // namespace tactus::sim
