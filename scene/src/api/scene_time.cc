// Scene: simulation time, scheduled events and chance.

#include "scene/src/api/scene_checks.h"

namespace tactus {

Duration Scene::now() const { return data_.moment.value_or(data_.clock.start()); }

Duration Scene::after(Duration delay) const {
  if (delay < Duration::zero() || delay >= Duration::max() - now()) {
    fail("Scene::schedule_in: the delay must be from 0 to 292 years, not ", delay.count(), " ns");
  }
  return now() + delay;
}

EventId Scene::schedule(Duration time, EventData event) {
  data_.wall.check_simulation_write("Scheduling an event");
  if (time < data_.clock.start()) {
    fail("Scene::schedule_at: ", in_quotes(event.name), " is for ", time.count(), " ns, and the step began at ",
         data_.clock.start().count(), " ns; the simulation cannot schedule its own past");
  }
  return data_.events.push(time, std::move(event));
}

bool Scene::cancel(EventId event) {
  data_.wall.check_simulation_write("Scene::cancel");
  return data_.events.cancel(event);
}

Random& Scene::random() {
  data_.wall.check_simulation_write("Scene::random");
  return data_.random;
}

}  // namespace tactus
