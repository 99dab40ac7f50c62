#include "runner/src/step/determinism_check.h"

#include "core/internal/state_rows.h"
#include "runner/src/recording/records.h"

namespace tactus {

void run_twice(Stepper& stepper, const Arrivals& arrivals, bool rerun, StepObserver* observer, CueBook* cues) {
  const Keyframe before = stepper.save();
  stepper.run(arrivals, rerun, observer, cues);
  const RecordedHashes first_hashes = stepper.recorded_hashes();
  const Keyframe first = stepper.save();
  stepper.restore(before);
  stepper.run(arrivals, true);
  const auto parts = first_hashes.difference(stepper.recorded_hashes());
  if (!parts) return;

  const Keyframe second = stepper.save();
  const auto as_in = [&](const Keyframe& result) {
    return [&](State& state) {
      stepper.restore(result);
      stepper.describe(state);
    };
  };
  const std::string difference = first_difference_between(as_in(first), as_in(second)).value_or(*parts);
  throw Divergence(concat(moment_after(stepper.simulation().clock().step()), ": ", difference));
}

}  // namespace tactus
