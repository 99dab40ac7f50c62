#pragma once

#include <tactus/runner/config.h>

#include "runner/src/recording/recording_file.h"

namespace tactus {

/// A recording that is being played: which take it is in, and what that take expects.
class Replay {
 public:
  /// Loads `config.replay`, and replaces the settings and flags in `config` with the recording's. Throws a UsageError
  /// if it does not have `config.seek`.
  explicit Replay(Config& config);

  [[nodiscard]] const Recording& recording() const { return recording_; }
  [[nodiscard]] const Take& take() const { return recording_.takes()[take_]; }
  /// Null in the last.
  [[nodiscard]] const Take* take_after() const { return take_ + 1 < recording_.takes().size() ? &take() + 1 : nullptr; }
  void next_take() { ++take_; }
  void rewind() { take_ = 0; }

  [[nodiscard]] const Arrivals& arrivals(StepIndex step) const { return recording_.arrivals(take(), step); }
  [[nodiscard]] std::optional<View> view(StepIndex step) const { return recording_.view(take(), step); }
  /// Whether there is a hash, which still applies, for the state after this many steps.
  [[nodiscard]] bool expects_hash(StepIndex steps) const { return hashes_apply_ && recording_.hashes(take(), steps); }
  /// Throws a Divergence if it is another.
  void check(StepIndex steps, const StateHashes& hashes) const;

  /// The step of the latest keyframe at or before `step` that playing would lead to.
  [[nodiscard]] std::optional<StepIndex> keyframe_for(StepIndex step) const;
  [[nodiscard]] StoredRun keyframe(StepIndex step) const { return recording_.keyframe(take(), step); }

 private:
  Recording recording_;
  std::size_t take_ = 0;
  bool hashes_apply_;
};

}  // namespace tactus
