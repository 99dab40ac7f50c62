#include "runner/src/tools/state_watch.h"

#include <tactus/core/error.h>

namespace tactus {

void StateWatch::after(const StateFunction& app_state) {
  save_state(app_state, after_);
  if (after_ == before_) return;
  const std::vector<StateField> changed = list_state(app_state);
  restore_state(app_state, before_);
  fail("it changed the app's simulation state (",
       first_difference(list_state(app_state), changed).value_or("a NaN's bits"),
       "), which only setup and steps may do: post an event, use frame.edit(), or leave the field out of state()");
}

}  // namespace tactus
