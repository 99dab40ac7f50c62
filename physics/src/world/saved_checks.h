#pragma once

#include "physics/src/world/saved_world.h"

namespace tactus::sim {

/// For state that has been read from bytes. Throws unless its setups are valid and all that it refers to exists.
void check_saved(const SavedWorld& saved);

}  // namespace tactus::sim
