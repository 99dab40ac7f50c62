#pragma once

#include <tactus/scene/events.h>

#include <vector>

#include "core/internal/id_pool.h"

namespace tactus {

class NamedFields;

/// The events that the simulation has scheduled, in order of time and then of scheduling: a binary heap with lazy
/// deletion. A copy is a snapshot.
class EventQueue {
 public:
  EventId push(Duration time, EventData event);
  bool cancel(EventId event);
  void clear();
  /// Moves every event by `offset`.
  void shift(Duration offset);

  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  /// When the next one fires; Duration::max() if there is none.
  [[nodiscard]] Duration next_time() const { return heap_.empty() ? Duration::max() : heap_.front().time; }
  EventData pop();

  [[nodiscard]] std::size_t bytes() const;
  void state(NamedFields& fields);
  void hash(Hasher& hasher) const;

 private:
  using SlotId = Id<struct ScheduledEventKind>;

  struct Due {
    Duration time{};
    std::uint64_t sequence = 0;
    SlotId id;

    // Reversed, so that the heap's top is the earliest.
    bool operator<(const Due& other) const { return std::pair(time, sequence) > std::pair(other.time, other.sequence); }
  };

  struct Scheduled {
    Due due;
    EventData event;
  };

  void release(SlotId id);

  IdPool<SlotId> ids_;
  std::vector<Scheduled> slots_;
  std::vector<Due> heap_;  // May hold cancelled events, but never on top.
  std::uint64_t next_sequence_ = 0;
};

}  // namespace tactus
