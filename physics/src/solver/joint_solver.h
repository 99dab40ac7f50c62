#pragma once

#include "physics/src/solver/contact_solver.h"
#include "physics/src/solver/joint_rows.h"
#include "physics/src/solver/row_system.h"

namespace tactus::sim {

/// Solves joints row by row, and chains of them exactly.
///
/// A chain is any two or more rigid joints that share dynamic bodies, so it may branch and close loops. Passes over
/// single rows cannot carry a heavy load through light links, so a chain's locks are solved as one system. When it is
/// taut, the contacts and hard limits on it have the same trouble, and join that system while they push.
class JointSolver {
 public:
  explicit JointSolver(SolverBodies& bodies) : bodies_(bodies) {}

  /// Builds the rows and applies the last step's forces. It may raise the inertia of links, so it comes before the
  /// contacts are prepared. `members` are the bodies of slots 1 and up.
  void prepare(World& world, std::span<const std::uint32_t> joints, std::span<const std::uint32_t> members, float dt);
  /// Whether `prepare` has left nothing to do, unless there are contacts.
  [[nodiscard]] bool solved() const { return solved_; }
  /// One pass. Slack chains are solved as a whole only if it is `thorough`.
  void solve(bool thorough);
  /// Solves each taut chain together with what presses on it, and in the `last` pass those that are nearly at rest.
  void settle(ContactSolver& contacts, bool last);
  /// Keeps the forces for the next step, and for reports.
  void store(World& world) const;
  /// After `store`: replaces the bodies' changes with the moves that close the gaps which their `shift` and `turn`
  /// would leave at projected joints. Returns false, and does nothing, if there are none.
  bool mend(const World& world);

 private:
  struct Chain {
    std::uint32_t first = 0;  // In `joints_`.
    std::uint32_t end = 0;
    bool closed = false;      // It has a loop, perhaps through the fixed world, so its rows may repeat each other.
    std::uint32_t depth = 0;  // The joints between its farthest ends.
    bool exact = false;
    bool taut = false;
    bool settling = false;
    RowSystem system;
  };

  // What a chain knows of one slot.
  struct Member {
    std::uint32_t seen = 0;  // By which search.
    std::uint32_t chain = none;
    std::uint32_t depth = 0;  // From the start of the last search.
    float least_inertia = 0;
    float calm_inertia = 0;  // What it needs, whatever the load, not to whip.
    float load_inertia = 0;  // What its load calls for.
    bool taut = false;
    std::uint32_t first_press = none;
    std::uint32_t first_joint = none;
  };

  // A contact point or a hard limit on a taut chain.
  struct Press {
    Row row;
    Row* limit;           // Or null, and
    std::uint32_t place;  // its place in the contact solver.
    std::uint32_t next;   // On the same slot.
    int side = 0;         // The sign of its impulse while it pushes.
  };

  void find_chains(const World& world, std::span<const std::uint32_t> joints);
  std::uint32_t search(const World& world, std::uint32_t start);
  bool is_narrow(const Chain& chain);
  void prepare_chain(World& world, Chain& chain);
  void build(World& world, JointRows& joint);
  void add_locks(const Chain& chain, const JointRows& joint, RowSystem& system);
  [[nodiscard]] Vec3 force_of(const JointRows& joint) const;
  template <class Force>
  void weigh_links(const Chain& chain, const Force& force);
  void steady_links(World& world, const Chain& chain);
  bool brace_links(World& world, const Chain& chain);
  void mark_taut_links(const World& world, Chain& chain);
  [[nodiscard]] BodyData& body_of(World& world, std::uint32_t slot) const { return world.bodies[members_[slot - 1]]; }
  [[nodiscard]] float mass_of(const World& world, std::uint32_t slot) const {
    return slot != 0 ? world.setups[members_[slot - 1]].def.mass : unlimited;
  }
  void settle_chain(const Chain& chain);
  bool choose_presses();

  [[nodiscard]] std::span<JointRows> joints_in(const Chain& chain) {
    return {joints_.data() + chain.first, chain.end - chain.first};
  }
  [[nodiscard]] std::span<Row> rows_between(std::uint32_t first, std::uint32_t end) {
    return {rows_.data() + first, end - first};
  }

  SolverBodies& bodies_;
  float dt_ = 0;
  bool solved_ = true;
  std::span<const std::uint32_t> members_;
  std::vector<JointRows> joints_;  // Chain after chain, each from one end to the other, and then the rest.
  std::vector<Row> rows_;
  std::vector<Chain> chains_;  // Never shrinks, so that their memory is used again.
  std::uint32_t chain_count_ = 0;
  std::vector<Member> links_;  // By slot.
  std::uint32_t searches_ = 0;
  std::vector<std::uint32_t> queue_;
  std::vector<std::uint32_t> found_;
  RowSystem::Scratch first_rows_;
  std::vector<Press> presses_;
  RowSystem pressed_system_;
};

}  // namespace tactus::sim
