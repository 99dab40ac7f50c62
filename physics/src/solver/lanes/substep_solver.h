#pragma once

#include "core/internal/share_out.h"
#include "physics/src/solver/band_order.h"
#include "physics/src/solver/lanes/chain_solver.h"
#include "physics/src/solver/lanes/contact_solver.h"
#include "physics/src/solver/lanes/joint_solver.h"
#include "physics/src/solver/solver.h"

namespace tactus::sim::TACTUS_LANES {

/// Solves a group in substeps (Macklin and others, "Small steps in physics simulation", 2019), each a warm start and a
/// sweep of symmetric Gauss-Seidel. What a sweep leaves unsolved acts as a spring, whose stiffness grows with the
/// square of the number of substeps, where more passes over one step would only add to it. The sweep goes forwards and
/// then back because one that goes one way makes that spring lopsided, and a lopsided spring feeds a sway.
class SubstepSolver final : public Solver {
 public:
  void solve(World& world, const Group& group, float dt, Workers* workers) override {
    world_ = &world;
    group_ = group;
    workers_ = workers;
    dt_ = dt;
    plan();
    load();
    for (int substep = 0; substep < effort().substeps; ++substep) {
      const bool last = substep == effort().substeps - 1;
      if (substep > 0) renew(starts_pose(substep));
      if (effort().rebound_rounds > 0) rebound(substep);
      sweep(effort().sweeps);
      if (effort().braces) brace();
      if (starts_pose(substep + 1)) project();
      if (last && effort().landing_sweeps > 0) land();
    }
    store();
  }

 private:
  [[nodiscard]] const Effort& effort() const { return group_.effort; }
  [[nodiscard]] bool starts_pose(int substep) const { return substep * effort().poses % effort().substeps == 0; }
  [[nodiscard]] Range contacts_of(std::uint32_t region) const { return layout_.contacts().batches_of(region); }
  [[nodiscard]] Range joints_of(std::uint32_t region) const { return layout_.joints().batches_of(region); }
  [[nodiscard]] Range all_contacts() const { return {0, layout_.contacts().batch_count()}; }

  template <class Task>
  void in_regions(const Task& task) {
    share_out(workers_, layout_.regions(), 1, [&](std::uint32_t region, int /*thread*/) { task(region); });
  }

  template <class Task>
  void in_chains(const Task& task) {
    if (whole_) return task(chains_[0], 0);
    share_out(workers_, count_of(group_.chains), 4, [&](std::uint32_t i, int /*thread*/) { task(chains_[i], i); });
  }

  void plan() {
    layout_.arrange(*world_, group_, width);
    Effort& effort = group_.effort;
    whole_ = effort.exact_substeps > 0 && band_.find(layout_, group_, width);
    if (whole_) {
      effort.substeps = effort.exact_substeps;
      if (effort.jointed) effort.poses = effort.substeps;
      effort.towering_lean = 0;  // Its contacts have no give.
    } else {
      effort.exact_substeps = 0;
    }
    h_ = effort.substep(dt_);
  }

  void load() {
    blocks_.resize(count_of(layout_.members()), effort(), dt_);
    contacts_.resize(*world_, layout_, group_, dt_);
    joints_.resize(*world_, layout_, group_, dt_);
    grow_to(chains_, group_.chains.size() + 1);
    const auto read = [&](std::uint32_t region) {
      blocks_.load(*world_, layout_.members(), layout_.slots_of(region));
      joints_.load(*world_, layout_, region);
    };
    // The seam's joints add to the tensions of every region.
    if (effort().jointed) {
      in_regions(read);
      joints_.load(*world_, layout_, layout_.seam());
    }
    in_regions([&](std::uint32_t region) {
      if (!effort().jointed) read(region);
      blocks_.linearize(layout_.slots_of(region), true);
      blocks_.kick(layout_.slots_of(region));
      joints_.linearize(joints_of(region));
      contacts_.load(*world_, layout_, region);
    });
    joints_.linearize(joints_of(layout_.seam()));
    contacts_.load(*world_, layout_, layout_.seam());
    export_chains();
  }

  // Ends one substep and starts the next. Unless it `moves` the bodies, the rows stay as they were.
  void renew(bool moves) {
    const auto start = [&](std::uint32_t region) {
      moves ? joints_.linearize(joints_of(region)) : joints_.renew(joints_of(region));
      contacts_.renew(contacts_of(region), moves);
    };
    if (moves) joints_.carry(joints_of(layout_.seam()));
    in_regions([&](std::uint32_t region) {
      const Range slots = layout_.slots_of(region);
      if (!moves) blocks_.start_moves(slots);
      blocks_.keep_moves(slots);
      if (moves) {
        joints_.carry(joints_of(region));
        blocks_.integrate(slots);
        blocks_.linearize(slots, false);
      }
      blocks_.kick(slots);
      start(region);
    });
    start(layout_.seam());
    export_chains();
  }

