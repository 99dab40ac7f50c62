#pragma once

#include <tactus/runner/poster.h>

#include <mutex>
#include <span>

#include "runner/src/step/arrival.h"

namespace tactus {

/// What has come from outside and is waiting for its step. Any thread may call it. What it holds is bounded, however
/// long no step runs.
class Inbox {
 public:
  PostId post(Arrival arrival, const Post& options);
  bool cancel(PostId id);
  /// The value of an edit of `field` that is still waiting.
  [[nodiscard]] std::optional<EventData> waiting_edit(std::string_view field) const;
  /// Takes no more posts.
  void close();

  /// From the user, for the next step that runs.
  void add_input(const InputEvent& event);
  void add_scripted(const TimedInput& input);
  /// Returns a scripted input that a step had taken.
  void put_back(const Arrival& scripted);

  /// Appends, in order, everything for the step that covers [first, next).
  void take(Duration first, Duration next, Arrivals& out);
  /// Appends, in order, what is for a time before `first`.
  void take_late(Duration first, Arrivals& out);
  /// The posts that found no room since the last call.
  [[nodiscard]] std::int64_t take_overflow();

  /// Drops what has no time of its own, except releases, so that no key sticks.
  void ignore_live();
  void clear();
  void shift(Duration offset);
  /// Moves the posts for `from` to `to`.
  void postpone(Duration from, Duration to);

 private:
  struct Waiting {
    Arrival arrival;
    PostId id{};

    // Reversed, so that a heap's top is the earliest. Ids break a tie, for senders that repeat a sequence number.
    bool operator<(const Waiting& other) const {
      return other.arrival < arrival || (!(arrival < other.arrival) && other.id < id);
    }
  };

  void fold_taps(Key key);
  void take_before(std::vector<Waiting>& heap, Duration time);
  void hand_over(Arrivals& out);

  mutable std::mutex mutex_;
  std::vector<InputEvent> input_;
  std::vector<Waiting> untimed_;
  std::vector<Waiting> timed_;     // A heap.
  std::vector<Waiting> scripted_;  // A heap.
  std::vector<Waiting> taken_;
  std::uint64_t posts_ = 0;
  std::uint64_t script_lines_ = 0;
  std::int64_t overflow_ = 0;
  bool closed_ = false;
};

}  // namespace tactus
