#include "app/src/program.h"

#include <tactus/app/app.h>
#include <tactus/app/hosts.h>
#include <tactus/core/error.h>
#include <tactus/runner/script.h>

#include <thread>

#include "app/src/explore_command.h"
#include "app/src/platform/platform.h"
#include "app/src/progress.h"
#include "app/src/results.h"
#include "app/src/watch/supervisor.h"
#include "app/src/watch/watched_run.h"

namespace tactus {
namespace {

/// How long a headless run may stay paused, waiting for the app to resume it.
constexpr std::int64_t most_idle_frames = 10000;

bool needs_graphics(const RunOptions& options) {
  if (options.explore) return false;
  return !options.headless || options.draw || !options.screenshot.empty() || !options.capture.empty();
}

std::unique_ptr<GraphicsHost> open_graphics(const Program& program, const Config& config, const RunOptions& options) {
  if (!needs_graphics(options)) return nullptr;
  if (!options.headless) return program.graphics->open_window(config);
  return program.graphics->open_offscreen(config, options.draw ? Drawing::every_frame : Drawing::on_request);
}

std::unique_ptr<Clock> make_clock(const RunOptions& options) {
  if (options.match.wanted() || (!options.headless && options.frame_times.empty() && options.capture.empty())) {
    return std::make_unique<SystemClock>();
  }
  return std::make_unique<VirtualClock>(options.frame_times);
}

std::string progress_of(const Runner& runner, StepIndex first_step) {
  const auto out_of = [](std::string_view unit, std::int64_t done, std::int64_t all) {
    const double percent = 100.0 * static_cast<double>(done) / static_cast<double>(std::max<std::int64_t>(all, 1));
    return concat(unit, ' ', grouped(done), " of ", grouped(all), " (", fixed(percent, 0), "%)");
  };
  const Config& config = runner.config();
  if (config.stop_after_frames) return out_of("frame", runner.stats().frames, *config.stop_after_frames);
  if (config.stop_after_steps) return out_of("step", runner.step() - first_step, *config.stop_after_steps);
  return concat("step ", grouped(runner.step()), " (Ctrl+C ends the run)");
}

void run_frames(Runner& runner, bool headless, const StopSignals& signals, const std::function<void()>& after_frame) {
  Progress progress;
  std::int64_t idle_frames = 0;
  const StepIndex first_step = runner.step();
  StepIndex last_step = first_step;
  while (!signals.received() && runner.frame()) {
    after_frame();
    if (!headless) continue;
    if (progress.due()) progress.show(progress_of(runner, first_step));
    idle_frames = runner.paused() && runner.step() == last_step ? idle_frames + 1 : 0;
    last_step = runner.step();
    if (idle_frames == most_idle_frames && !runner.config().stop_after_frames) {
      runner.config().log.warn(concat("paused before step ", last_step, " with nobody to resume, so the run ends"));
      return;
    }
  }
}

// For a match that flags asked for. Nothing else paces a run with no window.
void tend_match(Runner& runner, bool headless) {
  const MatchStatus& match = match_status(runner);
  if (match.phase == MatchPhase::over && !match.ending.empty()) {
    // One that was let in has a confirmed state, which is worth its results.
    if (match.number == 0) fail(match.ending);
    Log().error(match.ending);
    runner.quit(1);
  }
  const double step_seconds = 1 / (runner.rate() * runner.time_scale());
  if (headless) std::this_thread::sleep_for(std::chrono::duration<double>(std::min(step_seconds, 0.004)));
}

int run_launched(const Program& program, Launch launch, const RunOptions& options) {
  if (needs_graphics(options) && program.graphics == nullptr) {
    throw UsageError(
        "this program links Tactus::headless, which cannot open a window or draw: pass --headless and ask for no "
        "picture, or link Tactus::tactus");
  }
  if (!options.input.empty()) launch.config.script = load_script(options.input);
  const Results results(options);
  std::optional<WatchedRun> watched;
  const std::optional<std::string> watch_folder =
      options.watch ? take_environment_variable(watch_variable) : std::nullopt;
  if (options.watch && !watch_folder) return supervise(launch.config);
  if (program.prepare) program.prepare(options, launch.config);
  if (options.explore) return explore_as_command(std::move(launch), options);
  if (watch_folder) watched.emplace(WatchFolder(*watch_folder), launch.config);

  std::unique_ptr<Transport> transport = options.match.open_transport();
  const StopSignals signals;
  const std::unique_ptr<GraphicsHost> graphics = open_graphics(program, launch.config, options);
  if (graphics) results.start_capture(*graphics);
  if (watched) watched->prepare(*graphics);
  BlindHost blind(launch.config.size);
  const std::unique_ptr<Clock> clock = make_clock(options);
  Runner runner(std::move(launch), graphics ? static_cast<Host&>(*graphics) : blind, *clock);

  int failure = status_of(program.usage.name, [&] {
    if (watched) watched->arrive(runner, *graphics);
    if (transport) (options.match.host ? open_match : join_match)(runner, std::move(transport), options.match.options);
    run_frames(runner, options.headless, signals, [&] {
      if (options.match.wanted()) tend_match(runner, options.headless);
      if (watched) watched->after_frame(runner, *graphics);
    });
    if (watched) watched->after_last_frame();
    leave_match(runner);
  });
  std::vector<std::function<void()>> jobs;
  // A build that does not get as far as its first frames leaves the results to the one before.
  const bool superseded = watched && (watched->dismissed() || (failure != 0 && runner.stats().frames == 0));
  if (!superseded) jobs = results.writers(runner, graphics.get(), failure != 0);
  const bool ended_well = failure == 0;
  jobs.emplace_back([&] { runner.shutdown(); });
  for (const auto& job : jobs) {
    const int status = status_of(program.usage.name, job);
    if (failure == 0) failure = status;
  }
  const int status = watched && ended_well ? watched->finish(runner) : runner.status();
  return failure != 0 ? failure : status;
}

}  // namespace

int status_of(std::string_view command, const std::function<void()>& work) {
  try {
    work();
    return 0;
  } catch (const UsageError& error) {
    Log().error(concat(error.what(), " (see ", command, " --help)"));
    return 2;
  } catch (const Divergence& error) {
    Log().error(error.what());
    return 3;
  } catch (const FailedCheck& error) {
    Log().error(error.what());
    return 4;
  } catch (const std::bad_alloc&) {
    Log().error("out of memory");
  } catch (const std::exception& error) {
    Log().error(error.what());
  } catch (...) {
    Log().error("an exception that is no std::exception");
  }
  return 1;
}

int run_program(const Program& program, std::span<const std::string> arguments) {
  int status = 0;
  const int failure = status_of(program.usage.name, [&] {
    Launch launch(program.make_app);
    launch.config.debug_tools = launch.config.debug_tools.value_or(program.debug_build);
    const std::optional<RunOptions> options = parse_command_line(program.usage, arguments, launch.config);
    if (options) status = run_launched(program, std::move(launch), *options);
  });
  return failure != 0 ? failure : status;
}

std::string_view version() { return TACTUS_VERSION; }

int detail::run(AppFactory make_app, int argc, const char* const* argv, bool is_debug_build,
                const Graphics* its_graphics) {
  const std::string name = argc > 0 ? std::filesystem::path(argv[0]).filename().string() : "app";
  const std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
  return run_program({.usage = {.name = name},
                      .make_app = std::move(make_app),
                      .debug_build = is_debug_build,
                      .graphics = its_graphics},
                     arguments);
}

}  // namespace tactus
