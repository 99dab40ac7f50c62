#include "physics/src/bullet/bullet_body.h"

#include "physics/src/bullet/bullet_vectors.h"
#include "physics/src/engine/step_rules.h"
#include "physics/src/world/bodies.h"
#include "physics/src/world/joint_geometry.h"

namespace tactus::sim {
namespace {

// A loaded link snaps back into line faster than a step can follow, unless it has this much inertia.
float calming_inertia(const World& world, std::uint32_t index, float dt) {
  const BodyData& body = world.bodies[index];
  if (!world.settings.chains || body.joints.size() < 2) return 0;
  float stiffness = 0;
  for (const std::uint32_t joint : body.joints) {
    if (!world.chains.knows(joint)) continue;
    const JointSetup& setup = world.joints[joint];
    const Chain& chain = world.chains[world.chains.index_of(joint)];
    const float weight = chain.limp ? 0 : chain.mass * glm::length(world.settings.gravity);
    const Pose& frame = setup.a == world.body_ids.id_at(index) ? setup.frames.a : setup.frames.b;
    stiffness += std::max(weight, world.loads[joint].tension) * glm::distance(frame.position, body.local_center);
  }
  return 2 * stiffness * dt * dt;
}

}  // namespace

BulletBody::Make BulletBody::Make::of(const World& world, std::uint32_t index) {
  const BodyDef& def = world.setups[index].def;
  const BodyData& body = world.bodies[index];
  return {world.body_ids.id_at(index), def.kind, def.trigger ? Shape() : def.shape, def.filter,
          Pose{body.local_center, body.dynamic() ? body.inertia_axes : no_rotation}};
}

BulletBody::BulletBody(Make& make, std::shared_ptr<const BulletShape> shape)
    : btRigidBody(make.kind == BodyKind::dynamic ? 1 : 0, nullptr, shape->root()),
      make_(std::move(make)),
      shape_(std::move(shape)) {
  if (make_.kind == BodyKind::kinematic) setCollisionFlags(getCollisionFlags() | CF_KINEMATIC_OBJECT);
  if (!make_.shape) return;
  for (const ShapeLeaf& leaf : ShapeData::of(make_.shape).leaves) {
    const Filter own = leaf.filter.value_or(make_.filter);
    any_filter_ = {any_filter_.layers | own.layers, any_filter_.collides_with | own.collides_with};
    plain_ = plain_ && !leaf.filter && !leaf.surface;
  }
}

bool BulletBody::fits(const World& world) const {
  if (!world.body_ids.contains(make_.id) || world.bodies[index()].motion.disabled) return false;
  return digest_ == world.setups[index()].digest || make_ == Make::of(world, index());
}

const Filter& BulletBody::filter(std::uint32_t part) const {
  if (plain_) return make_.filter;
  const std::optional<Filter>& own = ShapeData::of(make_.shape).leaves[part].filter;
  return own ? *own : make_.filter;
}

const Surface& BulletBody::surface(std::uint32_t part) const {
  if (plain_) return surface_;
  const std::optional<Surface>& own = ShapeData::of(make_.shape).leaves[part].surface;
  return own ? *own : surface_;
}

bool BulletBody::take(const World& world, float dt, Approximations& approximations) {
  const BodyData& body = world.bodies[index()];
  const BodyState& motion = body.motion;
  const BodySetup& setup = world.setups[index()];
  const bool edited = std::exchange(digest_, setup.digest) != setup.digest;
  const bool moved = std::exchange(pose_, motion.pose) != motion.pose;
  const bool was_jointed = std::exchange(jointed_, !body.joints.empty());
  if (edited) surface_ = setup.def.surface;
  if (body.dynamic() && (edited || jointed_ || was_jointed)) take_mass(world, dt, approximations);
  setLinearVelocity(to_bullet(motion.linear - body.kick.whole));
  setAngularVelocity(to_bullet(motion.angular));
  if (moved || motion.awake) {
    setCenterOfMassTransform(to_bullet(Pose{motion.center, motion.pose.rotation * make_.frame.rotation}));
  }
  if (!body.dynamic() || !motion.awake) {
    forceActivationState(ISLAND_SLEEPING);
  } else {
    setGravity(to_bullet(body.kick.whole / dt));
    const bool rested = world.settings.sleeping && has_rested(world.settings, motion.rest_time, dt);
    forceActivationState(rested ? WANTS_DEACTIVATION : ACTIVE_TAG);
  }
  return moved;
}

void BulletBody::take_mass(const World& world, float dt, Approximations& approximations) {
  // Bullet would divide by zero for rolling friction on an axis with no inverse inertia.
  constexpr float as_if_infinite = 1e15f;
  const BodyData& body = world.bodies[index()];
  const BodyDef& def = world.setups[index()].def;
  const float mass = std::min(def.mass, heaviest_in_bullet);
  if (mass < def.mass) approximations.note(Approximations::Kind::mass);
  if (body.outer_radius > largest_radius_in_bullet) approximations.note(Approximations::Kind::size);
  Vec3 inertia = glm::max(body.inertia * (mass / def.mass), calming_inertia(world, index(), dt));
  for (int axis = 0; axis < 3; ++axis) {
    if (body.inertia[axis] == 0) {
      inertia[axis] = as_if_infinite;
    } else if (jointed_ && inertia[axis] > heaviest_in_bullet) {
      inertia[axis] = heaviest_in_bullet;
      approximations.note(Approximations::Kind::inertia);
    }
  }
  // With no way to move at all, it would pass for static and get no contacts with what is.
  const Vec3 free = freedom(def.lock_position);
  setMassProps(mass, to_bullet(inertia));
  setLinearFactor(to_bullet(free == Vec3(0) ? Vec3(mass / heaviest_in_bullet) : free));
  setAngularFactor(to_bullet(freedom(def.lock_rotation)));
  const bool tumbles = body.mass.free_to_turn.w > 0 && inertia != Vec3(inertia.x);
  setFlags(BT_DISABLE_WORLD_GRAVITY | (tumbles ? BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY : 0));
  updateInertiaTensor();
}

void BulletBody::give(World& world, float dt, Approximations& approximations) const {
  BodyData& body = world.bodies[index()];
  BodyState& motion = body.motion;
  const Vec3 free_to_move = glm::sign(Vec3(body.mass.inverse));
  const Vec3 free_to_turn = body.inertia == Vec3(0) ? Vec3(0) : Vec3(body.mass.free_to_turn);
  motion.linear = to_glm(getLinearVelocity()) * free_to_move;
  motion.angular = to_glm(getAngularVelocity()) * free_to_turn;
  body.shift = (to_glm(getCenterOfMassPosition()) - motion.center) * free_to_move;
  body.turned = free_to_turn == Vec3(0)
                    ? motion.pose.rotation
                    : glm::normalize(to_glm(getOrientation()) * glm::conjugate(make_.frame.rotation));
  // Bullet's matrix does not tell which of the two quaternions it was.
  if (glm::dot(body.turned, motion.pose.rotation) < 0) body.turned = -body.turned;
  if (squared(motion.angular * dt) > pi * pi / 16) approximations.note(Approximations::Kind::spin);
}

Vec3 BulletBody::to_world(Vec3 vector) const {
  if (vector == Vec3(0)) return vector;
  return to_glm(getWorldTransform().getBasis() * to_bullet(glm::conjugate(make_.frame.rotation) * vector));
}

}  // namespace tactus::sim
