#include "app/src/command_line.h"

#include <tactus/core/error.h>

#include <array>
#include <bit>
#include <filesystem>

#include "app/src/files/output_file.h"
#include "app/src/flag_table.h"
#include "runner/internal/setting_checks.h"

namespace tactus {
namespace {

PixelSize parse_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const auto width = number_in(text.substr(0, cross), 1, largest_window_side);
  const auto height = cross == text.npos ? std::nullopt : number_in(text.substr(cross + 1), 1, largest_window_side);
  if (!width || !height) {
    refuse_value("--size", concat("a width and height from 1 to ", grouped(largest_window_side), ", such as 1280x720"),
                 text);
  }
  return {*width, *height};
}

std::vector<Duration> parse_frame_times(std::string_view text) {
  std::vector<Duration> times;
  bool moves = false;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const auto time = parse_duration(text.substr(start, end - start), std::chrono::milliseconds(1));
    if (!time || *time > std::chrono::hours(24)) {
      refuse_value("--frame-ms", "milliseconds from 0 to a day, such as 16.67 or 10,40", text);
    }
    times.push_back(*time);
    moves |= time->count() > 0;
    start = end + 1;
  }
  if (!moves) refuse_value("--frame-ms", "at least one time above zero", text);
  return times;
}

void declare_running(FlagTable& flags, Config& config, RunOptions& options) {
  flags.heading("Running");
  flags.toggle("--headless", "No window: a virtual clock, at full speed", [&](bool on) { options.headless = on; });
  flags.toggle("--draw", "With --headless, draw every frame offscreen", [&](bool on) { options.draw = on; });
  flags.whole("--steps", "N", "Stop after exactly N steps", config.stop_after_steps, StepIndex{0});
  flags.whole("--frames", "N", "Stop after exactly N frames", config.stop_after_frames, std::int64_t{0});
  flags.path("--input", "FILE", "Scripted input, such as: 0.25 down space", options.input);
  flags.whole("--seed", "N", with_default("Of the random source", concat(config.seed)), config.seed, std::uint64_t{0});
  flags.value("--engine", "tactus|bullet", with_default("For physics", engine_name(config.physics.engine)),
              [&](const std::string& text) {
                if (text != "tactus" && text != "bullet") refuse_value("--engine", "tactus or bullet", text);
                config.load_engine = config.physics.engine =
                    text == "bullet" ? PhysicsEngine::bullet : PhysicsEngine::tactus;
              });
  flags.whole("--threads", "N", "For physics; 0 suits the machine", config.threads, 0, most_threads);
}

void declare_time(FlagTable& flags, Config& config, RunOptions& options) {
  flags.heading("Time");
  flags.whole("--rate", "HZ", with_default("Steps a second", concat(config.rate)), config.rate, 1, highest_rate);
  flags.whole("--max-steps", "N", with_default("The most steps in a frame", concat(config.max_steps)), config.max_steps,
              1, most_steps_in_frame);
  flags.value("--time-scale", "X", with_default("Simulated seconds a host second", concat(config.time_scale)),
              [&](const std::string& text) {
                const auto scale = number_in(text, lowest_time_scale, highest_time_scale);
                if (!scale) refuse_value("--time-scale", "a number from 0.000001 to 1,000", text);
                config.time_scale = *scale;
              });
  flags.toggle("--paused", "Start paused", [&](bool on) { config.paused = on; });
  flags.value("--frame-ms", "A,B,...", "A virtual clock: frames take these times in turn",
              [&](const std::string& text) { options.frame_times = parse_frame_times(text); });
  flags.value("--budget-ms", "MS", "Steps that do not fit in this wait for the next frame",
              [&](const std::string& text) {
                const auto budget = parse_duration(text, std::chrono::milliseconds(1));
                if (!budget) refuse_value("--budget-ms", "milliseconds, or 0 for no budget", text);
                config.frame_budget = *budget;
              });
}

