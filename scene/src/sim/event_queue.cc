#include "scene/internal/event_queue.h"

#include <algorithm>

#include "core/internal/state_fields.h"
#include "scene/internal/sim_clock.h"

namespace tactus {
namespace {

void scheduled_fields(auto& fields, auto& scheduled) {
  fields("event", scheduled.event);
  fields("time", scheduled.due.time);
  fields("sequence", scheduled.due.sequence);
}

}  // namespace

EventId EventQueue::push(Duration time, EventData event) {
  const Due due{time, next_sequence_++, ids_.create()};
  slots_.resize(ids_.slots());
  slots_[due.id.index] = {due, std::move(event)};
  heap_.push_back(due);
  std::push_heap(heap_.begin(), heap_.end());
  return EventId{std::uint64_t{due.id.generation} << 32U | due.id.index};
}

bool EventQueue::cancel(EventId event) {
  const auto bits = static_cast<std::uint64_t>(event);
  const SlotId id{static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)};
  if (!ids_.contains(id)) return false;
  release(id);
  return true;
}

void EventQueue::clear() {
  for (std::uint32_t slot = 0; slot < ids_.slots(); ++slot) {
    if (ids_.live(slot)) release(ids_.id_at(slot));
  }
}

void EventQueue::shift(Duration offset) {
  for (Due& due : heap_) due.time += offset;
  for (Scheduled& slot : slots_) slot.due.time += offset;
}

EventData EventQueue::pop() {
  const SlotId id = heap_.front().id;
  EventData event = std::move(slots_[id.index].event);
  release(id);
  return event;
}

void EventQueue::release(SlotId id) {
  ids_.destroy(id);
  slots_[id.index] = {};
  const auto gone = [&](const Due& due) { return !ids_.contains(due.id); };
  if (heap_.size() > 2 * ids_.size() + 16) {
    std::erase_if(heap_, gone);
    std::make_heap(heap_.begin(), heap_.end());
  }
  while (!heap_.empty() && gone(heap_.front())) {
    std::pop_heap(heap_.begin(), heap_.end());
    heap_.pop_back();
  }
}

std::size_t EventQueue::bytes() const {
  std::size_t total = ids_.bytes() + heap_.size() * sizeof(Due) + slots_.size() * sizeof(Scheduled);
  for (const Scheduled& slot : slots_) total += slot.event.name.size() + slot.event.fields.size();
  return total;
}

void EventQueue::state(NamedFields& fields) {
  fields.pool(
      "scheduled", ids_, slots_, [](std::uint32_t /*slot*/) { return std::string("scheduled"); },
      [&](Scheduled& scheduled) { scheduled_fields(fields, scheduled); });
  fields("next_sequence", next_sequence_);
  if (!fields.restoring()) return;
  heap_.clear();
  for (std::uint32_t slot = 0; slot < ids_.slots(); ++slot) {
    if (!ids_.live(slot)) continue;
    if (slots_[slot].due.time < -latest_saved_time / 100) fail("in the saved state, an event is years overdue");
    slots_[slot].due.id = ids_.id_at(slot);
    heap_.push_back(slots_[slot].due);
  }
  std::make_heap(heap_.begin(), heap_.end());
}

void EventQueue::hash(Hasher& hasher) const {
  HashedFields fields(hasher);
  for (std::uint32_t slot = 0; slot < ids_.slots(); ++slot) {
    if (ids_.live(slot)) scheduled_fields(fields, slots_[slot]);
  }
  fields("next_sequence", next_sequence_);
  fields("ids", ids_);
}

}  // namespace tactus
