#include "physics/src/lanes/joint_form.h"

#include <algorithm>

namespace tactus::sim {
namespace {

using Limits = std::array<Limit, axis_count>;

// The one that the joint leaves the most room to turn about.
int choose_twist_axis(const JointDef& def, const Limits& limits) {
  if (def.kind != JointKind::six_axis) return 0;
  if (!is_free(limits[cone_axis]) && count_chosen(def.cone_axes) == 2) {
    return !def.cone_axes.x ? 0 : (!def.cone_axes.y ? 1 : 2);
  }
  const Limit* about = &limits[first_angular_axis];
  for (int i = 0; i < 3; ++i) {
    // A universal joint, which passes on rotation about its locked axis.
    if (is_locked(about[i]) && is_free(about[(i + 1) % 3]) && is_free(about[(i + 2) % 3])) return i;
  }
  const auto room = [&](int i) {
    const bool driven = def.motors[first_angular_axis + i].max_force > 0;
    return glm::min(about[i].max - about[i].min, 100.0f) + (driven && is_free(about[i]) ? 1.0f : 0.0f);
  };
  const int best = room(1) > room(0) ? 1 : 0;
  return room(2) > room(best) ? 2 : best;
}

// Turns a distance or a cone of nothing into locks on its axes, and returns which those are.
std::array<bool, axis_count> lock_closed_limits(const JointDef& def, Limits& limits) {
  std::array<bool, axis_count> closed{};
  for (const int axis : {distance_axis, cone_axis}) {
    if (limits[axis].max != 0 || !is_hard(limits[axis])) continue;
    limits[axis] = {};
    const Axes axes = axis == cone_axis ? def.cone_axes : def.distance_axes;
    int index = axis == cone_axis ? first_angular_axis : 0;
    for (const bool chosen : {axes.x, axes.y, axes.z}) {
      if (chosen) limits[index] = locked;
      closed[index++] = chosen;
    }
  }
  return closed;
}

}  // namespace

JointForm form_of(const JointDef& def) {
  Limits limits = def.limits;
  const std::array<bool, axis_count> closed = lock_closed_limits(def, limits);
  JointForm form{.twist_axis = static_cast<std::uint8_t>(choose_twist_axis(def, limits)),
                 .distance_axes = def.distance_axes,
                 .whole_cone = count_chosen(def.cone_axes) == 3,
                 .counts_turns = def.kind == JointKind::six_axis || def.kind == JointKind::hinge};
  const auto add = [&](RowKind kind, int axis) {
    form.rows[form.row_count++] = {kind, static_cast<std::uint8_t>(axis)};
  };
  for (int axis = 0; axis < axis_count; ++axis) {
    if (is_locked(limits[axis])) add(closed[axis] ? RowKind::closed_lock : RowKind::lock, axis);
  }
  form.lock_count = form.row_count;
  for (int axis = 0; axis < axis_count; ++axis) {
    const Motor& motor = def.motors[axis];
    if (motor.max_force > 0) add(motor.position ? RowKind::position_motor : RowKind::speed_motor, axis);
    if (!is_free(limits[axis]) && !is_hard(limits[axis])) add(RowKind::soft_limit, axis);
  }
  form.driven = form.row_count > form.lock_count;
  for (int axis = 0; axis < axis_count; ++axis) {
    if (!is_free(limits[axis]) && is_hard(limits[axis]) && !is_locked(limits[axis])) add(RowKind::stop, axis);
  }
  const auto linear_end = limits.begin() + first_angular_axis;
  form.pinned =
      std::all_of(limits.begin(), linear_end, [](const Limit& each) { return is_locked(each) && each.min == 0; });
  form.rigid = std::any_of(limits.begin(), linear_end, is_locked) ||
               (is_hard(limits[distance_axis]) && limits[distance_axis].max < unlimited);
  form.limp = form.pinned && !form.driven && form.row_count > form.lock_count;
  return form;
}

}  // namespace tactus::sim
