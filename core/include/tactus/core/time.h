#pragma once

#include <chrono>
#include <cstdint>

namespace tactus {

/// A span of time, or a time since the start of its clock, in whole nanoseconds.
using Duration = std::chrono::nanoseconds;

/// A number of fixed steps, or the step that follows that many. Step k covers [k·dt, (k+1)·dt).
using StepIndex = std::int64_t;

/// A duration in seconds, for display and for maths. Keep time itself in Duration, which is exact.
constexpr double to_seconds(Duration duration) { return static_cast<double>(duration.count()) / 1e9; }

/// The nearest Duration to `seconds`. Throws if that is not finite or is beyond 292 years.
Duration from_seconds(double seconds);

}  // namespace tactus
