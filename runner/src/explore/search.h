#pragma once

#include "runner/src/explore/archive.h"
#include "runner/src/explore/player.h"

namespace tactus {

/// Looks for a failure by playing on from states that have reached something new.
///
/// It works in rounds. A round's runs are planned on one thread, played on all, and taken into the archive in the order
/// of the plan, so what it finds does not depend on the number of threads.
class Search {
 public:
  struct Settings {
    StepIndex steps = 0;
    std::uint64_t seed = 0;
    std::size_t most_bytes = 0;
    StepIndex end = std::numeric_limits<StepIndex>::max();  ///< No run reaches this step.
    bool blind = false;
    /// For shrinking: only this failure counts, only runs of so many moves, and no other control is learnt.
    std::optional<StepFailure> like{};
    std::optional<std::size_t> most_moves{};
    Controls controls{};
  };

  /// Both must outlive it.
  Search(Troupe& troupe, const Keyframe& start, Settings settings);

  /// First plays `lead` up to `lead_end`, outside the budget, to branch from all along it. `goes_on` is asked after
  /// each round.
  [[nodiscard]] std::optional<FailingRun> run(const Moves& lead, StepIndex lead_end,
                                              const std::function<bool()>& goes_on);

  [[nodiscard]] StepIndex spent() const { return spent_; }
  [[nodiscard]] StepIndex deepest() const { return deepest_; }
  [[nodiscard]] std::size_t novelties() const { return archive_.size(); }
  [[nodiscard]] const Controls& controls() const { return settings_.controls; }

 private:
  struct Plan {
    enum class Kind {
      play,   // The given moves, or else a RandomPlayer's.
      probe,  // Each key in turn, from the same state, to see which make a difference.
    };
    Kind kind = Kind::play;
    std::shared_ptr<const Foothold> from;
    StepIndex steps = 0;
    std::uint64_t seed = 0;
    const Moves* moves = nullptr;
  };
  struct Report {
    std::vector<std::pair<Novelty, std::shared_ptr<Foothold>>> reached;
    std::unordered_set<Hash> keys;  // Of those.
    std::vector<Subject> swayed;
    Controls learnt;
    std::optional<FailingRun> failing;
    StepIndex steps = 0;
    StepIndex end = 0;
  };
  class Run;

  [[nodiscard]] std::optional<FailingRun> learn_idle_run();
  [[nodiscard]] std::vector<Plan> plan_round();
  [[nodiscard]] std::optional<Plan> plan_wait(StepIndex most_steps);
  [[nodiscard]] std::optional<FailingRun> play_round(const std::vector<Plan>& plans);
  void play(const Plan& plan, StandIn& stand_in, Report& report) const;
  void probe(const Plan& plan, StandIn& stand_in, Report& report) const;

  Troupe& troupe_;
  Settings settings_;
  std::shared_ptr<const Foothold> start_;
  int rate_;
  std::vector<Key> keys_;
  Moves no_moves_;
  Random random_;
  Archive archive_;
  IdleRun idle_;
  StepIndex spent_ = 0;
  StepIndex spent_probing_ = 0;
  StepIndex spent_waiting_ = 0;
  StepIndex deepest_ = 0;
};

}  // namespace tactus
