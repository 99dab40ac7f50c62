#pragma once

#include <tactus/physics/surface.h>

#include <string_view>

namespace tactus {

/// Throws an Error that names the bad member of `field`, such as "body.surface.friction".
void require_valid(std::string_view field, const Surface& surface);

/// For the visitors of core/internal/state_fields.h.
void surface_fields(auto& fields, auto& surface) {
  fields.plain("friction", surface.friction);
  fields.plain("rolling_friction", surface.rolling_friction);
  fields.plain("spinning_friction", surface.spinning_friction);
  fields.plain("restitution", surface.restitution);
  fields.plain("friction_combine", surface.friction_combine);
  fields.plain("restitution_combine", surface.restitution_combine);
  fields.unusual("surface_velocity", surface.velocity, Vec3(0));
  fields.unusual("one_way", surface.one_way, Vec3(0));
}

}  // namespace tactus
