#pragma once

#include "runner/src/feed/mailbox.h"

namespace tactus {

/// Whether one is the other again, as when a packet comes twice.
bool same_post(const Arrival& a, const Arrival& b);
/// Keeps the first of each. They must be in order.
void drop_repeated_posts(Arrivals& arrivals);

/// The posts, edits and scripted input that are waiting for their steps. Only the Runner's thread uses it. What it
/// holds is bounded, however long no step runs.
class ArrivalQueue {
 public:
  [[nodiscard]] const std::shared_ptr<detail::Mailbox>& mailbox() const { return mailbox_; }
  /// Drains the mailbox, and returns how many posts had found no room.
  [[nodiscard]] std::int64_t collect();

  /// Takes the place of a waiting edit of the same field.
  void add_edit(EventData edit);
  /// Those that a match has taken for steps that have not run yet, in order. They still count as waiting.
  void set_edits_under_way(std::vector<EventData> edits) { under_way_ = std::move(edits); }
  /// The latest, or null if no edit of `field` is waiting.
  [[nodiscard]] const EventData* waiting_edit(std::string_view field) const;
  [[nodiscard]] std::vector<EventData> waiting_edits() const;
  void add_scripted(const TimedInput& input);
  /// Returns a scripted input that a step had taken.
  void put_back(const Arrival& scripted);

  /// Appends, in order, everything for the step that covers [first, next). Earlier posts stay, for `take_late`.
  void take(Duration first, Duration next, Arrivals& out);
  /// Replaces `out` with the posts, in order, for a time before `first`.
  void take_late(Duration first, std::vector<Letter>& out);

  /// Those that wait for a time of their own.
  [[nodiscard]] std::vector<PostId> timed_posts() const;
  /// Drops the scripted input before `time`.
  void skip_script(Duration time);
  /// Drops what has no time of its own.
  void drop_untimed();
  void clear();
  void shift(Duration offset);
  /// Moves the posts for `from` to `to`, which is no earlier.
  void postpone(Duration from, Duration to);

 private:
  void discard(std::vector<Letter>& posts);
  void hand_over(Arrivals& out);

  std::shared_ptr<detail::Mailbox> mailbox_ = std::make_shared<detail::Mailbox>();
  std::vector<Letter> untimed_;
  std::vector<Letter> timed_;     // A binary heap, with the earliest on top.
  std::vector<Letter> late_;      // Out of that heap, since their steps have run.
  std::vector<Letter> scripted_;  // A heap too.
  Arrivals edits_;
  std::vector<EventData> under_way_;
  std::vector<Letter> in_hand_;  // Empty between calls.
  std::uint64_t script_lines_ = 0;
};

}  // namespace tactus
