#include "physics/src/world/joint_geometry.h"

#include <cmath>

#include "core/internal/exact_math.h"

namespace tactus::sim {
namespace {

int choose_twist_axis(const JointDef& def) {
  if (def.kind != JointKind::six_axis) return 0;
  if (!is_free(def.limits[cone_axis]) && count_chosen(def.cone_axes) == 2) {
    return !def.cone_axes.x ? 0 : (!def.cone_axes.y ? 1 : 2);
  }
  const Limit* limits = &def.limits[first_angular_axis];
  for (int i = 0; i < 3; ++i) {
    // A universal joint, which passes on rotation about its locked axis.
    if (is_locked(limits[i]) && is_free(limits[(i + 1) % 3]) && is_free(limits[(i + 2) % 3])) return i;
  }
  const auto room = [&](int i) {
    const bool driven = def.motors[first_angular_axis + i].max_force > 0;
    return glm::min(limits[i].max - limits[i].min, 100.0f) + (driven && is_free(limits[i]) ? 1.0f : 0.0f);
  };
  const int best = room(1) > room(0) ? 1 : 0;
  return room(2) > room(best) ? 2 : best;
}

}  // namespace

const BodyData& end_body(const World& world, BodyId id) { return id ? world.bodies[id.index] : world.ground; }

JointGeometry::JointGeometry(const World& world, std::uint32_t joint)
    : def_(world.joints[joint].def),
      a_(end_body(world, world.joints[joint].a)),
      b_(end_body(world, world.joints[joint].b)),
      last_twist_(world.loads[joint].twist),
      twist_axis_(choose_twist_axis(def_)) {
  const JointFrames& frames = world.joints[joint].frames;
  arm_a_ = a_.basis * (frames.a.position - a_.local_center);
  arm_b_ = b_.basis * (frames.b.position - b_.local_center);
  gap_ = offset_between(a_, b_) + (arm_a_ - arm_b_);
  const auto inwards = [](const BodyData& body, Vec3 arm) {
    return glm::cross(body.motion.angular, glm::cross(body.motion.angular, arm));
  };
  curving_ = inwards(a_, arm_a_) - inwards(b_, arm_b_);
  const Quat frame_b = b_.motion.pose.rotation * frames.b.rotation;
  axes_ = glm::mat3_cast(frame_b);
  turn_ = glm::conjugate(frame_b) * (a_.motion.pose.rotation * frames.a.rotation);
  if (turn_.w < 0) turn_ = -turn_;
  Vec3 unit(0);
  unit[twist_axis_] = 1;
  swung_ = axes_ * (turn_ * unit);
}

AxisLine JointGeometry::sliding(float position, Vec3 direction, Vec3 arm_b) const {
  return {position, direction, glm::cross(arm_a_, direction), glm::cross(arm_b, direction), Vec3(0), 0};
}

AxisLine JointGeometry::point_line(int axis) const {
  Vec3 direction(0);
  direction[axis] = 1;
  AxisLine line = sliding(gap_[axis], direction, arm_b_);
  line.curving = curving_[axis];
  return line;
}

AxisLine JointGeometry::distance_line() const {
  const Axes chosen = def_.distance_axes;
  const bool all_three = count_chosen(chosen) == 3;
  const Vec3 mask(chosen.x ? 1 : 0, chosen.y ? 1 : 0, chosen.z ? 1 : 0);
  const Vec3 span = all_three ? gap_ : axes_ * (into(axes_, gap_) * mask);
  const float length = glm::length(span);
  if (length < 1e-6f) return sliding(length, axes_[chosen.x ? 0 : 1], arm_b_);
  if (!all_three) return sliding(length, span / length, arm_b_ + gap_);
  AxisLine line = sliding(length, span / length, arm_b_);
  const Vec3 velocity = a_.motion.linear + glm::cross(a_.motion.angular, arm_a_) -
                        (b_.motion.linear + glm::cross(b_.motion.angular, arm_b_));
  line.curving = glm::dot(curving_, line.linear) + squared(glm::cross(velocity, line.linear)) / length;
  return line;
}

AxisLine JointGeometry::twist_line() const {
  const float within_turn = 2 * arc_tangent(Vec3(turn_.x, turn_.y, turn_.z)[twist_axis_], turn_.w);
  const float turns = std::floor((last_twist_ - within_turn) / (2 * pi) + 0.5f);
  const Vec3 rest = axes_[twist_axis_];
  return turning(within_turn + turns * (2 * pi), (rest + swung_) / glm::max(1 + glm::dot(rest, swung_), 0.05f));
}

void JointGeometry::find_swing() const {
  if (knows_swing_) return;
  knows_swing_ = true;
  const Vec3 across = glm::cross(axes_[twist_axis_], swung_);
  const float sine = glm::length(across);
  swing_ = arc_tangent(sine, glm::dot(axes_[twist_axis_], swung_));
  swing_axis_ = sine > 1e-9f ? across / sine : axes_[(twist_axis_ + 1) % 3];
}

AxisLine JointGeometry::line(int axis) const {
  if (axis < first_angular_axis) return sliding(glm::dot(gap_, axes_[axis]), axes_[axis], arm_b_ + gap_);
  if (axis == distance_axis) return distance_line();
  if (axis == first_angular_axis + twist_axis_) return twist_line();
  if (axis == cone_axis && count_chosen(def_.cone_axes) == 3) {
    const Vec3 vector = axes_ * rotation_vector(turn_);
    const float angle = glm::length(vector);
    return turning(angle, angle > 1e-6f ? vector / angle : axes_[0]);
  }
  find_swing();
  if (axis == cone_axis) return turning(swing_, swing_axis_);

  // One component of the swing as a rotation vector. It changes with the swing's size and with its heading.
  const Vec3 about = axes_[axis - first_angular_axis];
  if (swing_ < 1e-3f) return turning(swing_ * glm::dot(swing_axis_, about), about);
  const Vec3 sideways = glm::cross(axes_[twist_axis_], swing_axis_);
  const float sine = glm::max(-glm::dot(swung_, sideways), 0.05f * swing_);
  const float share = glm::dot(swing_axis_, about);
  return turning(swing_ * share,
                 swing_axis_ * share + glm::cross(swung_, swing_axis_) * (glm::dot(sideways, about) * swing_ / sine));
}

float JointGeometry::speed(const AxisLine& line) const {
  return glm::dot(line.linear, a_.motion.linear - b_.motion.linear) + glm::dot(line.angular_a, a_.motion.angular) -
         glm::dot(line.angular_b, b_.motion.angular);
}

}  // namespace tactus::sim
