#pragma once

#include <tactus/runner/runner.h>

#include <cstdint>
#include <optional>
#include <string_view>

#include "render/internal/renderer.h"

namespace tactus {

/// What the overlay shows of the renderer.
struct GraphicsReport {
  const RenderStats& stats;
  std::string_view device;
};

/// The line at the top of the overlay: paused, or running at what speed, and the frame rate.
void show_status(const Runner& runner, const Stats& stats);

/// Steps, the ledger, why time is being discarded, what each stage costs, counts and memory.
void show_time(Runner& runner, const Stats& stats, const GraphicsReport& graphics, std::optional<std::int64_t> memory);

}  // namespace tactus
