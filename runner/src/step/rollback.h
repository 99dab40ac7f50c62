#pragma once

#include "runner/src/step/playhead.h"

namespace tactus {

/// Deals with posts whose steps have run: restores a keyframe and simulates again with them, or refuses them.
class Rollback {
 public:
  /// With no `window`, every late post is refused.
  Rollback(std::optional<Duration> window, Feed& feed, Timeline& timeline, Playhead& playhead, Trace& trace);

  /// `clock` is the simulation's, at a live step. It is at that step again afterwards, unless an earlier one now fails.
  void settle(const SimClock& clock);
  /// How often it has simulated again.
  [[nodiscard]] std::int64_t count() const { return count_; }

 private:
  void refuse_too_old(Duration now);
  void resimulate(const SimClock& clock);

  std::optional<Duration> window_;
  Feed& feed_;
  Timeline& timeline_;
  Playhead& playhead_;
  Trace& trace_;
  Arrivals late_;
  Arrivals merged_;
  std::int64_t count_ = 0;
};

}  // namespace tactus
