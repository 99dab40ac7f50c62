#pragma once

#include <tactus/core/log.h>
#include <tactus/core/state_io.h>
#include <tactus/physics/settings.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace tactus {

/// The newest recording format that this release reads, and the one that it writes.
inline constexpr int recording_format = 2;

/// Rises with every release that changes the results of a simulation. A recording's hashes hold for its own.
inline constexpr int simulation_version = 2;

/// What a recording holds.
struct RecordingInfo {
  int format = 0;                                            ///< Of the file.
  int simulation_version = 0;                                ///< That made its hashes.
  std::string app{};                                         ///< Config::name of the app that made it.
  std::uint64_t seed = 0;                                    ///< Of the random source.
  int rate = 0;                                              ///< At the start.
  int max_steps = 0;                                         ///< At the start.
  double time_scale = 1;                                     ///< At the start.
  std::vector<std::pair<std::string, std::string>> flags{};  ///< The app's own flags and their values.
  StepIndex steps = 0;                                       ///< That a replay runs.
  Duration duration{};                                       ///< Their simulated time.
  std::int64_t inputs = 0;                                   ///< Keys, mouse and gamepad events in those steps.
  std::int64_t events = 0;                                   ///< Posted events and edits in those steps.
  std::int64_t commands = 0;                                 ///< Pauses, seeks, resets and the like.
  std::optional<Hash> final_hash{};                          ///< After the last step that finished.
  bool complete = false;  ///< False if the run crashed or was killed; it then replays as far as it got.
  StepIndex first_step =
      0;  ///< Where a replay starts: later than 0 if the recording began mid-run, or keeps only the end.
  std::int64_t keyframes = 0;                                ///< The states that a seek can start from.
  std::vector<std::pair<std::string, std::string>> notes{};  ///< Config::notes.
  PhysicsEngine engine = PhysicsEngine::tactus;              ///< At the start.
};

/// Whether the file can be read and starts as a recording does.
bool is_recording(const std::string& path);

/// Reads and checks a whole recording. A cut-off tail is a warning; other damage throws.
RecordingInfo describe_recording(const std::string& path, const Log& log = {});

/// Where two recordings first differ, such as `step 412: the state differs in: physics, app`; nothing if they do not.
std::optional<std::string> diff_recordings(const std::string& a, const std::string& b, const Log& log = {});

}  // namespace tactus
