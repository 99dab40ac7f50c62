#include "scene/internal/roster.h"

#include <tactus/core/error.h>

#include <algorithm>

#include "core/internal/hasher.h"

namespace tactus {

std::size_t route_to_player(InputEvent& event, std::size_t players) {
  using Kind = InputEvent::Kind;
  if (event.kind == Kind::axis || event.kind == Kind::action) {
    return static_cast<std::size_t>(event.pad) < players
               ? static_cast<std::size_t>(std::exchange(event.pad, Pad::first))
               : 0;
  }
  if ((event.kind > Kind::up && event.kind != Kind::taps) || event.key < Key::pad_a) return 0;
  const int between_pads = static_cast<int>(on_pad(Key::pad_a, Pad::second)) - static_cast<int>(Key::pad_a);
  const int pad = (static_cast<int>(event.key) - static_cast<int>(Key::pad_a)) / between_pads;
  if (std::cmp_greater_equal(pad, players) || pad > static_cast<int>(Pad::fourth)) return 0;
  event.key = static_cast<Key>(static_cast<int>(event.key) - pad * between_pads);
  return pad;
}

Roster::Roster(int local_players) : listed_(local_players > 1) {
  for (int seat = 0; listed_ && seat < local_players; ++seat) seats_.push_back({static_cast<PlayerId>(seat)});
}

std::vector<PlayerId> Roster::ids(bool at_start) const {
  std::vector<PlayerId> ids;
  if (!listed_ && !at_start) ids.emplace_back();
  for (const Seat& seat : seats_) ids.push_back(seat.id);
  return ids;
}

void Roster::begin_step(bool at_start) {
  lone_player_joins_ = at_start;
  for (Seat& seat : seats_) seat.input.begin();
}

void Roster::end_step() {
  std::erase_if(seats_, [](const Seat& seat) { return seat.leaves; });
  for (Seat& seat : seats_) seat.joins = false;
}

void Roster::set_present(PlayerId player, bool present, InputContext& merged, std::vector<KeyEvent>& changes) {
  if (!std::exchange(listed_, true) && !lone_player_joins_) seats_.push_back({PlayerId{}, merged, false});
  const auto seat = std::ranges::lower_bound(seats_, player, {}, &Seat::id);
  const bool seated = seat != seats_.end() && seat->id == player;
  if (present && !seated) seats_.insert(seat, {player});
  if (present || !seated) return;
  apply(*seat, focus_lost(), merged, changes);
  for (const Pad pad : {Pad::first, Pad::second, Pad::third, Pad::fourth}) {
    for (int axis = 0; axis <= static_cast<int>(PadAxis::right_trigger); ++axis) {
      apply(*seat, pad_axis(static_cast<PadAxis>(axis), 0, pad), merged, changes);
    }
  }
  seat->leaves = true;
}

Source Roster::apply(InputEvent event, Source source, InputContext& merged, std::vector<KeyEvent>& changes) {
  if (!listed_) {
    merged.apply(event, &changes);
    return source;
  }
  if (seats_.empty()) return source;
  const std::optional<PlayerId> player = player_of(source);
  const auto seat = player ? std::ranges::find(seats_, *player, &Seat::id)
                           : seats_.begin() + static_cast<std::ptrdiff_t>(route_to_player(event, seats_.size()));
  if (seat == seats_.end() || seat->leaves) return source;
  apply(*seat, event, merged, changes);
  return source_of(seat->id);
}

// A key is held while anyone holds it, and every press counts. Of an axis or an action, the furthest from rest counts.
void Roster::apply(Seat& seat, const InputEvent& event, InputContext& merged, std::vector<KeyEvent>& changes) {
  const std::size_t first = changes.size();
  seat.input.apply(event, &changes);
  for (const KeyEvent& change : std::span(changes).subspan(first)) {
    merged.count(change, std::ranges::any_of(seats_, [&](const Seat& any) {
                   return std::ranges::binary_search(any.input.held(), change.key);
                 }));
  }
  if (event.kind == InputEvent::Kind::action || event.kind == InputEvent::Kind::focus_lost)
    merge_actions(seat, event, merged);
  if (event.kind < InputEvent::Kind::cursor || event.kind > InputEvent::Kind::axis) return;
  InputEvent joint = event;
  if (event.kind == InputEvent::Kind::axis) {
    joint.value.x = 0;
    for (const Seat& any : seats_) {
      const float position = any.input.position(event.axis, event.pad);
      if (std::abs(position) > std::abs(joint.value.x)) joint.value.x = position;
    }
  }
  merged.apply(joint);
}

void Roster::merge_actions(const Seat& changed, const InputEvent& event, InputContext& merged) const {
  for (const Action action : changed.input.actions()) {
    InputEvent joint = action_at(action, 0);
    for (const Seat& any : seats_) {
      if (std::abs(any.input.value_of(action)) > std::abs(joint.value.x)) joint.value.x = any.input.value_of(action);
    }
    joint.count = event.action == action ? event.count : 0;
    merged.apply(joint);
  }
}

void Roster::list(const InputContext& merged, std::vector<Player>& players) const {
  players.clear();
  if (!listed_) players.push_back({PlayerId{}, merged.input(), lone_player_joins_});
  for (const Seat& seat : seats_) players.push_back({seat.id, seat.input.input(), seat.joins, seat.leaves});
}

void Roster::set_listener(detail::InputListener* listener) {
  for (Seat& seat : seats_) seat.input.set_listener(listener);
}

void Roster::Seat::state(State& state) {
  state("id", id);
  state("input", input);
  state("joins", joins);
}

void Roster::state(State& state) {
  // Files from before there were players have none of these.
  if (state.restoring()) *this = Roster();
  state("listed", listed_);
  state("seats", seats_);
  if (!state.restoring()) return;
  const bool rising = std::ranges::adjacent_find(seats_, std::greater_equal(), &Seat::id) == seats_.end();
  if (!seats_.empty() && (!listed_ || !rising || static_cast<int>(seats_.back().id) >= most_players)) {
    fail("the saved state's players are impossible");
  }
}

Hash Roster::hash_with(Hash merged) {
  if (!listed_) return merged;
  return hash_state([&](State& state) {
    state("merged", merged);
    StateDispatch::list(state, "seats", seats_.size(), [&](std::size_t /*count*/) {
      for (Seat& seat : seats_) {
        state.group({}, [&] {
          state("id", seat.id);
          state.group("input", [&] { seat.input.hashed_state(state); });
          state("joins", seat.joins);
        });
      }
    });
  });
}

}  // namespace tactus