void declare_picture(FlagTable& flags, Config& config, RunOptions& options) {
  flags.heading("The picture");
  flags.value("--size", "WxH", with_default("In pixels", concat(config.size.width, 'x', config.size.height)),
              [&](const std::string& text) { config.size = parse_size(text); });
  flags.value("--quality", "low|high", "By default high on a GPU, else low", [&](const std::string& text) {
    if (text != "low" && text != "high") refuse_value("--quality", "low or high", text);
    config.quality = text == "low" ? Quality::low : Quality::high;
  });
  flags.value("--msaa", "N", "Samples a pixel; by default 4 at high quality, else 1", [&](const std::string& text) {
    config.msaa = number_in(text, 1, 16);
    if (!config.msaa || !std::has_single_bit(static_cast<unsigned>(*config.msaa)))
      refuse_value("--msaa", "1, 2, 4, 8 or 16", text);
  });
  flags.value("--render-scale", "X", "Draw the scene at this share of the size", [&](const std::string& text) {
    config.render_scale = number_in(text, least_render_scale, most_render_scale);
    if (!config.render_scale) refuse_value("--render-scale", "a number from 0.25 to 2", text);
  });
  flags.toggle(
      "--debug-tools", "Overlay, debug keys and timeline; on in a Debug build",
      [&](bool on) { config.debug_tools = on; }, "--no-debug-tools");
  flags.path("--screenshot", "F.png", "Write the picture at exit", options.screenshot);
  flags.path("--capture", "DIR", "Write every frame's picture, on the virtual clock", options.capture);
}

void declare_window(FlagTable& flags, Config& config) {
  flags.heading("The window");
  flags.value("--title", "TEXT", "Of the window", [&](const std::string& text) { config.title = text; });
  flags.toggle(
      "--fullscreen", "Cover the screen", [&](bool on) { config.fullscreen = on; }, "--no-fullscreen");
  flags.toggle(
      "--vsync", "Frames wait for the screen; on by default", [&](bool on) { config.vsync = on; }, "--no-vsync");
  flags.toggle(
      "--hide-cursor", "Over the scene", [&](bool on) { config.cursor_hidden = on; }, "--no-hide-cursor");
  flags.value("--dead-zone", "X", with_default("Of a gamepad's sticks and triggers", concat(config.dead_zone)),
              [&](const std::string& text) {
                const auto zone = number_in(text, 0.0f, largest_dead_zone);
                if (!zone) refuse_value("--dead-zone", "a number from 0 to 0.9", text);
                config.dead_zone = *zone;
              });
}

void declare_results(FlagTable& flags, Config& config, RunOptions& options) {
  flags.heading("Results");
  flags.path("--stats", "F", "Write the ledger, counts and hash as JSON; - is stdout", options.stats);
  flags.path("--dump", "F", "Write the nodes and the app's state as JSON", options.dump);
  flags.path("--trace", "F", "Write a Chrome trace, which Perfetto opens", options.trace);
  flags.path("--bake", "F.glb", "Write the run as an animated glTF file", options.bake);
  flags.path("--audio-out", "F.wav", "Mix the run's sound to a file, with no device", config.audio_out);
  flags.toggle("--check-determinism", "Run every step twice, and compare",
               [&](bool on) { config.check_determinism = on; });
}

void declare_keeping(FlagTable& flags, Config& config, RunOptions& options) {
  flags.heading("Saves and recordings");
  flags.path("--save", "F", "Write the whole simulation at exit", options.save);
  flags.path("--load", "F", "Start from a save", config.load);
  flags.path("--record", "F", "Record the run", config.record);
  flags.value("--record-last", "SECONDS", "With --record, keep only this much of the end",
              [&](const std::string& text) {
                config.record_last = parse_duration(text, std::chrono::seconds(1));
                if (!(config.record_last > Duration::zero() && config.record_last <= longest_record_last)) {
                  refuse_value("--record-last", "seconds, over 0 and up to a day", text);
                }
              });
  flags.path("--replay", "F", "Play a recording and check its hashes", config.replay);
  flags.whole("--seek", "STEP", "With --replay, start there", config.seek, StepIndex{0});
}

void declare_debugging(FlagTable& flags, Config& config, RunOptions& options) {
  flags.heading("Finding bugs");
  flags.value("--on-divergence", "stop|pause|continue",
              "When a replay differs; by default pause in a window, else stop", [&](const std::string& text) {
                if (text != "stop" && text != "pause" && text != "continue") {
                  refuse_value("--on-divergence", "stop, pause or continue", text);
                }
                config.on_divergence = text == "stop"    ? OnDivergence::stop
                                       : text == "pause" ? OnDivergence::pause
                                                         : OnDivergence::play_on;
              });
  flags.toggle("--watch", "When the program is rebuilt, run the new one to the same step",
               [&](bool on) { options.watch = on; });
  flags.whole("--explore", "STEPS", "Play by itself, looking for a failure, and shrink that", options.explore,
              StepIndex{0});
  flags.toggle("--explore-blind", "With --explore: only random input from the start, to compare",
               [&](bool on) { options.blind = on; });
}

