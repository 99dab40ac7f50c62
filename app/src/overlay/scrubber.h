#pragma once

#include "app/src/overlay/step_axis.h"

namespace tactus {

/// The timeline as a track to drag along, with a lane each for input, events and the log above it, discarded time in a
/// strip of its own below, and flags for failures, divergences and pauses.
void show_scrubber(Runner& runner, const TimelineInfo& timeline, TimelineZoom& zoom);

}  // namespace tactus
