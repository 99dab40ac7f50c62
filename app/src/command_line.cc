#include "app/src/command_line.h"

#include <tactus/app/app.h>
#include <tactus/core/error.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdio>
#include <filesystem>

#include "app/src/output_file.h"
#include "core/internal/decimal.h"
#include "runner/internal/setting_checks.h"

namespace tactus {
namespace {

[[noreturn]] void refuse_value(std::string_view flag, std::string_view wanted, std::string_view text) {
  throw UsageError(concat(flag, " takes ", wanted, ", not ", in_quotes(text)));
}

// CLI11's own conversions read "010" as octal, and wrap "-1" around to a huge unsigned number.
template <class Number>
std::optional<Number> number_in(std::string_view text, Number min, Number max) {
  const std::optional<Number> value = parse_number<Number>(text);
  return value && *value >= min && *value <= max ? value : std::nullopt;
}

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

/// Declares flags to CLI11, under headings.
class FlagTable {
 public:
  explicit FlagTable(CLI::App& parser) : parser_(parser) {}

  void heading(std::string text) { heading_ = std::move(text); }

  void value(const std::string& name, const std::string& placeholder, const std::string& help,
             const std::function<void(const std::string&)>& assign) {
    // The last one counts, so that a script can override what an earlier part of its line said.
    parser_.add_option_function<std::string>(name, assign, help)->type_name(placeholder)->group(heading_)->take_last();
  }

  template <class Number, class Field>
  void whole(const std::string& name, const std::string& placeholder, const std::string& help, Field& field, Number min,
             Number max = std::numeric_limits<Number>::max()) {
    value(name, placeholder, help, [name, min, max, &field](const std::string& text) {
      const auto number = number_in(text, min, max);
      if (!number) refuse_value(name, concat("a whole number from ", min, " to ", grouped(max)), text);
      field = *number;
    });
  }

  void path(const std::string& name, const std::string& placeholder, const std::string& help, std::string& field) {
    value(name, placeholder, help, [name, &field](const std::string& text) {
      if (text.empty() || text.starts_with("--")) refuse_value(name, "a path", text);
      field = text;
    });
  }

  /// `names` may hold a negative form, as in "--on,!--off".
  void toggle(const std::string& names, const std::string& help, const std::function<void(bool)>& assign) {
    const auto counted = [assign](std::int64_t count) { assign(count > 0); };
    parser_.add_flag_function(names, counted, help)->group(heading_)->take_last();
  }

