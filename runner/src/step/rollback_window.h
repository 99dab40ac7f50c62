#pragma once

#include "runner/src/step/stepper.h"

// A run that never stopped would still take late events for the steps just before a save. So with rollback on, a save
// also holds the state at the start of the rollback window and what has arrived since, and loading runs those again.
namespace tactus {

/// Nothing if the timeline has no keyframe shortly before the present. It goes back to one, and ends where it began.
std::optional<PastPortrait> portray_window(Stepper& stepper, const Timeline& timeline, const Config& config,
                                           Stepper::SetupAssets setup_assets);

struct RollbackWindow {
  std::vector<Keyframe> keyframes;
  std::map<StepIndex, Arrivals> arrivals;

  /// For a timeline that has just been started at the window's end.
  void give_to(Timeline& timeline);
};

/// `stepper` has just adopted `run`, and is in that state again afterwards. Empty if the save has no window, or if
/// running it does not lead to that state, as when the app has changed.
RollbackWindow rerun_window(Stepper& stepper, const StoredRun& run, const Config& config);

}  // namespace tactus
