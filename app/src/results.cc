#include "app/src/results.h"

#include <tactus/core/error.h>
#include <tactus/net/match.h>
#include <tactus/runner/runner.h>

namespace tactus {
namespace {

std::optional<OutputFile> file_if_named(const char* flag, const std::string& path) {
  if (path.empty()) return std::nullopt;
  return OutputFile(flag, path);
}

OutputFile frame_file(const std::filesystem::path& folder, std::int64_t number) {
  const std::string digits = concat(number);
  const std::string zeros(6 - std::min<std::size_t>(digits.size(), 6), '0');
  return {"--capture", folder / concat("frame-", zeros, digits, ".png")};
}

std::string as_lines(const std::string& text) { return text.ends_with('\n') ? text : text + '\n'; }

std::string stats_json(const Runner& runner, std::int64_t draw_calls) {
  const Stats stats = runner.stats();
  return dump_state([&](State& state) {
    const auto put = [&](std::string_view name, auto value) { state(name, value); };
    put("frames", stats.frames);
    put("step", stats.step);
    put("sim_time_ns", stats.time.count());
    put("offered_ns", stats.ledger.offered.count());
    put("consumed_ns", stats.ledger.consumed.count());
    put("discarded_ns", stats.ledger.discarded.count());
    put("pending_ns", stats.ledger.pending.count());
    put("paused_ns", stats.ledger.paused.count());
    put("manual_steps", stats.manual_steps);
    put("rerun_steps", stats.rerun_steps);
    put("max_steps_in_frame", stats.max_steps_in_frame);
    put("rollbacks", stats.rollbacks);
    put("refused_events", stats.refused_events);
    put("rate", runner.rate());
    put("state_hash", to_string(runner.hash()));
    put("nodes", stats.nodes);
    put("bodies", stats.bodies);
    put("awake_bodies", stats.awake_bodies);
    put("joints", stats.joints);
    put("draw_calls", draw_calls);
    put("debug_tools", runner.config().debug_tools.value_or(false));
    put("engine", std::string(engine_name(runner.config().physics.engine)));
    put("waiting_ns", stats.ledger.waiting.count());
    put("players", stats.players);
    put("desyncs", match_status(runner).desyncs);
  });
}

}  // namespace

Results::Results(const RunOptions& options)
    : capture_(options.capture),
      screenshot_(file_if_named("--screenshot", options.screenshot)),
      stats_(file_if_named("--stats", options.stats)),
      dump_(file_if_named("--dump", options.dump)),
      trace_(file_if_named("--trace", options.trace)),
      save_(file_if_named("--save", options.save)),
      bake_(file_if_named("--bake", options.bake)) {
  if (capture_.empty()) return;
  std::error_code error;
  std::filesystem::create_directories(capture_, error);
  if (error) fail("--capture: cannot make the folder ", in_quotes(options.capture), ": ", error.message());
  frame_file(capture_, 0);
}

void Results::start_capture(GraphicsHost& graphics) const {
  if (capture_.empty()) return;
  graphics.capture([folder = capture_, number = std::int64_t{0}](const Image& picture) mutable {
    frame_file(folder, number++).write(picture);
  });
}

std::vector<std::function<void()>> Results::writers(Runner& runner, GraphicsHost* graphics, bool failed) const {
  std::vector<std::function<void()>> jobs;
  // A run that has failed may be in the middle of a step, and must not take the place of a good save.
  if (save_ && failed)
    jobs.emplace_back([&runner] { runner.config().log.warn("--save: the run failed, so it is not saved"); });
  if (save_ && !failed) jobs.emplace_back([this, &runner] { save_->write(runner.save().bytes, Outlives::power_cut); });
  // A picture runs the app's `view` and `ui`, and an app that has thrown is not called again but to shut down.
  if (screenshot_ && graphics != nullptr && !failed) {
    jobs.emplace_back([this, &runner, graphics] { screenshot_->write(graphics->screenshot(runner)); });
  }
  if (stats_) {
    jobs.emplace_back([this, &runner, graphics] {
      stats_->write(as_lines(stats_json(runner, graphics != nullptr ? graphics->draw_calls() : 0)));
    });
  }
  if (dump_) jobs.emplace_back([this, &runner] { dump_->write(as_lines(runner.dump())); });
  if (trace_) jobs.emplace_back([this, &runner] { trace_->write(as_lines(runner.trace())); });
  if (bake_) jobs.emplace_back([this, &runner] { bake_->write(runner.baked()); });
  return jobs;
}

}  // namespace tactus
