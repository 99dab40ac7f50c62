#pragma once

#include <tactus/runner/runner.h>

namespace tactus {

/// What changed the chosen body's motion in the latest step, and the way back through the blows that led there.
void show_causes(Runner& runner);

}  // namespace tactus
