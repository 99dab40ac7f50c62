#include <tactus/core/error.h>
#include <tactus/scene/events.h>

#include "core/internal/state_bytes.h"

namespace tactus {

void EventData::state(State& state) {
  state("name", name);
  state("fields", fields);
}

void EventData::save(const StateFunction& visit) {
  fields.clear();
  StateWriter writer(fields);
  visit(writer);
}

void EventData::restore(const StateFunction& visit) const {
  try {
    restore_state(visit, std::as_bytes(std::span(fields)));
  } catch (const Error& error) {
    fail("event ", in_quotes(name), " was saved with other fields than its type has (", error.what(),
         "): give each type, and each change of a type, its own event_name");
  }
}

void KeyEvent::state(State& state) {
  state("key", key);
  state("down", down);
}

}  // namespace tactus
