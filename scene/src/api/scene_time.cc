// Scene: simulation time, scheduled events and chance.

#include <tactus/core/error.h>
#include <tactus/scene/scene.h>

#include "core/internal/wall.h"
#include "scene/internal/simulation.h"

namespace tactus {

Duration Scene::now() const { return simulation_.now(); }

Duration Scene::after(Duration delay) const {
  if (delay < Duration::zero() || delay >= Duration::max() - now()) {
    fail("Scene::schedule_in: the delay must be from 0 to 292 years, not ", delay.count(), " ns");
  }
  return now() + delay;
}

EventId Scene::schedule(Duration time, EventData event) {
  wall_.check_simulation_write("Scheduling an event");
  if (time < simulation_.clock().start()) {
    fail("Scene::schedule_at: ", in_quotes(event.name), " is for ", time.count(), " ns, and the step began at ",
         simulation_.clock().start().count(), " ns; the simulation cannot schedule its own past");
  }
  return simulation_.events().push(time, std::move(event));
}

bool Scene::cancel(EventId event) {
  wall_.check_simulation_write("Scene::cancel");
  return simulation_.events().cancel(event);
}

Random& Scene::random() {
  wall_.check_simulation_write("Scene::random");
  return simulation_.random();
}

}  // namespace tactus
