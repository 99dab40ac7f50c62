#include "physics/src/bullet/bullet_joint.h"

#include <btBulletDynamicsCommon.h>

#include <algorithm>

#include "physics/src/bullet/bullet_vectors.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {
namespace {

// A joint's frame on a body, with its axes renamed in turn, so that X becomes the one that is `turns` after it.
btTransform bullet_frame(const BulletBody& body, Pose frame, int turns) {
  for (int i = 0; i < turns % 3; ++i) frame.rotation *= Quat(0.5f, 0.5f, 0.5f, 0.5f);
  return to_bullet(inverse(body.frame()) * frame);
}

// Those that are locked at zero.
AxisSet shut_axes(const JointSetup& setup) {
  AxisSet shut;
  for (const auto [kind, axis] : std::span(setup.form.rows).first(setup.form.lock_count)) {
    shut[axis] = axis < distance_axis && (kind == RowKind::closed_lock || setup.def.limits[axis].min == 0);
  }
  return shut;
}

// The one of Bullet's own constraints that has the most of a joint's locks, or null, and the axes of those. Its limits
// are not used: they know no whole turns, and act only once they are passed, so a body would rebound from them.
std::pair<std::unique_ptr<btTypedConstraint>, AxisSet> own_constraint(const JointSetup& setup, BulletBody& a,
                                                                      BulletBody& b) {
  const AxisSet linear = 0b111, angular = 0b111000;
  const AxisSet shut = shut_axes(setup);
  const auto on_a = [&](int turns) { return bullet_frame(a, setup.frames.a, turns); };
  const auto on_b = [&](int turns) { return bullet_frame(b, setup.frames.b, turns); };
  if (shut == (linear | angular)) return {std::make_unique<btFixedConstraint>(a, b, on_a(0), on_b(0)), shut};
  // A slider moves along X, and a hinge turns about Z.
  if (shut.count() == 5 && (shut & angular) == angular) {
    const int axis = !shut[0] ? 0 : (!shut[1] ? 1 : 2);
    return {std::make_unique<btSliderConstraint>(a, b, on_a(axis), on_b(axis), true), shut};
  }
  if (const int axis = setup.form.twist_axis; shut.count() == 5 && !shut[first_angular_axis + axis]) {
    return {std::make_unique<btHingeConstraint>(a, b, on_a(axis + 1), on_b(axis + 1)), shut};
  }
  if ((shut & linear) != linear) return {};
  return {std::make_unique<btPoint2PointConstraint>(a, b, on_a(0).getOrigin(), on_b(0).getOrigin()), linear};
}

// How much harder a body is to turn about an anchor than about its own centre, at the worst.
float leverage(const BodyData& body, const Pose& frame) {
  if (!body.dynamic()) return 0;
  const Vec3 arm = glm::conjugate(body.inertia_axes) * (frame.position - body.local_center);
  float most = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (body.inertia[axis] > 0) most = std::max(most, (squared(arm) - arm[axis] * arm[axis]) / body.inertia[axis]);
  }
  return most * body.mass.kilograms;
}

}  // namespace

BulletJoint::BulletJoint(World& world, std::uint32_t index, Ends ends, btDynamicsWorld& bullet)
    : world_(world),
      id_(world.joint_ids.id_at(index)),
      ends_(std::move(ends)),
      bullet_(bullet),
      form_(world.joints[index].form),
      shut_(shut_axes(world.joints[index])) {
  AxisSet held;
  std::tie(own_, held) = own_constraint(world.joints[index], *ends_[0], *ends_[1]);
  if (!own_ || form_.row_count > held.count())
    rows_ = std::make_unique<AxisRows>(world, index, held, *ends_[0], *ends_[1]);
  for (btTypedConstraint* constraint : constraints()) {
    if (constraint == nullptr) continue;
    constraint->setUserConstraintId(static_cast<int>(index));
    bullet_.addConstraint(constraint);
  }
}

BulletJoint::~BulletJoint() {
  for (btTypedConstraint* constraint : constraints()) {
    if (constraint != nullptr) bullet_.removeConstraint(constraint);
  }
}

bool BulletJoint::fits(const Ends& ends) const {
  const JointSetup& setup = world_.joints[id_.index];
  return world_.joint_ids.contains(id_) && ends == ends_ && setup.form == form_ && shut_axes(setup) == shut_;
}

void BulletJoint::set_iterations(int iterations) {
  for (btTypedConstraint* constraint : constraints()) {
    if (constraint != nullptr) constraint->setOverrideNumSolverIterations(iterations);
  }
}

void BulletJoint::aim(const btTypedConstraint& constraint, float dt) {
  if (&constraint == rows_.get()) rows_->aim(dt);
}

void BulletJoint::soften(const btTypedConstraint& constraint, std::span<btSolverConstraint> rows) const {
  if (&constraint == rows_.get()) rows_->soften(rows);
}

// From the side of a dynamic body, since Bullet leaves out the lever of one that is not.
void BulletJoint::add_load(const btTypedConstraint& constraint, std::span<const btSolverConstraint> rows, float dt) {
  JointLoad& load = load_ ? *load_ : load_.emplace();
  const JointSetup& setup = world_.joints[id_.index];
  const BodyData &a = end_body(world_, setup.a), &b = end_body(world_, setup.b);
  const Vec3 arm = arm_of(a, setup.frames.a) + (a.dynamic() ? Vec3(0) : offset_between(a, b));
  for (const btSolverConstraint& row : rows) {
    const float size = row.m_appliedImpulse / dt;
    const Vec3 force = to_glm(row.m_contactNormal1) * size;
    load.force += force;
    load.torque +=
        to_glm(a.dynamic() ? row.m_relpos1CrossNormal : -row.m_relpos2CrossNormal) * size - glm::cross(arm, force);
  }
  if (&constraint == rows_.get()) rows_->read_motors(rows, dt, load);
}

bool BulletJoint::give_load() {
  if (!load_) return false;
  if (form_.turns()) load_->twist = read_axis(world_, id_.index, first_angular_axis + form_.twist_axis).position;
  load_->tension = glm::length(load_->force);
  world_.loads[id_.index] = *load_;
  load_.reset();
  return true;
}

// Gauss-Seidel needs them in proportion to the ratio of the inertias that it passes an impulse between, and to the
// number of joints on the way. A chain that resists bending needs that number once more.
int iterations_for(const World& world, std::uint32_t joint, Approximations& approximations) {
  constexpr float most_times = 50;          // The usual iterations.
  constexpr float most_joint_times = 3000;  // Over a whole chain.
  if (!world.chains.knows(joint)) return world.settings.iterations;
  const JointSetup& setup = world.joints[joint];
  const Chain& chain = world.chains[world.chains.index_of(joint)];
  float times =
      std::max(leverage(end_body(world, setup.a), setup.frames.a), leverage(end_body(world, setup.b), setup.frames.b)) /
      4;
  if (world.settings.chains && chain.size > 1 && !chain.limp) {
    const auto depth = static_cast<float>(chain.depth + 1);
    const float need = chain.mass / chain.lightest * depth * (setup.form.row_count > 3 ? depth : 1) / 50;
    if (need > 1) approximations.note(Approximations::Kind::chain);
    times = std::max(times, need);
  }
  const float most = std::clamp(most_joint_times / static_cast<float>(chain.size), 1.0f, most_times);
  return static_cast<int>(static_cast<float>(world.settings.iterations) * std::clamp(times, 1.0f, most));
}

}  // namespace tactus::sim
