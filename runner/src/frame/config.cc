#include <tactus/core/error.h>
#include <tactus/runner/config.h>

#include <algorithm>
#include <bit>

#include "core/internal/decimal.h"
#include "physics/internal/physics_world.h"
#include "runner/internal/setting_checks.h"
#include "scene/internal/input_context.h"

namespace tactus {
namespace {

template <class Number>
void check_range(std::string_view name, Number value, Number low, Number high) {
  if (!(value >= low && value <= high))
    throw UsageError(concat(name, " must be from ", low, " to ", high, ", not ", value));
}

void check_not_negative(std::string_view name, std::int64_t value) {
  if (value < 0) throw UsageError(concat(name, " cannot be negative"));
}

void require_exact_restore(PhysicsEngine engine, std::string_view who, std::string_view other_way = {}) {
  if (restores_exactly(engine)) return;
  throw UsageError(concat(who, " needs an exact restore, which Bullet does not have: use --engine tactus", other_way));
}

template <class T>
T parsed(const std::optional<T>& value, std::string_view flag, std::string_view kind, std::string_view text) {
  if (!value) throw UsageError(concat(flag, " takes ", kind, ", not ", in_quotes(text)));
  return *value;
}

// `assign` is given the name with its dashes, and the text. The app's own default is always allowed back.
template <class Assign>
Flag& declare(Config& config, std::string_view name, std::string_view help, const std::string& value, Assign assign) {
  const std::string dashed = name.starts_with("--") ? std::string(name) : concat("--", name);
  if (dashed.size() < 3 || dashed[2] == '-' || dashed.find_first_of(" \t\n=,") != std::string::npos) {
    fail("Config::flag: ", in_quotes(name), " is not a flag's name, which looks like --level");
  }
  for (const Flag& other : config.flags) {
    if (other.name == dashed) fail("Config::flag: ", dashed, " is declared twice");
  }
  config.flags.push_back(
      {.name = dashed, .help = std::string(help), .value = value, .assign = [dashed, assign](std::string_view text) {
         assign(dashed, text);
       }});
  return config.flags.back();
}

}  // namespace

void check_rate(int rate) { check_range("the rate", rate, 1, highest_rate); }
void check_max_steps(int max_steps) { check_range("max steps", max_steps, 1, most_steps_in_frame); }
void check_time_scale(double scale) { check_range("the time scale", scale, lowest_time_scale, highest_time_scale); }
void check_local_players(int count) { check_range("local players", count, 1, most_local_players); }
void check_frame_budget(Duration budget) { check_not_negative("the frame budget", budget.count()); }
void check_record_last(Duration last) {
  if (last <= Duration::zero() || last > longest_record_last) {
    throw UsageError(concat("the end of a run that a recording keeps must be over 0 s and at most a day, not ",
                            seconds_text(last), " s"));
  }
}

void check_window_size(PixelSize size) {
  check_range("the width", size.width, 1, largest_window_side);
  check_range("the height", size.height, 1, largest_window_side);
}

void check_msaa(int samples) {
  if (samples >= 1 && samples <= 16 && std::has_single_bit(static_cast<unsigned>(samples))) return;
  throw UsageError(concat("MSAA takes 1, 2, 4, 8 or 16 samples, not ", samples));
}

void check_render_scale(float scale) { check_range("the render scale", scale, least_render_scale, most_render_scale); }

void check_engine(PhysicsEngine engine, const Config& config) {
  if (engine > PhysicsEngine::bullet) throw UsageError("the engine is not one of PhysicsEngine's values");
  if (config.rollback) require_exact_restore(engine, "rollback");
  if (config.check_determinism)
    require_exact_restore(engine, "--check-determinism", ", or compare two runs with --record and --replay");
}

void check_engine_of_match(PhysicsEngine engine) { require_exact_restore(engine, "a match"); }

void check_start_time(Duration time) {
  check_range("the start time, in years,", to_seconds(time) / 31'557'600, 0.0, 200.0);
}

void Config::flag(std::string_view flag_name, bool& field, std::string_view help) {
  declare(*this, flag_name, help, field ? "true" : "false", [&field](std::string_view flag, std::string_view text) {
    const bool known = text == "true" || text == "false";
    field = parsed(known ? std::optional(text == "true") : std::nullopt, flag, "true or false", text);
  }).takes_value = false;
}

void Config::flag(std::string_view flag_name, std::string& field, std::string_view help,
                  std::vector<std::string> choices) {
  const auto assign = [&field, choices, usual = field](std::string_view flag, std::string_view text) {
    if (!choices.empty() && text != usual && std::find(choices.begin(), choices.end(), text) == choices.end()) {
      std::string list;
      for (const std::string& choice : choices) list += (list.empty() ? "" : ", ") + choice;
      throw UsageError(concat(flag, " takes one of ", list, "; not ", in_quotes(text)));
    }
    field = text;
  };
  declare(*this, flag_name, help, field, assign).choices = std::move(choices);
}

void Config::flag(std::string_view flag_name, int& field, std::string_view help, int min, int max) {
  declare(*this, flag_name, help, concat(field),
          [&field, min, max, usual = field](std::string_view flag, std::string_view text) {
            const int value = parsed(parse_number<int>(text), flag, "a whole number", text);
            if (value != usual) check_range(flag, value, min, max);
            field = value;
          });
}

void Config::flag(std::string_view flag_name, float& field, std::string_view help, float min, float max) {
  declare(*this, flag_name, help, concat(field),
          [&field, min, max, usual = field](std::string_view flag, std::string_view text) {
            const float value = parsed(parse_float(text), flag, "a finite number", text);
            if (value != usual) check_range(flag, value, min, max);
            field = value;
          });
}

void Config::flag(std::string_view flag_name, Duration& field, std::string_view help) {
  declare(*this, flag_name, help, seconds_text(field), [&field](std::string_view flag, std::string_view text) {
    field = parsed(parse_duration(text, std::chrono::seconds(1)), flag, "a time in seconds", text);
  });
}

void Config::set_flag(std::string_view flag_name, std::string_view value) {
  const auto found = std::find_if(flags.begin(), flags.end(), [&](const Flag& flag) {
    return flag.name == flag_name || std::string_view(flag.name).substr(2) == flag_name;
  });
  if (found == flags.end()) throw UsageError(concat(name, " has no flag ", in_quotes(flag_name)));
  found->assign(value);
  found->value = value;
}

void validate(const Config& config) {
  check_rate(config.rate);
  check_max_steps(config.max_steps);
  check_time_scale(config.time_scale);
  check_frame_budget(config.frame_budget);
  check_start_time(config.start_time);
  check_window_size(config.size);
  if (config.msaa) check_msaa(*config.msaa);
  if (config.render_scale) check_render_scale(*config.render_scale);
  check_range("the dead zone", config.dead_zone, 0.0f, largest_dead_zone);
  check_local_players(config.local_players);
  check_range("threads", config.threads, 0, most_threads);
  check_not_negative("the rollback window", config.rollback_window.count());
  check_not_negative("the number of steps", config.stop_after_steps.value_or(0));
  check_not_negative("the number of frames", config.stop_after_frames.value_or(0));
  if (config.record_last) {
    check_record_last(*config.record_last);
    if (config.record.empty()) throw UsageError("--record-last goes with --record, which names the file");
  }
  if (config.on_divergence > OnDivergence::play_on)
    throw UsageError("on_divergence is not one of OnDivergence's values");
  if (config.seek && config.replay.empty()) throw UsageError("--seek goes with --replay");
  if (!config.load.empty() && !config.replay.empty()) {
    throw UsageError(
        "--load and --replay each say where to start: give one. A recording holds the save that it began with");
  }
  try {
    validate(config.physics);
    validate(config.bindings);
    for (const TimedInput& input : config.script) {
      check_not_negative("a scripted input's time", input.time.count());
      validate(input.event);
    }
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace tactus
