#pragma once

#include <tactus/core/time.h>

// The ranges of the runner's settings. Each check throws a UsageError that names the setting.
namespace tactus {

void check_rate(int rate);
void check_max_steps(int max_steps);
void check_time_scale(double scale);
void check_frame_budget(Duration budget);
void check_start_time(Duration time);

}  // namespace tactus
