// The parts of the step that change one body at a time: forces before the solver, and the move after it.

#include <algorithm>
#include <cmath>

#include "core/internal/checks.h"
#include "physics/src/step/pipeline.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {
namespace {

// Rad/s. Far beyond any use, and its square still leaves the solver's floats room.
constexpr float runaway_spin = 1e9f;

// Keeps the angular momentum of a tumbling body: one Newton step of the midpoint rule on Euler's equations.
void precess(BodyData& body, float dt) {
  const Vec3 inertia = body.inertia;
  const float least = std::min({inertia.x, inertia.y, inertia.z});
  if (least == 0 || std::max({inertia.x, inertia.y, inertia.z}) < 1.0001f * least) return;
  if (squared(body.motion.angular) < 1e-4f) return;
  const Mat3 axes = body.inertia_axes.w == 1 ? body.basis : body.basis * glm::mat3_cast(body.inertia_axes);
  const Vec3 spin = into(axes, body.motion.angular);
  const Vec3 rates = Vec3(inertia.y - inertia.z, inertia.z - inertia.x, inertia.x - inertia.y) / inertia * dt;
  const Vec3 half = rates / 2.0f;
  const Mat3 slope(Vec3(1, -half.y * spin.z, -half.z * spin.y), Vec3(-half.x * spin.z, 1, -half.z * spin.x),
                   Vec3(-half.x * spin.y, -half.y * spin.x, 1));
  if (glm::determinant(slope) < 0.25f) return;
  const Vec3 next = spin + glm::inverse(slope) * (rates * Vec3(spin.y * spin.z, spin.z * spin.x, spin.x * spin.y));
  body.motion.angular = axes * (next * std::sqrt(glm::dot(spin, spin * inertia) / glm::dot(next, next * inertia)));
}

constexpr std::uint8_t fate_of(DisableReason reason) { return 1 + static_cast<std::uint8_t>(reason); }

}  // namespace

void Pipeline::accelerate(std::uint32_t index) {
  BodyData& body = world_.bodies[index];
  if (!body.dynamic()) return;
  const BodyDef& def = world_.setups[index].def;
  BodyState& motion = body.motion;
  motion.linear += world_.settings.gravity * (def.gravity_factor * dt_);
  if (motion.pending) {
    motion.linear += world_.pending[index].force * body.inverse_mass * dt_;
    motion.angular += spin_from(world_, index, world_.pending[index].torque * dt_);
  }
  if (def.lock_rotation == Axes{}) precess(body, dt_);
  motion.linear *= freedom(def.lock_position) / (1 + def.linear_damping * dt_);
  motion.angular *= freedom(def.lock_rotation) / (1 + def.angular_damping * dt_);
}

// Widens each awake body's reach to where it may get to. Bodies that wake later in the step start from rest, and the
// contact margin covers them.
void Pipeline::predict() {
  tidy_awake(world_);
  make_room(stepped_, world_.awake.size());
  stepped_.assign(world_.awake.begin(), world_.awake.end());
  const Vec3 fall = world_.settings.gravity * (dt_ * dt_);
  const float fall_length = glm::length(fall);
  const float longest = glm::min(squared(world_.settings.bounds.size()), 1e30f);
  for (const std::uint32_t index : stepped_) {
    BodyData& body = world_.bodies[index];
    const BodyDef& def = world_.setups[index].def;
    accelerate(index);
    const float factor = body.dynamic() ? def.gravity_factor : 0;
    const Vec3 travel = body.motion.linear * dt_ - fall * freedom(def.lock_position) * factor;
    const float spin = glm::length(body.motion.angular);
    if (!(squared(travel) <= longest && spin < runaway_spin)) {
      const bool finite = std::isfinite(squared(travel)) && spin < runaway_spin;
      if (const Pending left = world_.pending_of(index); left.has_target != 0) set_pose(body, left.target);
      strays_.push_back({world_.ref(index), finite ? DisableReason::out_of_bounds : DisableReason::not_finite});
      continue;
    }
    body.fall = fall_length * std::abs(factor);
    if (def.continuous) {
      body.travel = travel;
      body.turn = body.motion.angular * dt_;
      body.swing = body.round ? 0 : glm::min(glm::min(spin * dt_, 1.0f) * body.outer_radius, 10.0f);
    }
  }
  disable_strays();
}

