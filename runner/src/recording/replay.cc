#include "runner/src/recording/replay.h"

#include <tactus/core/error.h>

namespace tactus {
namespace {

void require_step(const Recording& recording, StepIndex step) {
  const StepIndex first = recording.takes()[0].first;
  StepIndex end = first;
  for (const Take& take : recording.takes()) end += take.end - take.first;
  if (step >= first && step <= end) return;
  throw UsageError(
      concat(recording.name(), ": there is no step ", step, " to seek to: it goes from ", first, " to ", end));
}

}  // namespace

Replay::Replay(Config& config)
    : recording_(Recording::load(config.replay, config.log, config.save_limits)),
      hashes_apply_(recording_.header().simulation_version == simulation_version) {
  const RunSettings& header = recording_.header();
  header.require_app(config, config.replay, "recorded");
  if (config.seek) require_step(recording_, *config.seek);
  if (!hashes_apply_) {
    config.log.warn(concat(config.replay, ": this was recorded with simulation version ", header.simulation_version,
                           " and plays with ", simulation_version,
                           ", so its hashes no longer apply and the run may go differently"));
  }
  if (config.load_engine.value_or(header.physics.engine) != header.physics.engine) {
    config.log.warn(concat(config.replay, ": this was recorded with --engine ", engine_name(header.physics.engine),
                           ", and plays with that"));
  }
  header.apply_numbers(config);
  header.apply_flags(config, config.replay, config.log);
  config.script.clear();
}

void Replay::check(StepIndex steps, const StateHashes& hashes) const {
  const std::optional<RecordedHashes> expected = recording_.hashes(take(), steps);
  if (const auto difference = expected ? expected->difference(RecordedHashes::of(hashes)) : std::nullopt) {
    throw Divergence(concat(moment_after(steps), ": the replay has left ", recording_.name(), ": ", *difference,
                            "; if the app has not changed since, --check-determinism finds the field"));
  }
}

std::optional<StepIndex> Replay::keyframe_for(StepIndex step) const {
  const auto after = take().keyframes.upper_bound(step);
  if (!hashes_apply_ || after == take().keyframes.begin()) return std::nullopt;
  return std::prev(after)->first;
}

}  // namespace tactus
