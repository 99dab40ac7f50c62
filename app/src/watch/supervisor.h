#pragma once

#include <tactus/runner/config.h>

namespace tactus {

/// What the process that the user started does for `--watch`. Returns the exit status of the last build.
int supervise(const Config& config);

}  // namespace tactus
