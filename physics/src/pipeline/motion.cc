// The parts of the step that change one body at a time: forces before the engine, and the move after it.

#include <algorithm>
#include <cmath>

#include "core/internal/checks.h"
#include "core/internal/share_out.h"
#include "physics/src/engine/step_rules.h"
#include "physics/src/pipeline/pipeline.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {
namespace {

// Rad/s. Far beyond any use, and its square still leaves the solver's floats room.
constexpr float runaway_spin = 1e9f;

constexpr std::uint8_t fate_of(DisableReason reason) { return 1 + static_cast<std::uint8_t>(reason); }

}  // namespace

// Says where each awake body may get to. Bodies that wake later in the step start from rest, and the
// contact margin covers them.
void Pipeline::predict() {
  tidy_awake(world_);
  make_room(stepped_, world_.awake.size());
  stepped_.assign(world_.awake.begin(), world_.awake.end());
  grow_to(fates_, stepped_.size());
  share_out(workers_, count_of(stepped_), 256,
            [&](std::uint32_t rank, int /*thread*/) { fates_[rank] = predict_body(stepped_[rank]); });
  list_strays();
  disable_strays();
}

std::uint8_t Pipeline::predict_body(std::uint32_t index) {
  BodyData& body = world_.bodies[index];
  const BodyDef& def = world_.setups[index].def;
  accelerate(world_, index, dt_);
  const Vec3 fall = world_.settings.gravity * (dt_ * dt_ * (body.dynamic() ? def.gravity_factor : 0));
  const Vec3 travel = body.motion.linear * dt_ - fall * freedom(def.lock_position);
  const bool spins_sanely = squared(body.motion.angular) < runaway_spin * runaway_spin;
  if (!(squared(travel) <= glm::min(squared(world_.settings.bounds.size()), 1e30f) && spins_sanely)) {
    if (const Pending left = world_.pending_of(index); left.has_target != 0) set_pose(body, left.target);
    body.shift = Vec3(0);
    body.turned = body.motion.pose.rotation;
    return fate_of(std::isfinite(squared(travel)) && spins_sanely ? DisableReason::out_of_bounds
                                                                  : DisableReason::not_finite);
  }
  body.fall = glm::length(fall);
  if (def.continuous) {
    body.travel = travel;
    body.turn = body.motion.angular * dt_;
  }
  return 0;
}

void Pipeline::move() {
  grow_to(fates_, stepped_.size());
  share_out(workers_, count_of(stepped_), 256, [&](std::uint32_t rank, int /*thread*/) {
    prefetch_proxies(world_, stepped_, rank);
    fates_[rank] = move_body(stepped_[rank]);
  });
  list_strays();
}

std::uint8_t Pipeline::move_body(std::uint32_t index) {
  BodyData& body = world_.bodies[index];
  BodyState& motion = body.motion;
  const bool finite = squared(body.shift) < 1e30f && glm::dot(body.turned, body.turned) < 2 &&
                      is_finite(motion.linear + motion.angular);
  if (!finite) {
    body.shift = Vec3(0);
  } else if (motion.pending && world_.pending[index].has_target != 0) {
    set_pose(body, world_.pending[index].target);
    motion.arrived = true;
  } else if (body.shift != Vec3(0) || body.turned != motion.pose.rotation) {
    move_center(motion, body.shift);
    motion.pose.rotation = body.turned;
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

void Pipeline::list_strays() {
  for (std::uint32_t rank = 0; rank < stepped_.size(); ++rank) {
    if (fates_[rank] != 0)
      strays_.push_back({world_.ref(stepped_[rank]), static_cast<DisableReason>(fates_[rank] - 1)});
  }
}

void Pipeline::disable_strays() {
  for (const DisabledBody& stray : strays_) {
    const std::uint32_t index = stray.body.body.index;
    wake_around(world_, index);
    detach(world_, index);
    put_to_sleep(world_, index);
    world_.bodies[index].motion.disabled = true;
    for (const std::uint32_t joint : world_.bodies[index].joints) {
      world_.loads[joint] = {};
      world_.changes.loads.mark_item(joint);
    }
    world_.chains.forget();
    world_.disabled_bodies.push_back(stray);
  }
  strays_.clear();
}

}  // namespace tactus::sim