  void export_chains() {
    if (whole_) {
      const auto is_closed = [&](std::uint32_t index) { return world_->chains[index].closed; };
      const bool closed = std::any_of(group_.chains.begin(), group_.chains.end(), is_closed);
      std::vector<ChainRow>& rows = chains_[0].restart(closed);
      for (const BandOrder::Entry& entry : band_.entries()) {
        entry.joint ? joints_.export_rows(entry.place, closed, rows) : contacts_.export_rows(entry.place, rows);
      }
      return;
    }
    in_chains([&](ChainSolver& solver, std::uint32_t index) {
      const Chain& chain = world_->chains[group_.chains[index]];
      std::vector<ChainRow>& rows = solver.restart(chain.closed);
      for (const std::uint32_t joint : world_->chains.joints_of(chain))
        joints_.export_rows(world_->joint_ends[joint].place, chain.closed, rows);
    });
  }

  void sweep(int times) {
    const auto forwards = [&](std::uint32_t region) {
      joints_.solve_forwards(joints_of(region));
      contacts_.solve_forwards(contacts_of(region));
    };
    const auto backwards = [&](std::uint32_t region) {
      contacts_.solve_backwards(contacts_of(region));
      joints_.solve_backwards(joints_of(region));
    };
    const auto solve_chains = [&] {
      in_chains([&](ChainSolver& chain, std::uint32_t /*index*/) { chain.solve(bodies_); });
    };
    if (effort().touching || times == 0) solve_chains();
    for (int i = 0; i < times; ++i) {
      forwards(layout_.seam());
      in_regions([&](std::uint32_t region) {
        forwards(region);
        backwards(region);
      });
      backwards(layout_.seam());
      solve_chains();
    }
  }

  // Turns the velocities into this substep's moves, and takes overlaps and joints' errors out of those.
  void project() {
    const bool jointed = effort().jointed;
    const auto project_region = [&](std::uint32_t region) {
      if (effort().sweeps == 0) return;
      for (int pass = 0; pass < (jointed ? 1 : 2); ++pass)
        contacts_.project(contacts_of(region), effort().pose_time(dt_) * (jointed ? 2 : 1));
      joints_.project(joints_of(region));
    };
    in_regions([&](std::uint32_t region) {
      blocks_.start_moves(layout_.slots_of(region));
      project_region(region);
    });
    project_region(layout_.seam());
    in_chains([&](ChainSolver& chain, std::uint32_t /*index*/) { chain.project(bodies_, h_); });
  }

  // A slack chain that snaps straight loads its links far beyond what their inertia was raised for, and they would
  // spin too fast to follow. So the substep starts again, with that load known.
  void brace() {
    const Range joints{0, layout_.joints().batch_count()}, slots{width, count_of(layout_.members())};
    for (int attempt = 0; attempt < 3; ++attempt) {
      joints_.add_tensions(joints);
      if (!blocks_.is_jerked(slots)) return;
      blocks_.linearize(slots, false);
      blocks_.kick(slots);
      joints_.linearize(joints);
      contacts_.restart(all_contacts());
      export_chains();
      sweep(effort().sweeps);
    }
  }

  void rebound(int substep) {
    using Speeds = ContactSolver::Speeds;
    const Speeds first = starts_pose(substep) ? Speeds::as_linearized : Speeds::as_moved;
    for (int round = 0; round < effort().rebound_rounds; ++round) {
      const bool strikes = contacts_.aim_at_rebounds(*world_, all_contacts(), static_cast<float>(substep) * h_,
                                                     round == 0 ? first : Speeds::as_solved);
      if (strikes) sweep_anew();
      contacts_.end_rebounds(all_contacts());
      if (!strikes) return;
      if (whole_) export_chains();
    }
  }

  void land() {
    in_regions([&](std::uint32_t region) { contacts_.aim_at_landings(*world_, contacts_of(region), effort().alone); });
    contacts_.aim_at_landings(*world_, contacts_of(layout_.seam()), effort().alone);
    sweep_anew();
  }

  // After the contacts have been aimed at something else. An exact solve leaves little for the sweeps.
  void sweep_anew() {
    if (whole_) export_chains();
    sweep(whole_ ? std::min<int>(effort().landing_sweeps, 2) : effort().landing_sweeps);
  }

  void store() {
    const auto store_region = [&](std::uint32_t region) {
      joints_.carry(joints_of(region));
      joints_.store(*world_, joints_of(region));
      contacts_.store(*world_, contacts_of(region));
    };
    in_regions([&](std::uint32_t region) {
      const Range slots = layout_.slots_of(region);
      store_region(region);
      blocks_.keep_moves(slots);
      blocks_.integrate(slots);
      blocks_.store(*world_, layout_.members(), slots);
    });
    store_region(layout_.seam());
  }

  World* world_ = nullptr;
  Group group_;
  Workers* workers_ = nullptr;
  float dt_ = 0;
  float h_ = 0;  // The length of a substep.
  Layout layout_;
  BandOrder band_;
  bool whole_ = false;  // The whole group is one exact system.
  SolverBodies bodies_;
  BodyBlocks blocks_{bodies_};
  ContactSolver contacts_{bodies_};
  JointSolver joints_{bodies_};
  std::vector<ChainSolver> chains_;
};

}  // namespace tactus::sim::TACTUS_LANES