 private:
  CLI::App& parser_;
  std::string heading_;
};

std::string with_default(std::string_view help, std::string_view value) {
  return value.empty() ? std::string(help) : concat(help, " [", value, "]");
}

void declare_running(FlagTable& flags, Config& config, RunOptions& options) {
  flags.heading("Running");
  flags.toggle("--headless", "No window: a virtual clock, at full speed", [&](bool on) { options.headless = on; });
  flags.toggle("--draw", "With --headless, draw every frame offscreen", [&](bool on) { options.draw = on; });
  flags.whole("--steps", "N", "Stop after exactly N steps", config.stop_after_steps, StepIndex{0});
  flags.whole("--frames", "N", "Stop after exactly N frames", config.stop_after_frames, std::int64_t{0});
  flags.path("--input", "FILE", "Scripted input, such as: 0.25 down space", options.input);
  flags.whole("--seed", "N", with_default("Of the random source", concat(config.seed)), config.seed, std::uint64_t{0});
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
  flags.toggle("--debug-tools,!--no-debug-tools", "Overlay, debug keys and timeline; on in a Debug build",
               [&](bool on) { config.debug_tools = on; });
  flags.path("--screenshot", "F.png", "Write the picture at exit", options.screenshot);
  flags.path("--capture", "DIR", "Write every frame's picture, on the virtual clock", options.capture);
}

void declare_results(FlagTable& flags, Config& config, RunOptions& options) {
  flags.heading("Results");
  flags.path("--stats", "F", "Write the ledger, counts and hash as JSON; - is stdout", options.stats);
  flags.path("--dump", "F", "Write the nodes and the app's state as JSON", options.dump);
  flags.path("--trace", "F", "Write a Chrome trace, which Perfetto opens", options.trace);
  flags.path("--record", "F", "Record the run", config.record);
  flags.path("--replay", "F", "Play a recording and check its hashes", config.replay);
  flags.toggle("--check-determinism", "Run every step twice, and compare",
               [&](bool on) { config.check_determinism = on; });
}

void declare_own(FlagTable& flags, Config& config) {
  flags.heading("This program's own");
  for (const Flag& flag : config.flags) {
    const auto set = [&config, name = flag.name](const std::string& text) { config.set_flag(name, text); };
    std::string choices;
    for (const std::string& choice : flag.choices) choices += choices.empty() ? choice : '|' + choice;
    try {
      if (flag.takes_value) {
        flags.value(flag.name, choices.empty() ? "VALUE" : choices, with_default(flag.help, flag.value), set);
      } else {
        flags.toggle(flag.name, flag.help, [set](bool on) { set(on ? "true" : "false"); });
      }
    } catch (const CLI::OptionAlreadyAdded&) {
      fail("configure: every Tactus program has a flag ", flag.name, " already. Give yours another name");
    }
  }
}

void check_combinations(const Config& config, const RunOptions& options) {
  if (options.draw && !options.headless) throw UsageError("--draw goes with --headless: a window always draws");
  if (options.headless && config.paused && !config.stop_after_frames) {
    throw UsageError("--headless and --paused would never end: add --frames N");
  }
  if (config.record == "-" || config.replay == "-" || options.capture == "-") {
    throw UsageError("--record, --replay and --capture take a path, not \"-\"");
  }
  const std::filesystem::path picture = options.screenshot;
  if (picture.has_extension() && plain_name(picture.extension().string()) != "png") {
    refuse_value("--screenshot", "a .png file", options.screenshot);
  }
}

/// An output must not overwrite an input or another output.
void check_distinct_files(const Config& config, const RunOptions& options) {
  using Named = std::pair<std::string_view, std::string_view>;
  constexpr std::size_t outputs = 5;
  const std::array files{Named("--record", config.record), Named("--screenshot", options.screenshot),
                         Named("--stats", options.stats),  Named("--dump", options.dump),
                         Named("--trace", options.trace),  Named("--replay", config.replay),
                         Named("--input", options.input),  Named("FILE", options.file)};
  for (std::size_t a = 0; a < outputs; ++a) {
    for (std::size_t b = a + 1; b < files.size(); ++b) {
      if (same_file(files[a].second, files[b].second)) {
        throw UsageError(concat(files[a].first, " and ", files[b].first, " both name ", in_quotes(files[a].second)));
      }
    }
  }
}

}  // namespace

std::optional<RunOptions> parse_command_line(const Usage& usage, std::span<const std::string> arguments,
                                             Config& config) {
  RunOptions options;
  CLI::App parser("", usage.name);
  parser.set_version_flag("--version", concat(usage.name, " (Tactus ", version(), ")"));
  parser.get_formatter()->column_width(26);
  parser.allow_extras();
  parser.footer("Exit status: 0 done, 1 failed, 2 bad usage, 3 diverged.");
  if (!usage.file_help.empty()) parser.add_option("FILE", options.file, usage.file_help)->required()->type_name("");

  FlagTable flags(parser);
  declare_running(flags, config, options);
  declare_time(flags, config, options);
  declare_picture(flags, config, options);
  declare_results(flags, config, options);
  declare_own(flags, config);

  try {
    parser.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& answer) {
    parser.exit(answer);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  for (const std::string& extra : parser.remaining()) {
    if (extra == "--") continue;
    throw UsageError(concat(extra.starts_with('-') ? "there is no flag " : "unexpected argument ", in_quotes(extra)));
  }
  config.trace |= !options.trace.empty();
  // An app that starts paused waits for input, which a replay ignores.
  if (options.headless && !config.replay.empty() && parser.count("--paused") == 0) config.paused = false;
  check_combinations(config, options);
  check_distinct_files(config, options);
  validate(config);
  return options;
}

}  // namespace tactus
