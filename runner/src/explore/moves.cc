#include "runner/src/explore/moves.h"

#include <algorithm>
#include <set>

#include "runner/src/recording/input_words.h"

namespace tactus {

const InputEvent* PlayedMove::key() const {
  const InputEvent* event = input();
  return event != nullptr && event->kind <= InputEvent::Kind::up ? event : nullptr;
}

std::string PlayedMove::control() const {
  return input() != nullptr ? control_name(*input()) : words_for({.what = what});
}

PlayedMove move_of(const Arrival& arrival, const SimClock& clock) {
  return {clock.step(), arrival.what, arrival.source, std::max(arrival.time - clock.first_instant(), Duration::zero())};
}

void arrivals_of(std::span<const PlayedMove> moves, const SimClock& clock, Arrivals& out) {
  out.clear();
  for (auto move = std::ranges::lower_bound(moves, clock.step(), {}, &PlayedMove::step);
       move != moves.end() && move->step == clock.step(); ++move) {
    const Duration time = std::min(clock.first_instant() + move->offset, clock.next_instant() - Duration(1));
    out.push_back({time, move->source, out.size(), move->what});
  }
  std::sort(out.begin(), out.end());
}

void tidy_moves(Moves& moves, std::span<const Key> held_at_start) {
  std::ranges::stable_sort(moves, {}, [](const PlayedMove& move) { return std::pair(move.step, move.offset); });
  std::set<Key> held(held_at_start.begin(), held_at_start.end());
  Moves kept;
  for (PlayedMove& move : moves) {
    if (move.input() != nullptr && move.input()->kind == InputEvent::Kind::focus_lost) held.clear();
    const InputEvent* key = move.key();
    const bool counts = key == nullptr ||
                        (key->kind == InputEvent::Kind::down ? held.insert(key->key).second : held.erase(key->key) > 0);
    if (counts) kept.push_back(std::move(move));
  }
  moves = std::move(kept);
}

}  // namespace tactus
