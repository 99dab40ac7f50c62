#pragma once

#include "physics/src/solver/group.h"

namespace tactus::sim {

/// The most that a chain can outweigh its lightest link and still be easy.
inline constexpr float widest_ratio = 150;

/// What one manifold asks of the solver.
struct ContactDemand {
  float load = 0;    ///< The force that it starts with; newtons.
  float strain = 0;  ///< The load over the lighter body's mass and the smaller one's size; 1/s².
  float mass_ratio = 1;
  bool near : 1 = false;     ///< It bears a load, or has no gap to speak of.
  bool strikes : 1 = false;  ///< A point that bears nothing may arrive within the step.
  bool deep : 1 = false;     ///< They overlap by a good part of their size.
  bool bounces : 1 = false;  ///< It has restitution.
};

/// Looks at a manifold before it is solved, and notes its `closing_speed`.
ContactDemand weigh_contact(ManifoldSlot& slot, const BodyData& a, const BodyData& b, float dt);

/// What an island asks of the solver: the sums and extremes of its bodies, contacts and joints.
struct Demand {
  std::uint32_t bodies = 0, contacts = 0, joints = 0;
  std::uint32_t near = 0;      ///< Contacts.
  std::uint32_t unloaded = 0;  ///< Those of them that bear nothing.
  float mass = 0;
  float size = 0;                                  ///< The sum of the bodies' inner radii.
  float lowest = unlimited, highest = -unlimited;  ///< Of their centres, against gravity.
  float load = 0;
  float strain = 0, greatest_strain = 0, mass_ratio = 1;
  float joint_strain = 0;  ///< The greatest in a net too wide to solve exactly.
  float chain_ratio = 1;   ///< The greatest of a narrow chain's mass over its lightest link's.
  float spin = 0;          ///< The fastest turn of a joint's arm; rad/s.
  float whip = 0;          ///< The fastest that a heavy load could turn a light link by snapping it straight; rad/s.
  float rope_rate = 0;     ///< The greatest `rope_rate` of its joints.
  bool strikes = false, bounces = false, deep = false;
  bool driven = false;  ///< By a motor, a spring, a torque or a kinematic body.
  bool limp = true;     ///< Its joints are all those of ragdolls.

  [[nodiscard]] bool is_ragdoll() const { return joints > 0 && limp; }

  void add(const ContactDemand& contact) {
    ++contacts;
    near += contact.near ? 1 : 0;
    unloaded += contact.near && contact.load == 0 ? 1 : 0;
    load += contact.load;
    strain += contact.strain;
    greatest_strain = std::max(greatest_strain, contact.strain);
    mass_ratio = std::max(mass_ratio, contact.mass_ratio);
    strikes = strikes || contact.strikes;
    deep = deep || contact.deep;
    bounces = bounces || contact.bounces;
  }
};

/// Whether a chain is solved exactly in this step.
bool needs_exact_solve(const World& world, const Chain& chain, float dt);

/// The links of a long chain turn as if their mass were spread over a share of its length, so that a whip's crack is
/// spread too. That adds under one percent to the inertia of the whole chain's swing.
float calming_inertia(const Chain& chain, float link_length, float link_mass, float dt);

/// The substeps a second that a joint needs if it is part of a rope in the air; `unlimited` for any other joint. Its
/// calming inertia must be set, and `whip` is its part in `Demand::whip`.
float rope_rate(const World& world, const Chain& chain, std::uint32_t joint, float link_length, float whip);

Effort choose_effort(const Demand& demand, const PhysicsSettings& settings, float dt);

}  // namespace tactus::sim
