#pragma once

#include <tactus/core/time.h>

#include <algorithm>
#include "core/internal/compiler/int128.h"

namespace tactus {

/// Time at a grain far below a nanosecond. A million parts make time scales exact. The other factor, the least common
/// multiple of 1 to 16, makes a step a whole number of ticks at every usual rate, so changing the rate rounds nothing.
using Ticks = Int128;

inline constexpr std::int64_t ticks_per_femtosecond = 720720;
inline constexpr std::int64_t ticks_per_nanosecond = ticks_per_femtosecond * 1'000'000;
inline constexpr Ticks ticks_per_second = Ticks{ticks_per_nanosecond} * 1'000'000'000;

constexpr Ticks to_ticks(Duration time) { return Ticks{time.count()} * ticks_per_nanosecond; }

/// Rounds down. `ticks` is not negative, and what is beyond 292 years stays there.
constexpr Duration floor_duration(Ticks ticks) {
  return Duration(static_cast<std::int64_t>(std::min<Ticks>(ticks / ticks_per_nanosecond, Duration::max().count())));
}

/// The length of `steps` steps, rounded down once and not once a step.
constexpr Ticks ticks_of_steps(Ticks steps, int rate) { return steps * ticks_per_second / rate; }

}  // namespace tactus
