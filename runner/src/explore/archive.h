#pragma once

#include "runner/src/explore/moves.h"
#include "runner/src/explore/senses.h"

namespace tactus {

/// The moves of one run, after those of the run that it branched from.
struct Trail {
  std::shared_ptr<Trail> before;
  StepIndex branch = 0;  ///< Only the earlier moves of `before` count.
  Moves moves;

  Trail(std::shared_ptr<Trail> its_before, StepIndex its_branch) : before(std::move(its_before)), branch(its_branch) {}
  Trail(const Trail&) = delete;
  Trail& operator=(const Trail&) = delete;
  /// It does not recurse, however long the chain.
  ~Trail();

  /// All from the start, for the steps before `end`.
  [[nodiscard]] Moves moves_before(StepIndex end) const;
};

/// A state to branch from.
struct Foothold {
  Keyframe state;
  std::shared_ptr<Trail> trail;
  StepIndex step = 0;
  std::size_t moves = 0;  ///< From the start to here.
  StepIndex cost = 0;     ///< Of getting here, in steps, with a move counting as some.
  std::size_t bytes = 0;  ///< Roughly, and the same whichever thread made it.
};

/// Everything new that exploring has reached, each with the cheapest state that has it: the archive of Go-Explore
/// (Ecoffet and others, 2019). It is read by all threads during a round, and changed between rounds.
class Archive {
 public:
  explicit Archive(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  /// Whether it is new, or this is a much cheaper way to it.
  [[nodiscard]] bool wants(const Novelty& novelty, StepIndex cost) const;
  /// Counts a run that reached it. `foothold` may be null.
  void add(const Novelty& novelty, const std::shared_ptr<Foothold>& foothold);
  /// Lets go of the most used states until the rest fit.
  void shrink_to_fit();

  /// It takes a sense, then a subject, so that none crowds the others out by its number of cells. Among those it
  /// prefers what is recent, seldom reached and seldom tried. Null if it has no state.
  [[nodiscard]] std::shared_ptr<const Foothold> choose(Random& random);
  /// The newest state with a new value in it that it has not given before. Null if there is none.
  [[nodiscard]] std::shared_ptr<const Foothold> take_unprobed();

 private:
  struct Cell {
    std::shared_ptr<Foothold> foothold;
    std::uint64_t visits = 0;
    std::uint64_t tries = 0;
    bool listed = false;
  };
  struct Family {
    std::vector<std::size_t> cells;
  };

  std::size_t most_bytes_;
  std::size_t bytes_added_ = 0;  // Since they were last counted, with that count.
  std::vector<Cell> cells_;
  std::unordered_map<Hash, std::size_t> cell_of_;
  std::array<std::vector<Family>, sense_count> families_;
  std::array<std::unordered_map<Subject, std::size_t>, sense_count> family_of_;
  std::vector<std::size_t> unprobed_;
};

}  // namespace tactus
