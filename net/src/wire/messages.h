#pragma once

#include <tactus/net/match.h>

#include "runner/internal/shared_run.h"

// All that crosses the wire, in save_state's encoding. The first three messages keep their places and their first
// fields in every protocol, so that any two releases can refuse each other with a reason.
namespace tactus::wire {

inline constexpr int protocol = 1;
inline constexpr std::size_t most_peers = 32;

/// Names and values that all peers must share.
using Terms = std::vector<std::pair<std::string, std::string>>;

/// A host's first word.
struct Challenge {
  std::string nonce;

  void state(State& state) { state("nonce", nonce); }
};

struct Hello {
  std::string proof;  ///< Of the password.
  Terms terms;
  int players = 0;

  void state(State& state);
};

/// Either side's last word. A reason is a sentence's end, as in "the host has refused this peer: …".
struct Goodbye {
  std::string reason;

  void state(State& state) { state("reason", reason); }
};

/// The host's state follows.
struct Welcome {
  int number = 0;
  int players_wanted = 0;
  bool started = false;

  void state(State& state);
};

/// A piece of a save. From a guest, it is of the state that it is about to report.
struct SavePart {
  std::uint64_t total = 0;
  std::string bytes;

  void state(State& state);
};

/// A guest has caught up, and can be seated.
struct Ready {
  void state(State& /*state*/) {}
};

/// A guest needs the host's state: at a step where they differ, or else the latest.
struct WantState {
  std::optional<StepIndex> check;
  bool with_assets = false;

  void state(State& state);
};

/// An entry of a stream, counted back from the stream's length.
struct Carried {
  std::uint64_t back = 0;
  std::string entry;

  void state(State& state);
};

/// What a peer says of itself in each packet.
struct Standing {
  StepIndex step = 0;
  /// A guest has no more turns for the steps before this one. From the host: nobody has.
  StepIndex through = 0;
  StepIndex rollback = 0;
};

/// The one message that may be lost.
struct Packet {
  std::uint64_t number = 0;    ///< From 1.
  std::uint64_t echo = 0;      ///< The latest number from the other side,
  std::uint32_t held_ms = 0;   ///< and how long ago that came.
  std::uint64_t received = 0;  ///< How many of the other side's entries have come, with no gap.
  std::uint64_t length = 0;    ///< Of its own stream. `standing.through` holds once all of that has come.
  Standing standing;
  std::vector<Carried> entries;

  void state(State& state);
};

using Message = std::variant<Challenge, Hello, Goodbye, Welcome, SavePart, Ready, WantState, Packet>;

struct Start {
  void state(State& /*state*/) {}
};

/// The receiver's input counts from `step` on.
struct Seating {
  std::vector<PlayerId> players;
  StepIndex step = 0;

  void state(State& state);
};

using PeerTable = std::vector<PeerStatus>;

/// What the streams hold. A guest's has only turns.
using Entry = std::variant<Turn, StateCheck, Start, Seating, PeerTable, RunEnd>;

Bytes encode(Message message);
std::string encode(Entry entry);
/// These two throw an Error unless it is whole, and each value is one that the Runner can take.
Message decode_message(std::span<const std::byte> bytes);
Entry decode_entry(std::string_view bytes);

}  // namespace tactus::wire
