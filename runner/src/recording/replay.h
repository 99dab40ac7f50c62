#pragma once

#include <tactus/runner/config.h>

#include "runner/src/recording/recording_file.h"

namespace tactus {

/// A recording that is being played: which take it is in, and what that take expects.
class Replay {
 public:
  /// Loads `config.replay`, and replaces the settings and flags in `config` with the recording's.
  explicit Replay(Config& config);

  [[nodiscard]] const Take& take() const { return recording_.takes[take_]; }
  [[nodiscard]] bool in_last_take() const { return take_ + 1 == recording_.takes.size(); }
  void next_take() { ++take_; }
  void rewind() { take_ = 0; }

  /// Whether there is a hash, which still applies, for the state after this many steps.
  [[nodiscard]] bool expects_hash(StepIndex steps) const { return hashes_apply_ && steps < std::ssize(take().hashes); }
  /// Throws a Divergence if it is another.
  void check(StepIndex steps, const StateHashes& hashes) const;
  [[nodiscard]] std::optional<View> view(StepIndex step) const;

 private:
  std::string path_;
  Recording recording_;
  std::size_t take_ = 0;
  bool hashes_apply_;
};

}  // namespace tactus
