#pragma once

#include <tactus/runner/callbacks.h>

#include "app/src/command_line.h"

namespace tactus {

/// What a program does for `--explore`. The script goes to standard output. Returns the exit status.
int explore_as_command(Launch launch, const RunOptions& options);

}  // namespace tactus
