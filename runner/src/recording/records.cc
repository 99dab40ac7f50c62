#include "runner/src/recording/records.h"

namespace tactus {

std::string moment_after(StepIndex steps) { return steps == 0 ? "before step 0" : concat("step ", steps - 1); }

RecordedHashes RecordedHashes::of(const StateHashes& hashes) {
  RecordedHashes recorded{.whole = hashes.whole()};
  for (std::size_t i = 0; i < recorded.parts.size(); ++i)
    recorded.parts[i] = static_cast<std::uint16_t>(hashes.parts[i]);
  return recorded;
}

std::optional<std::string> RecordedHashes::difference(const RecordedHashes& other) const {
  if (whole == other.whole) return std::nullopt;
  std::string text = "the state differs";
  std::string_view separator = " in: ";
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i] != other.parts[i]) text += concat(std::exchange(separator, ", "), state_part_names[i]);
  }
  return text;
}

}  // namespace tactus
