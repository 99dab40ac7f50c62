#include "runner/src/save/run_settings.h"

#include <tactus/core/error.h>

#include "physics/internal/known_answers.h"
#include "physics/internal/physics_world.h"
#include "runner/internal/setting_checks.h"

namespace tactus {

RunSettings RunSettings::of(const Config& config) {
  RunSettings settings{tactus::simulation_version, config.name,       config.seed,    config.rate, config.max_steps,
                       config.time_scale,          config.start_time, config.physics, {},          config.notes,
                       config.local_players};
  for (const Flag& flag : config.flags) settings.flags.emplace_back(flag.name, flag.value);
  return settings;
}

void RunSettings::state(State& state) {
  state("simulation_version", simulation_version);
  state("app", app);
  state("seed", seed);
  state("rate", rate);
  state("max_steps", max_steps);
  state("time_scale", time_scale);
  state("start_time", start_time);
  state("physics", physics);
  state("flags", flags);
  state("notes", notes);
  state("engine", physics.engine);
  state("local_players", local_players);
  Hash answers = writers_bullet.value_or(bullet_answers(physics.engine));
  state("bullet_answers", answers);
  if (!state.restoring()) return;
  writers_bullet = answers;
  check();
}

void RunSettings::check() const {
  check_rate(rate);
  check_max_steps(max_steps);
  check_time_scale(time_scale);
  check_start_time(start_time);
  check_local_players(local_players);
  validate(physics);
}

void RunSettings::require_app(const Config& config, std::string_view file, std::string_view made) const {
  if (app == config.name) return;
  fail(file, ": this was ", made, " by the app ", in_quotes(app), ", not by ", in_quotes(config.name),
       "; if the app was renamed, set Config::name to its old name");
}

void RunSettings::warn_of_overrides(const Config& config, std::string_view file) const {
  const auto compare = [&](std::string_view flag, const std::string& given, const std::string& stored) {
    if (given == stored || std::ranges::count(config.given_flags, flag) == 0) return;
    config.log.warn(
        concat(file, ": this was made with ", flag, ' ', stored, ", which overrides the ", given, " given"));
  };
  compare("--seed", concat(config.seed), concat(seed));
  compare("--rate", concat(config.rate), concat(rate));
  compare("--local-players", concat(config.local_players), concat(local_players));
  for (const auto& [name, value] : flags) {
    for (const Flag& flag : config.flags) {
      if (flag.name == name) compare(name, in_quotes(flag.value), in_quotes(value));
    }
  }
}

std::optional<std::string> RunSettings::other_bullet() const {
  if (!writers_bullet || *writers_bullet == bullet_answers(physics.engine)) return std::nullopt;
  if (physics.engine != PhysicsEngine::bullet) {
    return "it was made with a Bullet that builds convex hulls differently from this one; use Bullet 3.24 or 3.25, "
           "compiled without fast-math, on both";
  }
  return "it was made with a Bullet that computes differently from this one (other compiler flags, such as fused "
         "multiply-adds, or another system's maths library); use the same build on both, or --engine tactus";
}

void RunSettings::apply_numbers(Config& config) const {
  config.seed = seed;
  config.rate = rate;
  config.start_time = start_time;
  config.physics = physics;
  config.local_players = local_players;
}

void RunSettings::apply_flags(Config& config, std::string_view file, const Log& log) const {
  constexpr int most_warnings = 20;
  int warnings = 0;
  for (const auto& [flag, value] : flags) {
    try {
      config.set_flag(flag, value);
    } catch (const UsageError& error) {
      if (++warnings > most_warnings) fail(file, ": it has over ", most_warnings, " flags that this app does not take");
      log.warn(concat(file, ": a recorded flag is left out: ", error.what()));
    }
  }
}

std::optional<std::string> kinds_difference(const RunSettings& a, const RunSettings& b) {
  if (a.app != b.app) return concat("the apps differ: ", in_quotes(a.app), " vs ", in_quotes(b.app));
  if (a.physics.engine == b.physics.engine) return std::nullopt;
  return concat("the engines differ: ", engine_name(a.physics.engine), " vs ", engine_name(b.physics.engine));
}

}  // namespace tactus
