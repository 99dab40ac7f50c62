#include "physics/src/bullet/bullet_joint.h"

#include <btBulletDynamicsCommon.h>

#include <algorithm>

#include "physics/src/bullet/bullet_vectors.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {
namespace {

// Chooses the one of Bullet's own constraints that does the most of a joint.
class OwnConstraint {
 public:
  OwnConstraint(const JointSetup& setup, const BulletJoint::Ends& ends) : setup_(setup), a_(*ends[0]), b_(*ends[1]) {
    for (const auto [kind, axis] : std::span(setup.form.rows).first(setup.form.row_count)) {
      if (kind == RowKind::closed_lock || (kind == RowKind::lock && setup.def.limits[axis].min == 0)) shut_.set(axis);
      if (kind == RowKind::stop) stopped_.set(axis);
    }
  }

  // Null if none suits.
  std::unique_ptr<btTypedConstraint> make() {
    const AxisSet linear = 0b111, angular = 0b111000;
    const std::size_t shut_linear = (shut_ & linear).count(), shut_angular = (shut_ & angular).count();
    const int twist = first_angular_axis + setup_.form.twist_axis;
    held_ = shut_ & (linear | angular);
    if (shut_linear == 3 && shut_angular == 3) return std::make_unique<btFixedConstraint>(a_, b_, on_a(), on_b());
    if (shut_linear == 2 && shut_angular == 3) return slider(!shut_[0] ? 0 : (!shut_[1] ? 1 : 2));
    if (shut_linear == 3 && shut_angular == 2 && !shut_[twist]) return hinge(twist);
    held_ = shut_linear == 3 ? linear : AxisSet();
    if (shut_linear < 3) return nullptr;
    // Bullet takes a cone under 0.05 rad for a hinge.
    const Limit& cone = setup_.def.limits[cone_axis];
    if (stopped_[cone_axis] && !setup_.form.whole_cone && cone.min <= 0 && cone.max > 0.06f) return cone_twist(twist);
    return std::make_unique<btPoint2PointConstraint>(a_, b_, on_a().getOrigin(), on_b().getOrigin());
  }

  // The axes whose hard limits that has taken on.
  [[nodiscard]] AxisSet held() const { return held_; }

 private:
  // A frame with its axes renamed in turn, so that X becomes the one that is `turns` after it.
  static btTransform frame_on(const BulletBody& body, Pose frame, int turns) {
    for (int i = 0; i < turns % 3; ++i) frame.rotation *= Quat(0.5f, 0.5f, 0.5f, 0.5f);
    return to_bullet(inverse(body.frame()) * frame);
  }
  [[nodiscard]] btTransform on_a(int turns = 0) const { return frame_on(a_, setup_.frames.a, turns); }
  [[nodiscard]] btTransform on_b(int turns = 0) const { return frame_on(b_, setup_.frames.b, turns); }

  // Bullet's angles know no whole turns, so a stop must be clear of the half turn at which they wrap.
  bool takes_turning_stop(int axis) {
    const Limit& limit = setup_.def.limits[axis];
    held_[axis] = stopped_[axis] && limit.min > -0.9f * pi && limit.max < 0.9f * pi;
    return held_[axis];
  }

  // Bullet measures B from A.
  std::unique_ptr<btTypedConstraint> slider(int axis) {
    auto slider = std::make_unique<btSliderConstraint>(a_, b_, on_a(axis), on_b(axis), true);
    held_[axis] = stopped_[axis];
    if (!held_[axis]) return slider;
    slider->setLowerLinLimit(-setup_.def.limits[axis].max);
    slider->setUpperLinLimit(-setup_.def.limits[axis].min);
    return slider;
  }

  // Bullet's turns about Z.
  std::unique_ptr<btTypedConstraint> hinge(int axis) {
    auto hinge = std::make_unique<btHingeConstraint>(a_, b_, on_a(axis + 1), on_b(axis + 1));
    if (takes_turning_stop(axis)) hinge->setLimit(setup_.def.limits[axis].min, setup_.def.limits[axis].max);
    return hinge;
  }

  // Bullet's twists as far one way as the other, so A's frame is turned to the middle of the range.
  std::unique_ptr<btTypedConstraint> cone_twist(int axis) {
    const Limit& twist = setup_.def.limits[axis];
    const bool stopped = takes_turning_stop(axis);
    const Pose middle{Vec3(0), rotation_by({stopped ? -(twist.min + twist.max) / 2 : 0, 0, 0})};
    auto cone = std::make_unique<btConeTwistConstraint>(a_, b_, on_a(axis) * to_bullet(middle), on_b(axis));
    const float swing = setup_.def.limits[cone_axis].max;
    cone->setLimit(swing, swing, stopped ? (twist.max - twist.min) / 2 : -1);
    held_.set(cone_axis);
    return cone;
  }

  const JointSetup& setup_;
  BulletBody &a_, &b_;
  AxisSet shut_;  // Locked at zero.
  AxisSet stopped_;
  AxisSet held_;
};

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
      limits_(world.joints[index].def.limits) {
  OwnConstraint own(world.joints[index], ends_);
  own_ = own.make();
  const auto is_left = [&](JointForm::Row row) { return !is_rigid(row.kind) || !own.held()[row.axis]; };
  if (!own_ || std::ranges::any_of(std::span(form_.rows).first(form_.row_count), is_left)) {
    rows_ = std::make_unique<AxisRows>(world, index, own.held(), *ends_[0], *ends_[1]);
  }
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
  const auto same_ends = [](const Limit& a, const Limit& b) { return a.min == b.min && a.max == b.max; };
  return world_.joint_ids.contains(id_) && ends == ends_ && setup.form == form_ &&
         std::ranges::equal(setup.def.limits, limits_, same_ends);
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
  const bool twists = !form_.pinned || form_.row_count > 3 || form_.counts_turns;
  if (twists) load_->twist = read_axis(world_, id_.index, first_angular_axis + form_.twist_axis).position;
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
