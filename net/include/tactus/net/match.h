#pragma once

#include <tactus/net/transport.h>
#include <tactus/scene/player.h>

#include <filesystem>

namespace tactus {

class Runner;

/// How to be in a match. Config::local_players says how many play on this machine.
struct MatchOptions {
  int players = 2;         ///< For a host: it starts when so many are there, its own included. From 1 to 8.
  bool spectate = false;   ///< Whether nobody plays on this machine.
  std::string password{};  ///< That all must know. It never crosses the wire.
  std::filesystem::path desync_folder = ".";  ///< For both states of the first three desyncs. Empty for none.
};

/// How far a Runner has got with a match.
enum class MatchPhase {
  none,        ///< It has never been in one.
  connecting,  ///< It is waiting for the host's answer, or for its save.
  waiting,     ///< For more players.
  playing,     ///< Or spectating.
  over,        ///< It has left or been refused, or the host has gone. The run goes on alone.
};

/// One machine of a match, as the host measured it in the last second.
struct PeerStatus {
  int number = 0;                   ///< 0 for the host; guests count on as they come.
  std::vector<PlayerId> players{};  ///< None for a spectator.
  Duration ping{};                  ///< To the host and back.
  float loss = 0;                   ///< The share of its packets that did not reach the host.
  Duration lead{};                  ///< How far its steps are ahead of the host's.
  StepIndex rollback = 0;           ///< The steps of its deepest rollback.
  std::int64_t bytes_sent = 0;      ///< A second, with 38 bytes of headers for each packet.
  std::int64_t bytes_received = 0;  ///< Likewise.

  /// Names its fields.
  void state(State& state);
};

/// A match, for a menu or the overlay.
struct MatchStatus {
  MatchPhase phase = MatchPhase::none;  ///< How far it has got.
  std::string address{};                ///< Where the host listens.
  std::string ending{};                 ///< Why it is over, unless this peer left by itself.
  int number = 0;                       ///< This peer's, among `peers`.
  std::vector<PlayerId> own_players{};  ///< Whom this machine plays: for the camera, and never for a step.
  int players_wanted = 0;               ///< For the start.
  StepIndex input_delay = 0;            ///< The steps from a key's press to its effect.
  std::int64_t desyncs = 0;             ///< This peer's, or for a host all guests'.
  std::string last_desync{};            ///< Its step, its first field and both values.
  std::vector<PeerStatus> peers{};      ///< The host first.

  /// Whether it is connecting, waiting or playing.
  [[nodiscard]] bool active() const { return phase != MatchPhase::none && phase != MatchPhase::over; }
};

/// Hosts a match from the present state. It is a command, like the Runner's own. Throws if the run cannot be in a
/// match: it is on Bullet, a replay, being baked, or in one already.
///
///     if (ImGui::Button("Host")) open_match(frame.runner, listen_on("0.0.0.0:7777"));
void open_match(Runner& runner, std::unique_ptr<Transport> transport, const MatchOptions& options = {});

/// Likewise joins one, and takes on the host's state. match_status tells what comes of it.
void join_match(Runner& runner, std::unique_ptr<Transport> transport, const MatchOptions& options = {});

/// Goes on alone from the confirmed step. If the host leaves, the match is over for all. With no match it does nothing.
void leave_match(Runner& runner);

/// Of the Runner's present or latest match. It is valid until the next is opened or joined. A step cannot ask.
const MatchStatus& match_status(const Runner& runner);

}  // namespace tactus
