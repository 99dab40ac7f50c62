#pragma once

// Particles. Steps start them, so they rewind and roll back with the game.

#include "car.h"

namespace derby {

inline void strike_sparks(Scene& scene, Vec3 at, float speed) {
  scene.visuals().particles({.position = at,
                             .count = static_cast<int>(3 * std::min(speed, 25.0f)),
                             .lifetime = 600ms,
                             .spread = 0.6f * std::min(speed, 20.0f),
                             .acceleration = scene.gravity(),
                             .size = 0.1f,
                             .color = {4, 2.2f, 0.6f, 1},
                             .streak = 0.04f,
                             .blend = ParticleBlend::additive});
}

inline void splash(Scene& scene, Vec3 at, float speed) {
  scene.visuals().particles({.position = at,
                             .count = static_cast<int>(15 * std::min(speed, 16.0f)),
                             .duration = 200ms,
                             .extent = {2, 0, 2},
                             .velocity = up * std::min(3 + speed / 4, 7.0f),
                             .spread = 3,
                             .acceleration = scene.gravity(),
                             .size = 0.35f,
                             .color = {0.75f, 0.9f, 1, 0.8f}});
}

inline void light_fireworks(Scene& scene, Vec3 at, Team team) {
  scene.visuals().particles({.position = at,
                             .count = 1500,
                             .lifetime = 2200ms,
                             .velocity = up * 6.0f,
                             .spread = 32,
                             .acceleration = scene.gravity() * 0.3f,
                             .drag = 1.6f,
                             .size = 0.25f,
                             .color = {color_of(team) * 2.0f, 1},
                             .streak = 0.04f,
                             .blend = ParticleBlend::additive});
}

/// A flame while it boosts, and dust where its tyres slip.
inline void leave_trails(Step& step, const Car& car) {
  if (step.index % 2 != 0) return;
  const Body body = step.scene.body(car.node);
  if (car.boosting) {
    step.scene.visuals().particles({.position = body.pose().apply({0, -0.1f, 2}),
                                    .count = 8,
                                    .lifetime = 350ms,
                                    .velocity = body.linear_velocity() * 0.7f + body.pose().rotation * Vec3(0, 0, 5),
                                    .spread = 1.5f,
                                    .size = 0.6f,
                                    .end_size = 0.15f,
                                    .color = {color_of(car.team) * 2.0f + 0.3f, 0.7f},
                                    .blend = ParticleBlend::additive});
  }
  const Vehicle vehicle = step.scene.vehicle(car.node);
  for (int i = 0; i < vehicle.wheel_count(); ++i) {
    const Wheel wheel = vehicle.wheel(i);
    if (!wheel.ground || wheel.slip < 2) continue;
    step.scene.visuals().particles({.position = wheel.ground->point + 0.2f * up,
                                    .count = 1,
                                    .lifetime = 700ms,
                                    .velocity = body.linear_velocity() * 0.2f + up,
                                    .spread = 0.8f,
                                    .size = 0.5f,
                                    .end_size = 1.8f,
                                    .color = {0.6f, 0.58f, 0.45f, 0.35f}});
  }
}

}  // namespace derby
