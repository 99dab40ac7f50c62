#pragma once

#include "runner/src/step/playhead.h"

namespace tactus {

/// Deals with posts whose steps have run: restores a keyframe and simulates again with them, or refuses them. It knows
/// which steps are beyond their reach.
class Rollback {
 public:
  /// With no `window`, every late post is refused.
  Rollback(std::optional<Duration> window, AppInstance& app, Feed& feed, Timeline& timeline, Playhead& playhead,
           CueBook& cues, Trace& trace);

  /// At a live step. It is at that step again afterwards, unless an earlier one now fails.
  void settle();
  /// How often it has simulated again.
  [[nodiscard]] std::int64_t count() const { return count_; }

  /// Whether a late post could change a step that runs now.
  [[nodiscard]] bool predicts() const { return window_ && feed_.replay() == nullptr; }
  /// The steps before this one are beyond the window, or have called Step::finish for good.
  [[nodiscard]] StepIndex confirmed();

 private:
  void refuse_too_old(Duration now);
  /// Works out the arrivals of each step that the late posts change.
  void amend_steps();
  void resimulate();

  std::optional<Duration> window_;
  AppInstance& app_;
  Feed& feed_;
  Timeline& timeline_;
  Playhead& playhead_;
  CueBook& cues_;
  Trace& trace_;
  std::vector<Letter> late_;
  std::map<StepIndex, Arrivals> amended_;
  StepIndex confirmed_ = 0;
  std::uint64_t confirmed_take_ = 0;
  std::int64_t count_ = 0;
};

}  // namespace tactus
