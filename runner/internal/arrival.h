#pragma once

#include <tactus/scene/player.h>

#include <span>
#include <tuple>
#include <variant>

namespace tactus {

/// A new value, as State saves it, for one of the app's fields.
struct FieldEdit {
  EventData field;
  std::string tagged{};  ///< Only from a recording: the same as tagged values, which then count.

  void state(State& state) {
    field.state(state);
    state("tagged", tagged);
  }
};

struct RateChange {
  int rate = 0;

  void state(State& state) { state("rate", rate); }
};

/// A player joins or leaves.
struct PlayerChange {
  PlayerId player{};
  bool present = false;

  void state(State& state) {
    state("player", player);
    state("present", present);
  }
};

/// What turns the players that are `present` into those that are `wanted`.
std::vector<PlayerChange> changes_of_players(std::span<const PlayerId> present, std::span<const PlayerId> wanted);

/// Something that reaches the simulation from outside. A run is its settings and its arrivals, and nothing else.
struct Arrival {
  Duration time{};
  Source source = Source::app;
  std::uint64_t sequence = 0;
  std::variant<InputEvent, EventData, FieldEdit, RateChange, PlayerChange> what{};

  /// Recordings hold these names, and the variant's indices.
  void state(State& state) {
    state("time", time);
    state("source", source);
    state("sequence", sequence);
    state("what", what);
  }

  /// The order in which they reach the simulation.
  friend bool operator<(const Arrival& a, const Arrival& b) {
    return std::tie(a.time, a.source, a.sequence) < std::tie(b.time, b.source, b.sequence);
  }
};

using Arrivals = std::vector<Arrival>;

}  // namespace tactus
