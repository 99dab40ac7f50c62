#pragma once

#include "app/src/overlay/step_axis.h"

namespace tactus {

/// The app's curves, on the scrubber's axis.
void show_plots(Runner& runner, const TimelineInfo& timeline, TimelineZoom& zoom);

}  // namespace tactus
