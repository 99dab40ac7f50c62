#pragma once

#include <tactus/scene/events.h>

#include "runner/internal/state_tree.h"

namespace tactus {

/// The edit that gives one value of the app's state what `text` says, and leaves the rest of its top-level field.
/// Throws if the text does not suit it, and has then changed nothing.
EventData edit_of_value(const StateFunction& app_state, ValueNumber number, std::string_view text);

}  // namespace tactus
