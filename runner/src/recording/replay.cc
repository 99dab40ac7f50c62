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
      hashes_apply_(recording_.header().simulation_version == simulation_version),
      trusts_keyframes_(config.on_divergence.value_or(OnDivergence::stop) == OnDivergence::stop),
      launch_settings_(recording_.header()) {
  RunSettings& header = launch_settings_;
  header.require_app(config, config.replay, "recorded");
  if (config.seek) require_step(recording_, *config.seek);
  if (!hashes_apply_) {
    config.log.warn(concat(config.replay, ": this was recorded with simulation version ", header.simulation_version,
                           " and plays with ", simulation_version,
                           ", so its hashes no longer apply and the run may go differently"));
  }
  if (const std::optional<std::string> cause = header.other_bullet(); cause && hashes_apply_) {
    config.log.warn(concat(config.replay, ": this may not replay exactly: ", *cause));
  }
  if (config.load_engine.value_or(header.physics.engine) != header.physics.engine) {
    config.log.warn(concat(config.replay, ": this was recorded with --engine ", engine_name(header.physics.engine),
                           ", and plays with that"));
  }
  if (config.replay_keeps_settings) {
    const RunSettings own = RunSettings::of(config);
    const PhysicsEngine engine = header.physics.engine;
    header.physics = own.physics;
    header.physics.engine = engine;
    header.flags = own.flags;
  }
  header.warn_of_overrides(config, config.replay);
  if (std::ranges::count(config.given_flags, "--input") > 0) {
    config.log.warn(concat(config.replay, ": this plays with its own input, and ignores --input"));
  }
  header.apply_numbers(config);
  header.apply_flags(config, config.replay, config.log);
  config.script.clear();
}

std::optional<Departure> Replay::check(Simulation& simulation, const StateFunction& app_state) {
  if (!hashes_apply_ || departed_ == Departure::Kind::motion) return std::nullopt;
  const StepIndex step = simulation.clock().step();
  const std::optional<RecordedHashes> recorded = recording_.hashes(take(), step);
  if (!recorded) return std::nullopt;
  const StateHashes hashes = simulation.hash(app_state);
  if (hashes.whole() == recorded->whole && step > take().first) return std::nullopt;
  const RecordedHashes own = RecordedHashes::of(hashes, simulation);
  if (step == take().first) judge_.note_scenery(*recorded, own);
  if (own.whole == recorded->whole) return std::nullopt;
  Departure departure = judge_.judge(*recorded, own, recording_.fields(), app_state);
  if (departure.kind <= departed_) return std::nullopt;
  departed_ = departure.kind;
  departure.step = step;
  departure.message = concat(moment_after(step), ": the replay has left ", recording_.name(), ": ", departure.message);
  if (const auto cause = recording_.header().other_bullet()) departure.message += ". The likely cause: " + *cause;
  return departure;
}

std::optional<StepIndex> Replay::keyframe_for(StepIndex step) const {
  const auto after = take().keyframes.upper_bound(step);
  if (!hashes_apply_ || !trusts_keyframes_ || departed_ || after == take().keyframes.begin()) return std::nullopt;
  return std::prev(after)->first;
}

StoredRun Replay::keyframe(StepIndex step) const {
  StoredRun run = recording_.keyframe(take(), step);
  run.borrows_looks = step == take().first;
  return run;
}

}  // namespace tactus
