#pragma once

#include <tactus/physics/settings.h>
#include <tactus/render/camera.h>
#include <tactus/runner/recording.h>

#include <array>

#include "runner/src/step/arrival.h"
#include "scene/internal/simulation.h"

// What the writer and the reader of recordings agree on. docs/recordings.md describes it. Users' files hold every
// number and every order of fields in here, so a change needs a new format and a reader for the old one.
namespace tactus {

inline constexpr std::string_view recording_magic{"\x89TACTUS\n", 8};

enum class RecordType : std::uint8_t { header = 1, step, hashes, view, command, branch, reset, restart, end };

/// Type (1 byte), length of the payload (4) and a check of those (2). The payload follows, then its checksum (4).
inline constexpr std::size_t record_head_bytes = 7;
inline constexpr std::size_t record_tail_bytes = 4;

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

  void state(State& state) {
    state("simulation_version", simulation_version);
    state("app", app);
    state("seed", seed);
    state("rate", rate);
    state("max_steps", max_steps);
    state("time_scale", time_scale);
    state("start_time", start_time);
    state("physics", physics);
    state("flags", flags);
  }
};

/// The hash of a state, and enough of each part's to say which ones differ.
struct RecordedHashes {
  Hash whole{};
  std::array<std::uint16_t, state_part_names.size()> parts{};

  static RecordedHashes of(const StateHashes& hashes);
  /// Such as "the state differs in: graph, physics"; nothing if they are equal.
  [[nodiscard]] std::optional<std::string> difference(const RecordedHashes& other) const;

  void state(State& state) {
    state("whole", whole);
    state("parts", parts);
  }
};

/// What the user or the app told the runner. A replay does not repeat these: none of them changes a result.
enum class Command : std::uint8_t { pause, resume, single_step, seek, max_steps, time_scale, frame_budget, take_over };

struct RecordedCommand {
  Command command = Command::pause;
  StepIndex step = 0;
  double value = 0;

  void state(State& state) {
    state("command", command);
    state("step", step);
    state("value", value);
  }
};

inline void state(State& state, View& view) {
  state("pose", view.pose);
  state("camera", view.camera);
}

/// Words for the state that `steps` steps have led to: "before step 0" or "step 411".
std::string moment_after(StepIndex steps);

}  // namespace tactus
