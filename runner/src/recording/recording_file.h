#pragma once

#include <map>

#include "runner/src/recording/records.h"

namespace tactus {

/// The steps from the start, a reset or a restart up to the next, as they finally stood.
struct Take {
  TakeStart start = TakeStart::launch;
  StepIndex steps = 0;
  std::map<StepIndex, Arrivals> arrivals{};
  std::map<StepIndex, View> views{};     // From that step on.
  std::vector<RecordedHashes> hashes{};  // By the number of steps run. The last is missing if that step never ended.
};

struct Recording {
  int format = 0;
  RecordingHeader header;
  std::vector<Take> takes;  // At least one.
  std::int64_t commands = 0;
  bool complete = false;
};

/// Checks everything. Messages start with `name`.
Recording parse_recording(std::span<const std::byte> bytes, std::string_view name, const Log& log);
Recording load_recording(const std::string& path, const Log& log);

}  // namespace tactus
