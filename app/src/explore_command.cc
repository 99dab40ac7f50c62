#include "app/src/explore_command.h"

#include <tactus/app/hosts.h>
#include <tactus/runner/runner.h>

#include "app/src/files/output_file.h"
#include "app/src/platform/platform.h"
#include "app/src/progress.h"
#include "core/internal/printable.h"

namespace tactus {
namespace {

std::string counted(std::int64_t count, std::string_view noun) {
  return concat(grouped(count), ' ', noun, count == 1 ? "" : "s");
}

std::string words_for_progress(const ExploreProgress& now, StepIndex budget) {
  if (now.inputs) return concat("found a failure; shrinking it: ", counted(*now.inputs, "input"));
  return concat("exploring: step ", grouped(now.steps), " of ", grouped(budget), ", ", grouped(now.novelties),
                " new things reached");
}

std::string exploration_json(const Exploration& found) {
  return dump_state([&](State& state) {
           const auto put = [&](std::string_view name, auto value) { state(name, value); };
           put("explored_steps", found.steps);
           put("shrinking_steps", found.shrinking_steps);
           put("novelties", found.novelties);
           put("deepest", found.deepest);
           put("controls", found.controls);
           put("failure", found.failure ? std::optional(found.failure->message) : std::nullopt);
           put("step", found.failure ? std::optional(found.failure->step) : std::nullopt);
           put("inputs", found.inputs.size());
           put("events", found.events);
           put("script", found.script);
         }) +
         '\n';
}

void report_nothing(const Exploration& found, const Log& log) {
  std::string controls;
  for (const std::string& control : found.controls) controls += concat(controls.empty() ? "" : ", ", control);
  log.info(concat("no failure in ", counted(found.steps, "step"), ": ", grouped(found.novelties),
                  " different places, contacts and values, in runs of up to ", counted(found.deepest, "step")));
  log.info(controls.empty() ? "its steps read no input; if it posts events from update() or ui(), override improvise()"
                            : "it was played with: " + controls);
}

void report_failure(const Exploration& found, const std::string& record, const Log& log) {
  log.error(found.failure->message);
  log.info(concat(found.steps > 0 ? concat("found after ", counted(found.steps, "step"), ", and shrunk") : "shrunk",
                  " to ", counted(std::ssize(found.inputs), "input"),
                  found.events > 0 ? " and " + counted(found.events, "event") : "",
                  record.empty() ? "; --record F keeps it as a recording" : concat("; see it with --replay ", record)));
  if (found.failure->kind == StepFailure::Kind::disabled_body) {
    log.info(
        "outside --explore this is only a warning; to make it fail, check step.disabled_bodies in after_step(). If it "
        "is meant to happen, remove the body there");
  }
}

std::string script_with_heading(const Exploration& found, std::uint64_t seed) {
  const std::string needs = !found.from_setup  ? "It starts from a saved state, so only its recording repeats it."
                            : found.events > 0 ? "It needs events or edits, so only its recording repeats it."
                                               : concat("Run it with --seed ", seed, ", and the same flags.");
  return concat("# ", needs, "\n# ", printable(found.failure->message), '\n', found.script);
}

}  // namespace

int explore_as_command(Launch launch, const RunOptions& options) {
  Config& config = launch.config;
  const std::optional<OutputFile> stats =
      options.stats.empty() ? std::nullopt : std::optional(OutputFile("--stats", options.stats));
  ExploreOptions wanted{.steps = *options.explore,
                        .seed = config.seed,
                        .longest = std::exchange(config.stop_after_steps, std::nullopt),
                        .record = std::exchange(config.record, {}),
                        .blind = options.blind};
  config.record_last.reset();
  config.timeline = false;
  config.on_divergence = config.on_divergence.value_or(OnDivergence::play_on);
  // Beside a replay it seeds the search, and so is not overridden.
  std::erase(config.given_flags, "--seed");

  const StopSignals signals;
  BlindHost host(config.size);
  VirtualClock clock;
  Runner runner(std::move(launch), host, clock);
  Exploration found;
  {
    Progress progress(runner.config().log);
    wanted.progress = [&](const ExploreProgress& now) {
      if (progress.due()) progress.show(words_for_progress(now, wanted.steps));
      return !signals.received();
    };
    found = runner.explore(wanted);
  }
  found.failure ? report_failure(found, wanted.record, runner.config().log)
                : report_nothing(found, runner.config().log);
  if (found.failure && options.stats != "-") {
    OutputFile("the script", "-").write(script_with_heading(found, runner.config().seed));
  }
  if (stats) stats->write(exploration_json(found));
  runner.shutdown();
  return found.failure ? 4 : 0;
}

}  // namespace tactus