// Contacts were found along the way that each body was expected to go. One that the solver has sent another way, fast,
// stops where a ball inside it first meets something, and the next step's contacts deal with its velocity.
void Pipeline::sweep() {
  grow_to(fractions_, stepped_.size());
  share_out(workers_, count_of(stepped_), 256, [&](std::uint32_t rank, int thread) {
    fractions_[rank] = free_fraction(stepped_[rank], finder_.narrowphase(thread));
  });
  for (std::uint32_t rank = 0; rank < stepped_.size(); ++rank) world_.bodies[stepped_[rank]].shift *= fractions_[rank];
}

float Pipeline::free_fraction(std::uint32_t index, Narrowphase& narrowphase) const {
  const BodyData& body = world_.bodies[index];
  const float size = body.inner_radius * body.inner_radius;
  const bool diverted = squared(body.shift) > size / 4 && squared(body.shift - body.travel) > size / 16;
  if (!body.dynamic() || !(diverted || body.pressed) || !std::isfinite(squared(body.shift))) return 1;
  if (!world_.setups[index].def.continuous || world_.setups[index].def.trigger) return 1;

  float fraction = 1;
  for (const std::uint32_t proxy_index : body.proxies) {
    const Proxy& proxy = world_.proxies[proxy_index];
    const Vec3 center = proxy.origin + proxy.basis * proxy.geometry->center;
    const float radius = 0.75f * proxy.geometry->inner_radius;
    const Bounds way = swept(grown({center, center}, radius), body.shift);
    world_.visit_proxies(way, [&](const Proxy& other) {
      if (other.trigger || !may_meet(world_, proxy, other)) return;
      const Vec3 travel = body.shift - world_.bodies[other.body].shift;
      if (other.geometry->triangles == nullptr && !(squared(travel) > size / 4)) return;
      fraction = glm::min(fraction, narrowphase.sweep_ball(center, radius, travel, other));
    });
  }
  return fraction;
}

void Pipeline::move() {
  grow_to(fates_, stepped_.size());
  share_out(workers_, count_of(stepped_), 256,
            [&](std::uint32_t rank, int /*thread*/) { fates_[rank] = move_body(stepped_[rank]); });
  for (std::uint32_t rank = 0; rank < stepped_.size(); ++rank) {
    if (fates_[rank] != 0)
      strays_.push_back({world_.ref(stepped_[rank]), static_cast<DisableReason>(fates_[rank] - 1)});
  }
}

std::uint8_t Pipeline::move_body(std::uint32_t index) {
  BodyData& body = world_.bodies[index];
  BodyState& motion = body.motion;
  const bool finite =
      squared(body.shift) < 1e30f && squared(body.turn) < 1e30f && is_finite(motion.linear + motion.angular);
  if (!finite) {
    body.shift = Vec3(0);
  } else if (motion.pending && world_.pending[index].has_target != 0) {
    set_pose(body, world_.pending[index].target);
    motion.arrived = true;
  } else if (body.shift != Vec3(0) || body.turn != Vec3(0)) {
    move_center(motion, body.shift);
    if (body.turn != Vec3(0)) motion.pose.rotation = glm::normalize(rotation_by(body.turn) * motion.pose.rotation);
    body.basis = glm::mat3_cast(motion.pose.rotation);
    motion.pose.position = motion.center + (motion.remainder - body.basis * body.local_center);
  }
  if (std::exchange(motion.pending, false)) {
    motion.linear += world_.pending[index].late_linear;
    motion.angular += world_.pending[index].late_angular;
  }
  place_proxies(world_, index);
  if (!finite) return fate_of(DisableReason::not_finite);
  return world_.settings.bounds.overlaps({motion.center, motion.center}) ? 0 : fate_of(DisableReason::out_of_bounds);
}

void Pipeline::disable_strays() {
  for (const DisabledBody& stray : strays_) {
    const std::uint32_t index = stray.body.body.index;
    wake_around(world_, index);
    detach(world_, index);
    put_to_sleep(world_, index);
    world_.bodies[index].motion.disabled = true;
    for (const std::uint32_t joint : world_.bodies[index].joints) world_.loads[joint] = {};
    world_.disabled_bodies.push_back(stray);
  }
  strays_.clear();
}

}  // namespace tactus::sim
