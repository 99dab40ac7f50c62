#include "runner/src/feed/waiting_input.h"

#include <algorithm>

namespace tactus::detail {
namespace {

using InputKind = InputEvent::Kind;

// Up to this many waiting inputs keep their order. Beyond it, only their counts are kept.
constexpr std::size_t ordered_inputs = 512;

bool is_transition(const InputEvent& event) { return event.kind == InputKind::down || event.kind == InputKind::up; }

bool is_held(const InputEvent& action) { return ActionState{action.value.x}.held(); }

}  // namespace

void WaitingInput::take(Duration first, Arrivals& out) {
  if (waiting_.empty()) return;
  const Arrival earliest{first, Source::window};
  auto place = std::find_if(out.begin(), out.end(), [&](const Arrival& other) { return earliest < other; });
  place = out.insert(place, waiting_.size(), earliest);
  for (std::size_t i = 0; i < waiting_.size(); ++i) *place++ = {first, Source::window, i, waiting_[i]};
  waiting_.clear();
}

void WaitingInput::drop_presses() {
  std::erase_if(waiting_, [](const InputEvent& event) {
    if (event.kind == InputKind::action) return is_held(event) || event.count > 0;
    return event.kind != InputKind::up && event.kind != InputKind::cursor && event.kind != InputKind::axis;
  });
  for (auto event = waiting_.begin(); event != waiting_.end(); ++event) {
    waiting_.erase(std::remove(event + 1, waiting_.end(), InputEvent(*event)), waiting_.end());
  }
}

// A value takes the place of the last unless it presses or releases. When many wait, a press and its release fold.
void WaitingInput::add_action(const InputEvent& event) {
  const auto same = [&](const InputEvent& other) {
    return other.kind == event.kind && other.action == event.action && other.pad == event.pad;
  };
  auto last = std::find_if(waiting_.rbegin(), waiting_.rend(), same);
  if (last == waiting_.rend()) return waiting_.push_back(event);
  int taps = event.count;
  if (is_held(*last) != is_held(event)) {
    const auto before = std::find_if(std::next(last), waiting_.rend(), same);
    if (waiting_.size() <= ordered_inputs || before == waiting_.rend()) return waiting_.push_back(event);
    taps += last->count + 1;
    waiting_.erase(std::next(last).base());
    last = before;
  }
  last->value = event.value;
  last->count = std::min(last->count + taps, 1'000'000);
}

void WaitingInput::add(const InputEvent& event) {
  if (event.kind == InputKind::action) return add_action(event);
  if (event.kind >= InputKind::cursor && event.kind <= InputKind::axis) {
    // A step sees only where these end up, so one of each will do.
    for (InputEvent& earlier : waiting_) {
      if (earlier.kind != event.kind || earlier.axis != event.axis || earlier.pad != event.pad) continue;
      const bool adds_up = event.kind == InputKind::motion || event.kind == InputKind::wheel;
      earlier.value = adds_up ? earlier.value + event.value : event.value;
      return;
    }
  }
  if (is_transition(event)) {
    const auto last = std::find_if(waiting_.rbegin(), waiting_.rend(), [&](const InputEvent& other) {
      return is_transition(other) && other.key == event.key;
    });
    if (last != waiting_.rend() && last->kind == event.kind) return;
  }
  waiting_.push_back(event);
  if (waiting_.size() > ordered_inputs && is_transition(event)) fold_taps(event.key);
}

void WaitingInput::fold_taps(Key key) {
  // A key's transitions alternate. The first stays, since it may only confirm what is held; pairs after it fold.
  const auto of_key = [&](const InputEvent& event) { return is_transition(event) && event.key == key; };
  const auto first = std::find_if(waiting_.begin(), waiting_.end(), of_key) - waiting_.begin();
  auto spare = (std::count_if(waiting_.begin(), waiting_.end(), of_key) - 1) / 2 * 2;
  if (spare == 0) return;
  const int taps = static_cast<int>(spare / 2);
  waiting_.erase(std::remove_if(waiting_.begin() + first + 1, waiting_.end(),
                                [&](const InputEvent& event) { return of_key(event) && spare-- > 0; }),
                 waiting_.end());
  const auto folded = waiting_.begin() + first + 1;
  if (folded != waiting_.end() && folded->kind == InputKind::taps && folded->key == key && folded->count < 900'000) {
    folded->count += taps;
  } else {
    waiting_.insert(folded, {.kind = InputKind::taps, .key = key, .count = taps});
  }
}

}  // namespace tactus::detail
