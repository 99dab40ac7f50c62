#pragma once

#include "runner/internal/arrival.h"

// An edit holds its values by position. A recording adds them by name, so that it outlasts a change of the app's state.
namespace tactus {

/// Fills in `tagged` for each edit that lacks it and fits the state.
void tag_edits(const StateFunction& app_state, Arrivals& arrivals);

/// Returns the paths of the values that the state has no field for any more.
std::vector<std::string> apply_tagged_edit(const StateFunction& app_state, const FieldEdit& edit);

}  // namespace tactus
