#pragma once

#include <tactus/scene/player.h>

#include "scene/internal/input_context.h"

namespace tactus {

/// Which of `players` on one machine an event is for: each has the gamepad of its number, and the first has all else.
/// It changes the event to that player's own terms.
std::size_t route_to_player(InputEvent& event, std::size_t players);

/// The players of a simulation, each with its own input, and the merging of those into one. A copy is a snapshot.
///
/// A run that has only ever had one player keeps no list: that player's input is the merged one, and it adds nothing to
/// the hash.
class Roster {
 public:
  explicit Roster(int local_players = 1);

  [[nodiscard]] bool listed() const { return listed_; }
  [[nodiscard]] std::size_t size() const { return listed_ ? seats_.size() : 1; }
  /// Those who will be in the next step, unless they leave. Rising.
  [[nodiscard]] std::vector<PlayerId> ids(bool at_start) const;

  /// `at_start` says that no step has ever run.
  void begin_step(bool at_start);
  void end_step();

  /// `changes` gets the keys that come up when a player leaves.
  void set_present(PlayerId player, bool present, InputContext& merged, std::vector<KeyEvent>& changes);
  /// Gives an event to the player whose source it has, or else to a local one, and returns that player's source. It is
  /// ignored if its player is not there.
  Source apply(InputEvent event, Source source, InputContext& merged, std::vector<KeyEvent>& changes);

  /// Replaces `players`. They refer to this and to `merged`.
  void list(const InputContext& merged, std::vector<Player>& players) const;
  void set_listener(detail::InputListener* listener);

  /// Reading throws unless a roster can be so.
  void state(State& state);
  /// Only a list is hashed.
  [[nodiscard]] Hash hash_with(Hash merged);
  [[nodiscard]] std::size_t bytes() const { return seats_.size() * sizeof(Seat); }

 private:
  struct Seat {
    PlayerId id{};
    InputContext input{};
    bool joins = true;
    bool leaves = false;

    void state(State& state);
  };

  void apply(Seat& seat, const InputEvent& event, InputContext& merged, std::vector<KeyEvent>& changes);
  void merge_actions(const Seat& changed, const InputEvent& event, InputContext& merged) const;

  std::vector<Seat> seats_;  // By id.
  bool listed_ = false;
  bool lone_player_joins_ = false;  // During a step.
};

}  // namespace tactus
