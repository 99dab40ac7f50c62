#pragma once

#include "runner/src/explore/search.h"

namespace tactus {

/// Makes a failing run as simple as it can: the fewest moves first, and then the earliest step.
///
/// It starts as delta debugging does (Zeller and Hildebrandt, 2002), by leaving out ever smaller parts. But in a
/// physical world a move that is left out shifts all that follows, so it also closes gaps, joins holds, moves single
/// inputs about, and in the end searches afresh with fewer moves than its best has.
class Shrinker {
 public:
  struct Settings {
    StepIndex steps = 0;
    std::uint64_t seed = 0;
    std::size_t most_bytes = 0;
    std::function<bool(const FailingRun&)> goes_on{};
  };

  /// The first two must outlive it.
  Shrinker(Troupe& troupe, const Keyframe& start, FailingRun failing, Settings settings);

  void run();
  [[nodiscard]] const FailingRun& best() const { return best_; }
  [[nodiscard]] StepIndex spent() const { return spent_; }
  /// Whether it ran out of steps, or was told to stop.
  [[nodiscard]] bool cut_short() const { return cut_short_; }

 private:
  struct Trial {
    std::optional<FailingRun> failing;
    StepIndex steps = 0;
  };
  /// Changes a copy of the best moves in the way with that number. False if there is no such way.
  using Change = std::function<bool(std::size_t, Moves&)>;
  enum class Accept { better, no_worse };

  /// Tries each way in turn, and each again for as long as it helps. Returns whether any did.
  bool try_each(const std::function<std::size_t()>& count, const Change& change, Accept accept = Accept::better);
  [[nodiscard]] Trial trial(StandIn& stand_in, Moves moves, Accept accept) const;
  void adopt(FailingRun failing);
  [[nodiscard]] bool may_go_on();

  bool drop_controls();
  bool add_up();
  bool squeeze();
  bool drop_stretches();
  bool drop_pairs();
  bool hasten();
  bool simplify();
  bool shake();
  bool search_afresh();

  Troupe& troupe_;
  Settings settings_;
  StepIndex first_;
  int rate_;
  std::vector<Key> held_at_start_;
  FailingRun best_;
  std::vector<Keyframe> way_;  // Of the best run, from the start on.
  Random random_;
  StepIndex spent_ = 0;
  bool cut_short_ = false;
};

}  // namespace tactus
