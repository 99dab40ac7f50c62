#pragma once

#include <algorithm>
#include <span>

#include "tests/physics/rig.h"

// Scenes whose right answer comes from physics, at the default settings. A test tries its scene at several masses,
// sizes, speeds or rates, and the first is the one in which such a fault was seen.
namespace tactus::test {

inline constexpr Vec3 unit_x{1, 0, 0}, unit_y{0, 1, 0}, unit_z{0, 0, 1};

/// From -1 to 1, with no pattern that matters.
inline float scatter(int index) { return std::sin(static_cast<float>(index) * 12.9898f); }

inline float degrees_between(Vec3 a, Vec3 b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)) / degrees(1);
}

inline float speed_of(const Body& body) { return glm::length(body.linear_velocity()); }
inline float spin_of(const Body& body) { return glm::length(body.angular_velocity()); }
/// Its own Y, in the world.
inline Vec3 up_of(const Body& body) { return body.pose().rotation * unit_y; }

/// Kinetic and potential, from y = 0.
inline float energy_of(std::span<const Body> bodies) {
  float energy = 0;
  for (const Body& body : bodies)
    energy += body.kinetic_energy() + body.mass() * standard_gravity * body.center_of_mass().y;
  return energy;
}

/// The greatest of some values. Once it has been given a NaN it stays one, and so fails every comparison.
struct Peak {
  void operator()(float next) {
    if (next > value || std::isnan(next)) value = next;
  }

  float value = 0;
};

/// A rig at the default settings.
class Yard : public Rig {
 public:
  explicit Yard(int rate = 120) : Rig({}, rate) {}

  /// With no mass it is static.
  Body solid(const Shape& shape, Vec3 position, float mass, BodyDef def = {}, Quat rotation = no_rotation) {
    def.shape = shape;
    return put(mass > 0 ? dynamic_body(mass, def) : static_body(def), position, rotation);
  }
  Body block(Vec3 size, Vec3 position, float mass, const BodyDef& def = {}, Quat rotation = no_rotation) {
    return solid(box_shape(size), position, mass, def, rotation);
  }
  /// Its top goes through the origin.
  Body ground(float width = 40, Surface surface = {}, Quat tilt = no_rotation) {
    return block({width, 1, width}, tilt * Vec3(0, -0.5f, 0), 0, {.surface = surface}, tilt);
  }

  /// The greatest that `measure()` is after any step of the next `seconds`.
  template <class Measure>
  float peak(float seconds, const Measure& measure) {
    Peak most;
    run(seconds, [&] { most(measure()); });
    return most.value;
  }
  /// How far `body` gets from where it is now.
  float farthest_move(const Body& body, float seconds) {
    const Vec3 start = at(body);
    return peak(seconds, [&] { return glm::distance(at(body), start); });
  }
};

}  // namespace tactus::test
