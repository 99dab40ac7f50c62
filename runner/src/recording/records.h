#pragma once

#include <tactus/physics/settings.h>
#include <tactus/render/camera.h>
#include <tactus/runner/recording.h>

#include <array>

#include "runner/src/recording/arrival.h"
#include "scene/internal/simulation.h"

// What a recording holds, as the runner uses it. These may change freely: how a file stores them is in format_1.h.
namespace tactus {

/// How a file of any format starts. The format's number follows, in 4 bytes.
inline constexpr std::string_view recording_magic{"\x89TACTUS\n", 8};

struct RecordingHeader {
  int simulation_version = tactus::simulation_version;
  std::string app;
  std::uint64_t seed = 0;
  int rate = 0;
  int max_steps = 0;
  double time_scale = 1;
  Duration start_time{};
  PhysicsSettings physics;
  std::vector<std::pair<std::string, std::string>> flags;
};

/// The hash of a state, and enough of each part's to say which ones differ.
struct RecordedHashes {
  Hash whole{};
  std::array<std::uint16_t, state_part_names.size()> parts{};

  static RecordedHashes of(const StateHashes& hashes);
  /// Such as "the state differs in: graph, physics"; nothing if they are equal.
  [[nodiscard]] std::optional<std::string> difference(const RecordedHashes& other) const;
};

/// What the user or the app told the runner. A replay does not repeat these: none of them changes a result. Files
/// hold the numbers, so a new one goes at the end.
enum class Command : std::uint8_t { pause, resume, single_step, seek, max_steps, time_scale, frame_budget, take_over };

struct RecordedCommand {
  Command command = Command::pause;
  StepIndex step = 0;
  double value = 0;
};

/// What a take, which counts its steps from 0, begins with.
enum class TakeStart { launch, reset, restart };

/// Words for the state that `steps` steps have led to: "before step 0" or "step 411".
std::string moment_after(StepIndex steps);

}  // namespace tactus
