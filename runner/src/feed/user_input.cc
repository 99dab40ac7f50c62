#include "runner/src/feed/user_input.h"

#include <algorithm>

namespace tactus::detail {
namespace {

using InputKind = InputEvent::Kind;

// Up to this many waiting inputs keep their order. Beyond it, only their counts are kept.
constexpr std::size_t ordered_inputs = 512;

bool is_transition(const InputEvent& event) { return event.kind == InputKind::down || event.kind == InputKind::up; }

}  // namespace

void UserInput::begin_frame() {
  frame_.begin();
  for (const InputEvent& event : incoming_) {
    validate(event);
    if (reaches_steps_ && event.kind == InputKind::focus_lost) {
      // Only the user's keys come up, not a script's.
      for (const Key key : frame_.held()) send(key_up(key));
    } else if (reaches_steps_) {
      send(event);
    }
    frame_.apply(event);
  }
  incoming_.clear();
}

void UserInput::take(Duration first, Arrivals& out) {
  if (waiting_.empty()) return;
  const Arrival earliest{first, Source::window};
  auto place = std::find_if(out.begin(), out.end(), [&](const Arrival& other) { return earliest < other; });
  place = out.insert(place, waiting_.size(), earliest);
  for (std::size_t i = 0; i < waiting_.size(); ++i) *place++ = {first, Source::window, i, waiting_[i]};
  waiting_.clear();
}

void UserInput::drop_presses() {
  std::erase_if(waiting_, [](const InputEvent& event) {
    return event.kind != InputKind::up && event.kind != InputKind::cursor && event.kind != InputKind::axis;
  });
  for (auto event = waiting_.begin(); event != waiting_.end(); ++event) {
    waiting_.erase(std::remove(event + 1, waiting_.end(), InputEvent(*event)), waiting_.end());
  }
}

void UserInput::reconcile(const InputContext& steps) {
  const Input& user = input();
  for (const Key key : steps.held()) {
    if (!user.held(key)) send(key_up(key));
  }
  if (!reaches_steps_) return;
  // Hosts report only changes of these, so the steps would not learn of them otherwise.
  const Input& seen = steps.input();
  if (user.cursor() != seen.cursor()) send(cursor_at(user.cursor()));
  for (const Pad pad : {Pad::first, Pad::second, Pad::third, Pad::fourth}) {
    for (const PadAxis axis : {PadAxis::left_x, PadAxis::left_y, PadAxis::right_x, PadAxis::right_y,
                               PadAxis::left_trigger, PadAxis::right_trigger}) {
      if (user.axis(axis, pad) != seen.axis(axis, pad)) send(pad_axis(axis, user.axis(axis, pad), pad));
    }
  }
}

void UserInput::send(const InputEvent& event) {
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

void UserInput::fold_taps(Key key) {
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
