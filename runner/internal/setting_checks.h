#pragma once

#include <tactus/core/time.h>
#include <tactus/runner/config.h>

#include "scene/internal/sim_clock.h"

// The ranges of the runner's settings. Each check throws a UsageError that names the setting.
namespace tactus {

inline constexpr int most_steps_in_frame = 1'000'000;
inline constexpr double lowest_time_scale = 0.000001;
inline constexpr double highest_time_scale = 1000;
inline constexpr float least_render_scale = 0.25f;
inline constexpr float most_render_scale = 2;
inline constexpr float largest_dead_zone = 0.9f;
inline constexpr int largest_window_side = 16384;
inline constexpr int most_threads = 64;
inline constexpr int most_local_players = 4;
inline constexpr Duration longest_record_last = std::chrono::hours(24);

void check_rate(int rate);
void check_max_steps(int max_steps);
void check_time_scale(double scale);
void check_window_size(PixelSize size);
void check_msaa(int samples);
void check_render_scale(float scale);
void check_local_players(int count);
void check_frame_budget(Duration budget);
void check_record_last(Duration last);
inline bool needs_exact_restore(const Config& config) { return config.rollback || config.check_determinism; }
/// Throws a UsageError if `config` needs that, and `engine` has none.
void check_engine(PhysicsEngine engine, const Config& config);
/// Likewise, for a match.
void check_engine_of_match(PhysicsEngine engine);
void check_start_time(Duration time);

}  // namespace tactus
