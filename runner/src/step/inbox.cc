#include "runner/src/step/inbox.h"

#include <tactus/core/error.h>

#include <algorithm>

namespace tactus {
namespace {

using InputKind = InputEvent::Kind;

// Up to this many waiting inputs keep their order. Beyond it, only their counts are kept.
constexpr std::size_t ordered_inputs = 512;

const EventData* data_of(const Arrival& arrival) {
  const auto* edit = std::get_if<FieldEdit>(&arrival.what);
  return edit != nullptr ? &edit->field : std::get_if<EventData>(&arrival.what);
}

bool is_transition(const InputEvent& event) { return event.kind == InputKind::down || event.kind == InputKind::up; }

}  // namespace

PostId Poster::send(EventData event, const Post& options) const {
  if (options.source < Source::app) fail("a post's source must be Source::app or one made with sender()");
  return inbox_->post({.what = std::move(event)}, options);
}

bool Poster::cancel(PostId event) const { return inbox_->cancel(event); }

PostId Inbox::post(Arrival arrival, const Post& options) {
  const std::lock_guard lock(mutex_);
  if (closed_) return {};
  std::vector<Waiting>& queue = options.time ? timed_ : untimed_;
  if (options.replace) {
    std::erase_if(queue, [&](const Waiting& old) {
      return old.arrival.source == options.source && old.arrival.what.index() == arrival.what.index() &&
             data_of(old.arrival)->name == data_of(arrival)->name;
    });
    if (options.time) std::make_heap(timed_.begin(), timed_.end());
  }
  if (timed_.size() + untimed_.size() >= Poster::capacity) {
    ++overflow_;
    return {};
  }
  const PostId id{++posts_};
  arrival.time = options.time.value_or(Duration::zero());
  arrival.source = options.source;
  arrival.sequence = options.sequence.value_or(posts_);
  queue.push_back({std::move(arrival), id});
  if (options.time) std::push_heap(timed_.begin(), timed_.end());
  return id;
}

bool Inbox::cancel(PostId id) {
  const std::lock_guard lock(mutex_);
  const auto is_it = [&](const Waiting& waiting) { return waiting.id == id; };
  if (std::erase_if(untimed_, is_it) > 0) return true;
  if (std::erase_if(timed_, is_it) == 0) return false;
  std::make_heap(timed_.begin(), timed_.end());
  return true;
}

std::optional<EventData> Inbox::waiting_edit(std::string_view field) const {
  const std::lock_guard lock(mutex_);
  for (const Waiting& waiting : untimed_) {
    const auto* edit = std::get_if<FieldEdit>(&waiting.arrival.what);
    if (edit != nullptr && edit->field.name == field) return edit->field;
  }
  return std::nullopt;
}

void Inbox::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
}

void Inbox::add_input(const InputEvent& event) {
  const std::lock_guard lock(mutex_);
  if (event.kind >= InputKind::cursor && event.kind <= InputKind::axis) {
    // A step sees only where these end up, so one of each will do.
    for (InputEvent& earlier : input_) {
      if (earlier.kind != event.kind || earlier.axis != event.axis || earlier.pad != event.pad) continue;
      const bool adds_up = event.kind == InputKind::motion || event.kind == InputKind::wheel;
      earlier.value = adds_up ? earlier.value + event.value : event.value;
      return;
    }
  }
  if (is_transition(event)) {
    const auto last = std::find_if(input_.rbegin(), input_.rend(), [&](const InputEvent& other) {
      return is_transition(other) && other.key == event.key;
    });
    if (last != input_.rend() && last->kind == event.kind) return;
  }
  input_.push_back(event);
  if (input_.size() > ordered_inputs && is_transition(event)) fold_taps(event.key);
}

