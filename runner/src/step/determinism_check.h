#pragma once

#include "runner/src/step/stepper.h"

namespace tactus {

/// Runs the next step, restores the state before it and runs it again. If the results differ, throws a Divergence that
/// names the first field, and leaves the first result in place.
void run_twice(Stepper& stepper, const Arrivals& arrivals, bool rerun, StepObserver* observer, CueBook* cues);

}  // namespace tactus
