#include "app/src/program.h"

#include <tactus/app/app.h>
#include <tactus/core/error.h>
#include <tactus/runner/recording.h>
#include <tactus/runner/script.h>

#include "app/src/explore_command.h"
#include "app/src/launched_run.h"
#include "app/src/watch/supervisor.h"

namespace tactus {
namespace {

struct Request {
  Launch launch;
  RunOptions options;
};

// Nothing if it has answered --help or --version.
std::optional<Request> read_request(const Program& program, std::span<const std::string> arguments) {
  Launch launch(program.make_app);
  launch.config.debug_tools = launch.config.debug_tools.value_or(program.debug_build);
  const std::optional<RunOptions> options = parse_command_line(program.usage, arguments, launch.config);
  if (!options) return std::nullopt;
  launch.settle();
  validate(launch.config);
  if (options->needs_graphics() && program.graphics == nullptr) {
    throw UsageError(
        "this program links Tactus::headless, which cannot open a window or draw: pass --headless and ask for no "
        "picture, or link Tactus::tactus");
  }
  if (options->watch && !can_watch) throw UsageError("--watch is only for Linux");
  return Request{std::move(launch), *options};
}

// What was asked of the first run's start, end and files is not for this one.
void take_dropped_file(const std::string& path, Request& request) {
  Config& config = request.launch.config;
  const std::string own_file = std::exchange(request.options, {}).file;
  request.options.file = own_file;
  config.replay = config.load = config.audio_out = "";
  // A game that goes on from a save is recorded as the first was, which still has its file.
  if (!config.record.empty()) config.record = unused_path(plain_name(config.name), ".tactus").string();
  config.seek = config.stop_after_steps = config.stop_after_frames = std::nullopt;
  config.paused = false;
  if (is_recording(path)) {
    config.replay = path;
    config.record.clear();
    config.record_last.reset();
    config.debug_tools = true;
  } else if (!own_file.empty()) {
    request.options.file = path;
  } else if (is_save(path)) {
    config.load = path;
  } else {
    fail(std::filesystem::path(path).filename().string(), ": this is neither a recording nor a save");
  }
}

Results check_files(Request& request) {
  if (!request.options.input.empty()) request.launch.config.script = load_script(request.options.input);
  const std::string& sound = request.launch.config.audio_out;
  if (!sound.empty()) static_cast<void>(OutputFile("--audio-out", sound));
  return Results(request.options);
}

int run_to_end(const Program& program, Request request) {
  auto& [launch, options] = request;
  Results results = check_files(request);
  const std::optional<std::string> watch_folder =
      options.watch ? take_environment_variable(watch_variable) : std::nullopt;
  if constexpr (can_watch) {
    if (options.watch && !watch_folder) return supervise(launch.config);
  }
  if (program.prepare) program.prepare(options, launch.config);
  if (!options.needs_graphics() && program.graphics != nullptr) program.graphics->ensure_ui_context();
  if (options.explore) return explore_as_command(std::move(launch), options);
  LaunchedRun run(program, std::move(launch), options, std::move(results), watch_folder);
  while (run.frame()) {
  }
  return run.finish();
}

RunStarter starter_of(const Program& program, std::span<const std::string> arguments) {
  return [program, words = std::vector(arguments.begin(), arguments.end())](const std::string& dropped) {
    Request request = read_request(program, words).value();
    if (!dropped.empty()) take_dropped_file(dropped, request);
    Results results = check_files(request);
    if (program.prepare) program.prepare(request.options, request.launch.config);
    return std::make_unique<LaunchedRun>(program, std::move(request.launch), request.options, std::move(results));
  };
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
    std::optional<Request> request = read_request(program, arguments);
    if (!request) return;
    const bool in_window = !request->options.headless && !request->options.explore;
    if (in_window && program.graphics->run_in_page != nullptr) {
      return program.graphics->run_in_page(starter_of(program, arguments));
    }
    status = run_to_end(program, std::move(*request));
  });
  return failure != 0 ? failure : status;
}

std::string_view version() { return TACTUS_VERSION; }

std::filesystem::path asset_path(const std::filesystem::path& name) {
  return program_path().parent_path() / "assets" / name;
}

Font default_font() {
  const std::filesystem::path file = system_font();
  if (file.empty())
    fail("default_font: this system has no font that Tactus knows; install DejaVu Sans, or use load_font");
  return load_font(file);
}

int detail::run(AppFactory make_app, int argc, const char* const* argv, bool is_debug_build,
                const Graphics* its_graphics) {
  const std::vector<std::string> words = start_program(argc, argv);
  const std::string name = words.empty() ? "app" : std::filesystem::path(words[0]).filename().string();
  return run_program({.usage = {.name = name},
                      .make_app = std::move(make_app),
                      .debug_build = is_debug_build,
                      .graphics = its_graphics},
                     std::span(words).subspan(words.empty() ? 0 : 1));
}

}  // namespace tactus
