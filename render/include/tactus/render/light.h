#pragma once

#include <tactus/core/math.h>

namespace tactus {

class State;

/// The form of a light.
enum class LightKind {
  directional,  ///< Parallel rays along -Z. The first in a scene takes the place of the environment's sun.
  point,        ///< From its position, in all directions.
  spot,         ///< From its position, in a cone about -Z.
};

/// A light, in glTF's units. Its node gives it a position and a direction. At exposure 1, a matt white surface that
/// faces about 3 lux is drawn white.
struct Light {
  LightKind kind = LightKind::point;  ///< Its form.
  Vec3 color{1};                      ///< Linear.
  float intensity = 10;               ///< Lux if directional, else candela: the lux at 1 m.
  float range = 0;                    ///< Metres at which it has faded out; 0 for as far as it can be seen.
  float inner_angle = 0;              ///< Radians from a spot's axis at which it starts to fade.
  float outer_angle = pi / 4;         ///< Radians from a spot's axis at which it is dark; at most pi / 2.
  bool casts_shadow = true;           ///< Heeded for the sun and for the four spots nearest to the camera.

  /// Names its fields.
  void state(State& state);
  /// Exact equality.
  friend bool operator==(const Light&, const Light&) = default;
};

/// Throws if a field is out of range.
void validate(const Light& light);

}  // namespace tactus