void Inbox::fold_taps(Key key) {
  // A key's transitions alternate. The first stays, since it may only confirm what is held; pairs after it fold.
  const auto of_key = [&](const InputEvent& event) { return is_transition(event) && event.key == key; };
  const auto first = std::find_if(input_.begin(), input_.end(), of_key) - input_.begin();
  auto spare = (std::count_if(input_.begin(), input_.end(), of_key) - 1) / 2 * 2;
  if (spare == 0) return;
  const int taps = static_cast<int>(spare / 2);
  input_.erase(std::remove_if(input_.begin() + first + 1, input_.end(),
                              [&](const InputEvent& event) { return of_key(event) && spare-- > 0; }),
               input_.end());
  const auto folded = input_.begin() + first + 1;
  if (folded != input_.end() && folded->kind == InputKind::taps && folded->key == key && folded->count < 900'000) {
    folded->count += taps;
  } else {
    input_.insert(folded, {.kind = InputKind::taps, .key = key, .count = taps});
  }
}

void Inbox::add_scripted(const TimedInput& input) {
  put_back({input.time, Source::script, script_lines_++, input.event});
}

void Inbox::put_back(const Arrival& scripted) {
  const std::lock_guard lock(mutex_);
  scripted_.push_back({scripted, {}});
  std::push_heap(scripted_.begin(), scripted_.end());
}

void Inbox::take(Duration first, Duration next, Arrivals& out) {
  const std::lock_guard lock(mutex_);
  // Another thread may have posted a late event since take_late. It waits for the next call of that.
  take_before(timed_, first);
  const std::size_t late = taken_.size();
  take_before(timed_, next);
  for (std::size_t i = 0; i < late; ++i) {
    timed_.push_back(std::move(taken_[i]));
    std::push_heap(timed_.begin(), timed_.end());
  }
  taken_.erase(taken_.begin(), taken_.begin() + static_cast<std::ptrdiff_t>(late));

  take_before(scripted_, next);
  for (std::size_t i = 0; i < input_.size(); ++i) taken_.push_back({{first, Source::window, i, input_[i]}, {}});
  input_.clear();
  for (Waiting& waiting : untimed_) {
    waiting.arrival.time = first;
    taken_.push_back(std::move(waiting));
  }
  untimed_.clear();
  hand_over(out);
}

void Inbox::take_late(Duration first, Arrivals& out) {
  const std::lock_guard lock(mutex_);
  take_before(timed_, first);
  hand_over(out);
}

std::int64_t Inbox::take_overflow() {
  const std::lock_guard lock(mutex_);
  return std::exchange(overflow_, 0);
}

void Inbox::ignore_live() {
  const std::lock_guard lock(mutex_);
  untimed_.clear();
  // Where the cursor and the sticks are stays too: the next live step needs it, and there is only one of each.
  std::erase_if(input_, [](const InputEvent& event) {
    return event.kind != InputKind::up && event.kind != InputKind::cursor && event.kind != InputKind::axis;
  });
  for (auto event = input_.begin(); event != input_.end(); ++event) {
    input_.erase(std::remove(event + 1, input_.end(), InputEvent(*event)), input_.end());
  }
}

void Inbox::clear() {
  const std::lock_guard lock(mutex_);
  input_.clear();
  untimed_.clear();
  timed_.clear();
  scripted_.clear();
}

void Inbox::shift(Duration offset) {
  const std::lock_guard lock(mutex_);
  for (std::vector<Waiting>* heap : {&timed_, &scripted_}) {
    for (Waiting& waiting : *heap)
      waiting.arrival.time = std::max(waiting.arrival.time, Duration::min() - offset) + offset;
  }
}

void Inbox::postpone(Duration from, Duration to) {
  const std::lock_guard lock(mutex_);
  if (timed_.empty() || timed_.front().arrival.time > from) return;
  for (Waiting& waiting : timed_) {
    if (waiting.arrival.time == from) waiting.arrival.time = to;
  }
  std::make_heap(timed_.begin(), timed_.end());
}

void Inbox::take_before(std::vector<Waiting>& heap, Duration time) {
  while (!heap.empty() && heap.front().arrival.time < time) {
    std::pop_heap(heap.begin(), heap.end());
    taken_.push_back(std::move(heap.back()));
    heap.pop_back();
  }
}

void Inbox::hand_over(Arrivals& out) {
  std::sort(taken_.rbegin(), taken_.rend());
  for (Waiting& waiting : taken_) out.push_back(std::move(waiting.arrival));
  taken_.clear();
}

}  // namespace tactus
