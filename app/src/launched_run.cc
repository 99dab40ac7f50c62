#include "app/src/launched_run.h"

#include <tactus/core/error.h>

namespace tactus {
namespace {

/// How long a headless run may stay paused, waiting for the app to resume it.
constexpr std::int64_t most_idle_frames = 10000;

std::unique_ptr<GraphicsHost> open_graphics(const Program& program, const Config& config, const RunOptions& options) {
  if (!options.needs_graphics()) return nullptr;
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
  if (headless) sleep_for(from_seconds(std::min(step_seconds, 0.004)));
}

}  // namespace

LaunchedRun::LaunchedRun(const Program& program, Launch launch, RunOptions options, Results results,
                         const std::optional<std::string>& watch_folder)
    : command_(program.usage.name),
      options_(std::move(options)),
      results_(std::move(results)),
      blind_(launch.config.size) {
  if (watch_folder) watched_.emplace(WatchFolder(*watch_folder), launch.config);
  std::unique_ptr<Transport> transport = options_.match.open_transport();
  graphics_ = open_graphics(program, launch.config, options_);
  if (graphics_) results_.start_capture(*graphics_);
  if (watched_) watched_->prepare(*graphics_);
  clock_ = make_clock(options_);
  runner_.emplace(std::move(launch), graphics_ ? static_cast<Host&>(*graphics_) : blind_, *clock_);
  attempt([&] {
    if (watched_) watched_->arrive(*runner_, *graphics_);
    if constexpr (can_send_udp) {
      const MatchFlags& match = options_.match;
      if (transport) (match.host ? open_match : join_match)(*runner_, std::move(transport), match.options);
    }
  });
  first_step_ = last_step_ = runner_->step();
  progress_.emplace();
}

bool LaunchedRun::frame() {
  bool goes_on = false;
  if (failure_ != 0 || signals_.received()) return false;
  attempt([&] {
    if (!runner_->frame()) return;
    if (options_.match.wanted()) tend_match(*runner_, options_.headless);
    if (watched_) watched_->after_frame(*runner_, *graphics_);
    goes_on = !options_.headless || tend_headless();
  });
  return goes_on;
}

bool LaunchedRun::tend_headless() {
  if (progress_->due()) progress_->show(progress_of(*runner_, first_step_));
  idle_frames_ = runner_->paused() && runner_->step() == last_step_ ? idle_frames_ + 1 : 0;
  last_step_ = runner_->step();
  if (idle_frames_ != most_idle_frames || runner_->config().stop_after_frames) return true;
  runner_->config().log.warn(concat("paused before step ", last_step_, " with nobody to resume, so the run ends"));
  return false;
}

int LaunchedRun::finish() {
  progress_.reset();
  if (failure_ == 0) {
    attempt([&] {
      if (watched_) watched_->after_last_frame();
      leave_match(*runner_);
    });
  }
  const bool ended_well = failure_ == 0;
  // A build that does not get as far as its first frames leaves the results to the one before.
  if (!watched_ || !(watched_->dismissed() || (!ended_well && runner_->stats().frames == 0))) {
    for (const auto& job : results_.writers(*runner_, graphics_.get(), !ended_well)) attempt(job);
  }
  attempt([&] { runner_->shutdown(); });
  const int status = watched_ && ended_well ? watched_->finish(*runner_) : runner_->status();
  return failure_ != 0 ? failure_ : status;
}

// The first failure gives the status.
void LaunchedRun::attempt(const std::function<void()>& work) {
  const int status = status_of(command_, work);
  if (failure_ == 0) failure_ = status;
}

}  // namespace tactus
