#pragma once

#include <tactus/runner/config.h>
#include <tactus/runner/recording.h>

namespace tactus {

/// What a run was started with. A save and a recording hold it, so that `setup` can do again what it did.
struct RunSettings {
  int simulation_version = tactus::simulation_version;
  std::string app;
  std::uint64_t seed = 0;
  int rate = 0;
  int max_steps = 0;
  double time_scale = 1;
  Duration start_time{};
  PhysicsSettings physics;
  std::vector<std::pair<std::string, std::string>> flags;
  std::vector<std::pair<std::string, std::string>> notes{};
  int local_players = 1;
  /// Of the program that wrote a file. Settings that were not read from one are written with this program's.
  std::optional<Hash> writers_bullet{};

  static RunSettings of(const Config& config);
  /// Reading throws unless they are valid.
  void state(State& state);
  void check() const;

  /// Throws unless they are of the app that `config` is for. `made` is "recorded" or "saved".
  void require_app(const Config& config, std::string_view file, std::string_view made) const;
  /// Warns of each flag that the user gave and that these set to something else.
  void warn_of_overrides(const Config& config, std::string_view file) const;
  /// Why this program's Bullet cannot be expected to repeat the run, if it computes differently from the writer's.
  [[nodiscard]] std::optional<std::string> other_bullet() const;
  /// Gives `config` the seed, rate, start time and physics.
  void apply_numbers(Config& config) const;
  /// Sets the flags that `config` has, and warns of the others.
  void apply_flags(Config& config, std::string_view file, const Log& log) const;
};

/// Why two runs are not worth comparing step by step: they are of other apps or engines.
std::optional<std::string> kinds_difference(const RunSettings& a, const RunSettings& b);

}  // namespace tactus
