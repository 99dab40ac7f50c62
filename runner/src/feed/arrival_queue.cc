#include "runner/src/feed/arrival_queue.h"

#include <algorithm>
#include <set>

namespace tactus {
namespace {

// Ids break a tie, for senders that repeat a sequence number.
constexpr auto comes_later = [](const Letter& a, const Letter& b) {
  return b.arrival < a.arrival || (!(a.arrival < b.arrival) && b.id < a.id);
};

void push_letter(std::vector<Letter>& heap, Letter letter) {
  heap.push_back(std::move(letter));
  std::push_heap(heap.begin(), heap.end(), comes_later);
}

void pop_before(std::vector<Letter>& heap, Duration time, std::vector<Letter>& out) {
  while (!heap.empty() && heap.front().arrival.time < time) {
    std::pop_heap(heap.begin(), heap.end(), comes_later);
    out.push_back(std::move(heap.back()));
    heap.pop_back();
  }
}

const EventData& edit_in(const Arrival& arrival) { return std::get<FieldEdit>(arrival.what).field; }

}  // namespace

bool same_post(const Arrival& a, const Arrival& b) {
  const auto *one = std::get_if<EventData>(&a.what), *other = std::get_if<EventData>(&b.what);
  return one != nullptr && other != nullptr && !(a < b) && !(b < a) && one->name == other->name &&
         one->fields == other->fields;
}

void drop_repeated_posts(Arrivals& arrivals) {
  const auto tie = [](const Arrival& a, const Arrival& b) { return !(a < b); };
  if (std::adjacent_find(arrivals.begin(), arrivals.end(), tie) == arrivals.end()) return;
  std::set<std::tuple<Duration, Source, std::uint64_t, std::string, std::string>> seen;
  std::erase_if(arrivals, [&](const Arrival& arrival) {
    const auto* event = std::get_if<EventData>(&arrival.what);
    return event != nullptr &&
           !seen.emplace(arrival.time, arrival.source, arrival.sequence, event->name, event->fields).second;
  });
}

std::int64_t ArrivalQueue::collect() {
  if (!mailbox_->has_news()) return 0;
  const detail::Mailbox::Tally tally = mailbox_->drain(in_hand_);
  for (Letter& letter : in_hand_) {
    letter.timed ? push_letter(timed_, std::move(letter)) : untimed_.push_back(std::move(letter));
  }
  in_hand_.clear();
  if (detail::Mailbox::worth_sweeping(untimed_.size() + timed_.size(), tally.valid)) {
    mailbox_->drop_invalid(untimed_);
    mailbox_->drop_invalid(timed_);
    std::make_heap(timed_.begin(), timed_.end(), comes_later);
  }
  return tally.refused;
}

void ArrivalQueue::add_edit(EventData edit) {
  std::erase_if(edits_, [&](const Arrival& old) { return edit_in(old).name == edit.name; });
  edits_.push_back({{}, Source::app, mailbox_->take_sequence(), FieldEdit{std::move(edit)}});
}

const EventData* ArrivalQueue::waiting_edit(std::string_view field) const {
  const EventData* latest = nullptr;
  for (const EventData& edit : under_way_) latest = edit.name == field ? &edit : latest;
  for (const Arrival& edit : edits_) latest = edit_in(edit).name == field ? &edit_in(edit) : latest;
  return latest;
}

std::vector<EventData> ArrivalQueue::waiting_edits() const {
  std::vector<EventData> edits = under_way_;
  for (const Arrival& edit : edits_) edits.push_back(edit_in(edit));
  return edits;
}

void ArrivalQueue::add_scripted(const TimedInput& input) {
  put_back({input.time, Source::script, script_lines_++, input.event});
}

void ArrivalQueue::put_back(const Arrival& scripted) { push_letter(scripted_, {scripted}); }

void ArrivalQueue::take(Duration first, Duration next, Arrivals& out) {
  pop_before(timed_, first, late_);
  in_hand_.swap(untimed_);
  for (Letter& letter : in_hand_) letter.arrival.time = first;
  pop_before(timed_, next, in_hand_);
  mailbox_->claim(in_hand_);

  for (Arrival& edit : edits_) {
    edit.time = first;
    in_hand_.push_back({std::move(edit)});
  }
  edits_.clear();
  pop_before(scripted_, next, in_hand_);
  hand_over(out);
}

void ArrivalQueue::take_late(Duration first, std::vector<Letter>& out) {
  out.clear();
  out.swap(late_);
  pop_before(timed_, first, out);
  mailbox_->claim(out);
  std::sort(out.rbegin(), out.rend(), comes_later);
}

std::vector<PostId> ArrivalQueue::timed_posts() const {
  std::vector<PostId> posts;
  for (const std::vector<Letter>* letters : {&timed_, &late_}) {
    for (const Letter& letter : *letters) posts.push_back(letter.id);
  }
  return posts;
}

void ArrivalQueue::skip_script(Duration time) {
  pop_before(scripted_, time, in_hand_);
  in_hand_.clear();
}

void ArrivalQueue::drop_untimed() {
  discard(untimed_);
  edits_.clear();
}

void ArrivalQueue::clear() {
  drop_untimed();
  discard(timed_);
  discard(late_);
  scripted_.clear();
}

void ArrivalQueue::shift(Duration offset) {
  for (std::vector<Letter>* letters : {&timed_, &late_, &scripted_}) {
    for (Letter& letter : *letters)
      letter.arrival.time = std::max(letter.arrival.time, Duration::min() - offset) + offset;
  }
}

void ArrivalQueue::postpone(Duration from, Duration to) {
  pop_before(timed_, to, late_);
  for (Letter& letter : late_) {
    const bool moves = letter.arrival.time == from;
    if (moves) letter.arrival.time = to;
    moves ? push_letter(timed_, std::move(letter)) : in_hand_.push_back(std::move(letter));
  }
  late_.clear();
  late_.swap(in_hand_);
}

void ArrivalQueue::discard(std::vector<Letter>& posts) {
  mailbox_->claim(posts);
  posts.clear();
}

void ArrivalQueue::hand_over(Arrivals& out) {
  std::sort(in_hand_.rbegin(), in_hand_.rend(), comes_later);
  for (Letter& letter : in_hand_) out.push_back(std::move(letter.arrival));
  in_hand_.clear();
}

}  // namespace tactus
