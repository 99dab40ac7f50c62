#pragma once

#include <tactus/runner/config.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/src/match_flags.h"

namespace tactus {

/// What the command line asks of the program around the Runner. The rest goes into its Config.
struct RunOptions {
  bool headless = false;
  bool draw = false;
  std::vector<Duration> frame_times;
  std::string file;  ///< The positional argument, if the program takes one.
  std::string input;
  std::string screenshot;
  std::string capture;
  std::string stats;
  std::string dump;
  std::string trace;
  std::string save;
  std::string bake;
  std::optional<StepIndex> explore;
  bool blind = false;
  bool watch = false;
  MatchFlags match;

  /// Whether the run opens a window or draws.
  [[nodiscard]] bool needs_graphics() const {
    return !explore && (!headless || draw || !screenshot.empty() || !capture.empty());
  }
};

/// How a program presents itself in `--help`.
struct Usage {
  std::string name{};       ///< As it is typed, such as "tactus run".
  std::string file_help{};  ///< If not empty, it takes one FILE, which this describes.
};

/// Applies `arguments`, which leave out the program's name, to `config`. Returns nothing if it has answered `--help` or
/// `--version`. Throws a UsageError, and touches no file.
std::optional<RunOptions> parse_command_line(const Usage& usage, std::span<const std::string> arguments,
                                             Config& config);

}  // namespace tactus
