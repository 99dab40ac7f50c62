#include "runner/src/recording/replay.h"

#include <tactus/core/error.h>

namespace tactus {

Replay::Replay(Config& config)
    : path_(config.replay),
      recording_(load_recording(path_, config.log)),
      hashes_apply_(recording_.header.simulation_version == simulation_version) {
  const RecordingHeader& header = recording_.header;
  if (header.app != config.name) {
    fail(path_, ": this was recorded by the app ", in_quotes(header.app), ", not by ", in_quotes(config.name),
         "; if the app was renamed, set Config::name to its old name");
  }
  if (!hashes_apply_) {
    config.log.warn(concat(path_, ": this was recorded with simulation version ", header.simulation_version,
                           " and plays with ", simulation_version,
                           ", so its hashes no longer apply and the run may go differently"));
  }
  config.seed = header.seed;
  config.rate = header.rate;
  config.start_time = header.start_time;
  config.physics = header.physics;
  config.script.clear();
  for (const auto& [flag, value] : header.flags) {
    try {
      config.set_flag(flag, value);
    } catch (const UsageError& error) {
      config.log.warn(concat(path_, ": a recorded flag is left out: ", error.what()));
    }
  }
}

void Replay::check(StepIndex steps, const StateHashes& hashes) const {
  if (const auto difference = take().hashes[steps].difference(RecordedHashes::of(hashes))) {
    throw Divergence(concat(moment_after(steps), ": the replay has left ", path_, ": ", *difference,
                            "; if the app has not changed since, --check-determinism finds the field"));
  }
}

std::optional<View> Replay::view(StepIndex step) const {
  const auto after = take().views.upper_bound(step);
  return after == take().views.begin() ? std::nullopt : std::optional(std::prev(after)->second);
}

}  // namespace tactus
