#include "physics/internal/known_answers.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <tactus/core/random.h>

#include "core/internal/hasher.h"
#include "physics/src/bullet/bullet_vectors.h"
#include "physics/src/shapes/bullet_calls.h"

namespace tactus {
namespace {

Hash answers_about_shapes() {
  Random random(1);
  Hasher hasher;
  std::vector<Vec3> points(48);
  for (Vec3& point : points) point = random.in_box({-0.3f, -1.7f, 5}, {0.9f, 0.1f, 5.7f});
  for (const std::vector<int>& loop : hull_loops(points)) hasher.add_all(loop);
  const Mat3 turn = glm::mat3_cast(random.rotation());
  hasher.add(diagonalized(turn * Mat3(0.2f, 0, 0, 0, 0.3f, 0, 0, 0, 0.5f) * glm::transpose(turn)));
  return hasher.finish();
}

// Depths show fused multiply-adds and vector code. Damping and turning show the system's pow, sin and cos.
Hash answers_about_motion() {
  Random random(2);
  Hasher hasher;
  const btBoxShape box({0.5f, 0.4f, 0.3f});
  btRigidBody body(1, nullptr, nullptr, {1, 1, 1});
  for (int round = 0; round < 4096; ++round) {
    body.setAngularVelocity(to_bullet(random.in_box(Vec3(-40), Vec3(40))));
    body.setDamping(0, random.range(0, 0.9f));
    body.applyDamping(0.01f);
    btTransform turned;
    body.predictIntegratedTransform(0.01f, turned);
    hasher.add(to_glm(turned.getBasis()[0]));
    if (round % 512 != 0) continue;
    turned.setOrigin(to_bullet(random.in_box(Vec3(-0.2f), Vec3(0.2f))));
    btGjkEpaSolver2::sResults result;
    if (btGjkEpaSolver2::Penetration(&box, btTransform::getIdentity(), &box, turned, {1, 0, 0}, result)) {
      hasher.add(result.distance);
    }
  }
  return hasher.finish();
}

}  // namespace

Hash bullet_answers(PhysicsEngine engine) {
  static const Hash of_shapes = answers_about_shapes();
  if (engine != PhysicsEngine::bullet) return of_shapes;
  static const Hash of_motion = answers_about_motion();
  return Hash{static_cast<std::uint64_t>(of_shapes) ^ static_cast<std::uint64_t>(of_motion)};
}

}  // namespace tactus
