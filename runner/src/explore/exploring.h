#pragma once

#include <tactus/runner/explore.h>

#include "runner/src/step/session.h"

namespace tactus {

/// As Runner::explore. `config` is the session's.
Exploration explore_session(detail::Session& session, const Config& config, const ExploreOptions& options);

}  // namespace tactus
