#include "runner/src/tools/state_watch.h"

#include <tactus/core/error.h>

#include "core/internal/state_rows.h"

namespace tactus {

void StateWatch::after(const StateFunction& app_state) {
  if (before_.matches(app_state)) return;
  StateCopy changed;
  changed.take(app_state);
  const auto as_in = [&](const StateCopy& copy) {
    return [&](State& state) {
      copy.restore(app_state);
      app_state(state);
    };
  };
  fail("it changed the app's simulation state (",
       first_difference_between(as_in(before_), as_in(changed)).value_or("a NaN's bits"),
       "), which only setup and steps may do: post an event, use frame.edit(), or leave the field out of state()");
}

}  // namespace tactus
