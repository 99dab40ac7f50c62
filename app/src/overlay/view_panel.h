#pragma once

#include <tactus/runner/runner.h>

namespace tactus {

/// The switches of debug drawing, the free camera and the ghost.
void show_view_panel(Runner& runner);

}  // namespace tactus