void check_debugging(const FlagTable& flags, const Config& config, const RunOptions& options) {
  if (flags.given("--on-divergence") && config.replay.empty()) throw UsageError("--on-divergence goes with --replay");
  if (options.blind && !options.explore) throw UsageError("--explore-blind goes with --explore");
  if (options.watch && (options.headless || options.explore)) {
    throw UsageError("--watch needs a window, so it cannot go with --headless or --explore");
  }
  if (!options.explore) return;
  for (const char* flag : {"--frames", "--draw", "--screenshot", "--capture", "--dump", "--trace", "--bake", "--save",
                           "--record-last", "--audio-out", "--seek", "--check-determinism"}) {
    if (flags.given(flag)) {
      throw UsageError(
          concat(flag, " is for one run, and --explore plays many: add --record F, and use it with --replay F"));
    }
  }
}

void check_combinations(const Config& config, const RunOptions& options) {
  if (options.draw && !options.headless) throw UsageError("--draw goes with --headless: a window always draws");
  if (options.headless && config.paused && !config.stop_after_frames && !options.explore) {
    throw UsageError("--headless and --paused would never end: add --frames N");
  }
  if (config.record == "-" || config.replay == "-" || options.capture == "-") {
    throw UsageError("--record, --replay and --capture take a path, not \"-\"");
  }
  if (options.save == "-" || config.load == "-" || options.bake == "-") {
    throw UsageError("--save, --load and --bake take a path, not \"-\"");
  }
  if (const std::filesystem::path file = options.bake;
      file.has_extension() && plain_name(file.extension().string()) != "glb") {
    refuse_value("--bake", "a .glb file", options.bake);
  }
  if (const std::filesystem::path file = config.audio_out;
      file == "-" || (file.has_extension() && plain_name(file.extension().string()) != "wav")) {
    refuse_value("--audio-out", "a .wav file", config.audio_out);
  }
  const std::filesystem::path picture = options.screenshot;
  if (picture.has_extension() && plain_name(picture.extension().string()) != "png") {
    refuse_value("--screenshot", "a .png file", options.screenshot);
  }
}

/// An output must not overwrite an input or another output, except that a game may be saved where it was loaded.
void check_distinct_files(const Config& config, const RunOptions& options) {
  using Named = std::pair<std::string_view, std::string_view>;
  constexpr std::size_t outputs = 8;
  const std::array files{Named("--record", config.record),       Named("--screenshot", options.screenshot),
                         Named("--stats", options.stats),        Named("--dump", options.dump),
                         Named("--trace", options.trace),        Named("--bake", options.bake),
                         Named("--audio-out", config.audio_out), Named("--save", options.save),
                         Named("--replay", config.replay),       Named("--load", config.load),
                         Named("--input", options.input),        Named("FILE", options.file)};
  for (std::size_t a = 0; a < outputs; ++a) {
    for (std::size_t b = a + 1; b < files.size(); ++b) {
      const bool carries_on = files[a].first == "--save" && files[b].first == "--load";
      if (!carries_on && same_file(files[a].second, files[b].second)) {
        throw UsageError(concat(files[a].first, " and ", files[b].first, " both name ", in_quotes(files[a].second)));
      }
    }
  }
}

}  // namespace

std::optional<RunOptions> parse_command_line(const Usage& usage, std::span<const std::string> arguments,
                                             Config& config) {
  RunOptions options;
  FlagTable flags(usage.name, config);
  if (!usage.file_help.empty()) flags.file(usage.file_help, options.file);
  declare_running(flags, config, options);
  declare_time(flags, config, options);
  declare_picture(flags, config, options);
  declare_window(flags, config);
  declare_results(flags, config, options);
  declare_keeping(flags, config, options);
  declare_debugging(flags, config, options);
  options.match.declare(flags, config);
  if (!flags.parse(arguments)) return std::nullopt;
  config.given_flags = flags.all_given();
  check_debugging(flags, config, options);
  options.match.check(flags, config);
  if (options.watch && !flags.given("--debug-tools")) config.debug_tools = true;

  config.size_in_pixels |= flags.given("--size") || !options.screenshot.empty() || !options.capture.empty();
  config.bake |= !options.bake.empty();
  // A replay holds its own start, whatever save the app would start from.
  if (!config.replay.empty() && !flags.given("--load")) config.load.clear();
  config.trace |= !options.trace.empty();
  // An app that starts paused waits for input, which a replay ignores.
  if (options.headless && !config.replay.empty() && !flags.given("--paused")) config.paused = false;
  check_combinations(config, options);
  check_distinct_files(config, options);
  validate(config);
  return options;
}

}  // namespace tactus
