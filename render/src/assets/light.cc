#include <tactus/core/state.h>
#include <tactus/render/light.h>

#include "core/internal/checks.h"

namespace tactus {

void Light::state(State& state) {
  state("kind", kind);
  state("color", color);
  state("intensity", intensity);
  state("range", range);
  state("inner_angle", inner_angle);
  state("outer_angle", outer_angle);
  state("casts_shadow", casts_shadow);
}

void validate(const Light& light) {
  if (light.kind < LightKind{} || light.kind > LightKind::spot) fail("light.kind is not one of LightKind's values");
  require_not_negative("light.color", light.color);
  require_not_negative("light.intensity", light.intensity);
  require_not_negative("light.range", light.range);
  require_positive("light.outer_angle", light.outer_angle);
  require_between("light.outer_angle", light.outer_angle, 0, pi / 2);
  require_between("light.inner_angle", light.inner_angle, 0, light.outer_angle);
}

}  // namespace tactus
