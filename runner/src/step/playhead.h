#pragma once

#include "runner/src/feed/feed.h"
#include "runner/src/step/scribe.h"
#include "runner/src/tools/findings.h"

namespace tactus {

/// Moves the simulation along its history, in both directions. Every step runs through it, so it is what tells the
/// scribe, the replay and the timeline of each new state. It knows no host time.
class Playhead {
 public:
  enum class Runs { once, twice };  ///< Each step; twice for Config::check_determinism.

  Playhead(AppInstance& app, Feed& feed, Timeline& timeline, Scribe& scribe, Findings& findings, CueBook& cues,
           Runs runs);

  /// The present state is the first of a new history: that of the replay's present take, if there is one.
  void begin_take();
  /// The timeline's, except that all of a recording's take can be reached, whatever the budget has left in memory.
  [[nodiscard]] TimelineInfo reach() const;
  /// Runs the next step. If that fails and the run survives it, it returns false, just before that step.
  bool advance(CueBook::Occasion occasion = CueBook::Occasion::silent);
  /// Likewise a step that has run before, outside the ledger.
  bool rerun(CueBook::Occasion occasion = CueBook::Occasion::silent);
  /// Whether the next step has run before.
  [[nodiscard]] bool in_the_past() const { return step() < first_unseen_; }
  /// It sees every step from now on. Null for nobody.
  void set_observer(StepObserver* observer) { observer_ = observer; }
  /// Goes back, or ahead, to `keyframe`.
  void jump_to(const Keyframe& keyframe) { app_.stepper().restore(keyframe); }
  /// Sets out for just before `target`, which is in reach, from the nearest state that it has.
  void set_out(StepIndex target);
  /// Runs the steps that are left of that way, for as long as `has_time` says after each.
  void travel(const std::function<bool()>& has_time);
  /// Goes all the way there, at once.
  void go_to(StepIndex target);
  /// Runs every step from here to there, which have all run before, and jumps over none.
  void run_to(StepIndex target);
  /// Until it has arrived.
  [[nodiscard]] std::optional<StepIndex> destination() const { return destination_; }
  [[nodiscard]] bool at_start_of_take() const { return step() == take_first_; }
  /// The next step, which has run before, gets other arrivals. Later ones keep theirs.
  void amend(const Arrivals& arrivals);
  /// The steps from here on are new ones.
  void branch();

  /// How many takes it has begun.
  [[nodiscard]] std::uint64_t takes() const { return takes_; }
  /// Rises whenever steps that have run stop counting.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// The first step that has called Step::finish, while that step counts.
  struct Finish {
    StepIndex step = 0;
    int status = 0;
    std::optional<Keyframe> after;  ///< If a rollback could still undo it.
  };
  [[nodiscard]] const std::optional<Finish>& finish() const { return finish_; }
  /// Whether it is beyond a finish that a rollback could still undo. Only the clock goes on, since an app need not have
  /// a next step.
  [[nodiscard]] bool idles() const { return finish_ && finish_->after && step() > finish_->step; }
  /// The first step that is idle, or that the timeline does not have.
  [[nodiscard]] StepIndex end() const { return finish_ && finish_->after ? finish_->step + 1 : timeline_.last(); }
  void forget_finish() { finish_.reset(); }
  [[nodiscard]] StepIndex rerun_steps() const { return rerun_steps_; }

 private:
  [[nodiscard]] StepIndex step() const { return app_.clock().step(); }
  void jump_towards(StepIndex target);
  void account_for_state();
  /// Call it while the step's exception is being handled. It throws that on unless the run survives.
  void recover(StepFailure failure);

  AppInstance& app_;
  Feed& feed_;
  Timeline& timeline_;
  Scribe& scribe_;
  Findings& findings_;
  CueBook& cues_;
  StepObserver* observer_ = nullptr;
  Runs runs_;
  std::optional<Keyframe> opening_;  // Of a recording's take.
  std::optional<Finish> finish_;
  std::optional<StepIndex> destination_;
  StepIndex take_first_ = 0;
  StepIndex first_unseen_ = 0;  // Steps before this one have run already.
  StepIndex rerun_steps_ = 0;
  std::uint64_t revision_ = 0;
  std::uint64_t takes_ = 0;
};

}  // namespace tactus
