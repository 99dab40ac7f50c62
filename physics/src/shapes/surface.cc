#include <tactus/physics/surface.h>

#include <algorithm>
#include <cmath>

#include "core/internal/checks.h"
#include "physics/src/shapes/shape_data.h"

namespace tactus {
namespace {

float combine_by(Combine rule, float a, float b) {
  switch (rule) {
    case Combine::average: return (a + b) * 0.5f;
    case Combine::minimum: return std::min(a, b);
    case Combine::multiply: return a * b;
    case Combine::maximum:
    case Combine::automatic: break;
  }
  return std::max(a, b);
}

}  // namespace

Surface combined(const Surface& a, const Surface& b) {
  const Combine material = std::min(a.friction_combine, b.friction_combine);
  const Combine bounce = std::min(a.restitution_combine, b.restitution_combine);
  const bool geometric = material == Combine::automatic && a.friction != b.friction;
  return {.friction = geometric ? std::sqrt(a.friction * b.friction) : combine_by(material, a.friction, b.friction),
          .rolling_friction = combine_by(material, a.rolling_friction, b.rolling_friction),
          .spinning_friction = combine_by(material, a.spinning_friction, b.spinning_friction),
          .restitution = combine_by(bounce, a.restitution, b.restitution),
          .friction_combine = material,
          .restitution_combine = bounce};
}

void require_valid(std::string_view field, const Surface& surface) {
  // The field's name is joined on only after a failure, so that a valid surface costs no allocation.
  try {
    require_not_negative("friction", surface.friction);
    require_not_negative("rolling_friction", surface.rolling_friction);
    require_not_negative("spinning_friction", surface.spinning_friction);
    require_between("restitution", surface.restitution, 0, 1);
    require_between("velocity's length", glm::length(surface.velocity), 0, 1e4f);
    if (surface.one_way != Vec3(0)) require_direction("one_way", surface.one_way);
    if (surface.friction_combine > Combine::automatic) fail("friction_combine is not a Combine rule");
    if (surface.restitution_combine > Combine::automatic) fail("restitution_combine is not a Combine rule");
  } catch (const Error& error) {
    fail(field, ".", error.what());
  }
}

void hash_surface(Hasher& hasher, const Surface& surface) {
  hasher.add(Vec4(surface.friction, surface.rolling_friction, surface.spinning_friction, surface.restitution));
  hasher.add(surface.friction_combine);
  hasher.add(surface.restitution_combine);
  if (surface.velocity != Vec3(0) || surface.one_way != Vec3(0))
    hasher.add(std::array{surface.velocity, surface.one_way});
}

}  // namespace tactus
