#pragma once

#include <tactus/core/id.h>
#include <tactus/physics/body.h>

#include <cstdint>

namespace tactus {

/// Where two bodies are in their meeting.
enum class Phase : std::uint8_t {
  begin,  ///< They met in this step.
  stay,   ///< They still meet, and one of them is awake.
  end,    ///< They parted, or one was removed.
};

/// Two bodies touching, at least one of them dynamic. A step has one for each pair, in the same order in every run.
struct Contact {
  Phase phase = Phase::begin;  ///< Whether it is new, lasts or is over.
  BodyRef a{};                 ///< The body with the lower id.
  BodyRef b{};                 ///< The other.
  Vec3 point{0};               ///< The middle of where they touch, in world space; zero at the end.
  Vec3 normal{0};              ///< The direction in which `a` is pushed; zero at the end.
  float impulse = 0;           ///< What pushed them apart in this step; N·s. At `begin` it is the whole blow.
  float approach_speed = 0;    ///< How fast they met, along the normal; m/s. Zero while one rests on the other.

  /// Whether either body is that of `node`.
  [[nodiscard]] bool involves(NodeId node) const { return a.node == node || b.node == node; }
  /// Whether either body has `tag`.
  [[nodiscard]] bool involves(Tag tag) const { return a.tag == tag || b.tag == tag; }
  /// The body that is not that of `node`.
  [[nodiscard]] BodyRef other(NodeId node) const { return a.node == node ? b : a; }
};

/// A dynamic or kinematic body overlapping a trigger.
struct TriggerEvent {
  Phase phase = Phase::begin;  ///< Whether it entered, is inside or left.
  BodyRef trigger{};           ///< The trigger.
  BodyRef other{};             ///< The visitor.
};

/// A joint that was removed because it bore more than its breaking force or torque.
struct BrokenJoint {
  JointId joint{};   ///< Its id, now stale.
  BodyRef a{};       ///< Its first body.
  BodyRef b{};       ///< Its second body.
  float force = 0;   ///< What it bore; newtons.
  float torque = 0;  ///< What it bore; N·m.
};

/// Why a body was taken out of the simulation.
enum class DisableReason : std::uint8_t {
  not_finite,     ///< Its velocity or pose overflowed. It keeps its last finite pose.
  out_of_bounds,  ///< It left PhysicsSettings::bounds.
};

/// A body that no longer moves or collides. Its id stays valid, and teleporting it enables it again.
struct DisabledBody {
  BodyRef body{};                                    ///< The body.
  DisableReason reason = DisableReason::not_finite;  ///< Why.
};

}  // namespace tactus
