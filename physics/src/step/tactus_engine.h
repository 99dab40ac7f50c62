#pragma once

#include "physics/src/solver/solver.h"
#include "physics/src/step/energy_guard.h"

namespace tactus::sim {

/// Our own engine. It holds only scratch memory, so a snapshot of the World is all that a later step depends on.
class TactusEngine final : public Engine {
 public:
  TactusEngine(World& world, Workers* workers, LaneWidth lanes);

  void advance(std::vector<std::uint32_t>& stepped, float dt) override;
  void settle(std::span<const std::uint32_t> stepped, float dt) override;
  [[nodiscard]] std::span<const ActivePair> trigger_pairs() const override {
    return finder_.any_triggers() ? finder_.active() : std::span<const ActivePair>();
  }
  [[nodiscard]] std::span<const std::uint32_t> joints() const override { return islands_.joints(); }
  void visit_contact_points(const ContactPointVisitor& visit) const override;

 private:
  // How an island has rested. The changes are those of this step, weighted by mass.
  struct Rest {
    float time = unlimited;  // The least of its bodies'.
    Vec3 linear_change{0};
    Vec3 angular_change{0};
  };

  // A solver, and the groups that it has been dealt.
  struct Hand {
    std::unique_ptr<Solver> solver;
    std::vector<const Group*> groups{};
    std::size_t work = 0;
  };

  // tactus_engine.cc
  void solve();
  void sweep();
  [[nodiscard]] float free_fraction(std::uint32_t rank, Sweeper& sweeper) const;

  // contact_reports.cc
  void report_contacts();

  // sleep.cc
  void note_velocities();

  World& world_;
  Workers* workers_;
  ContactFinder finder_;
  Islands islands_;
  EnergyGuard guard_;
  std::vector<Hand> hands_;        // As many as there are threads.
  std::vector<Sweeper> sweepers_;  // Likewise.
  float dt_ = 0;
  std::span<const std::uint32_t> stepped_;
  std::vector<float> fractions_;  // By rank, which is the place in `stepped_`.
  Chunked<Contact> reports_;
  std::vector<Rest> rests_;  // By island.
};

}  // namespace tactus::sim
