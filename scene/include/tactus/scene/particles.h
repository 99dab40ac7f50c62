#pragma once

#include <tactus/core/id.h>
#include <tactus/core/time.h>
#include <tactus/render/image.h>

#include <optional>

namespace tactus {

/// How a particle mixes with what is behind it.
enum class ParticleBlend : std::uint8_t {
  soft,      ///< It hides that, as smoke does.
  additive,  ///< It brightens that, as a spark does.
};

/// Particles, for Visuals::particles: unlit billboards that touch nothing. Each one's place follows from simulation
/// time, so they pause, slow down and go back with the run.
///
///     step.scene.visuals().particles({.position = contact.point, .count = 40, .spread = 6});
struct ParticleDef {
  NodeId node{};                                ///< What they all ride on, if anything. They hide and end with it.
  Vec3 position{0};                             ///< Where they are born; in the node's space, or the world.
  int count = 32;                               ///< From 0 to 1,000,000.
  Duration lifetime = std::chrono::seconds(1);  ///< Of each; up to an hour.
  Duration duration{};   ///< Over which they are born, one after another; up to an hour. Zero is a burst.
  bool loop = false;     ///< Whether each is born again after every lifetime, for as long as `node` or the scene lasts.
  Vec3 extent{0};        ///< The size of the box that they are born in, along the world's axes.
  Vec3 velocity{0};      ///< That all start with; m/s, turned with the node.
  float spread = 2;      ///< The most that each has on top of that, in any direction; m/s.
  Vec3 acceleration{0};  ///< Such as gravity; m/s², in the world.
  float drag = 0;        ///< The rate at which they lose speed; 1/s.
  float size = 0.1f;     ///< Metres across, at birth.
  std::optional<float> end_size{};            ///< At death. By default the same.
  Vec4 color{1};                              ///< Linear RGBA, at birth.
  std::optional<Vec4> end_color{};            ///< At death. By default the same, faded out.
  float streak = 0;                           ///< Stretches each over the way that it goes in this many seconds.
  float vary = 0.4f;                          ///< The share by which each one's life and size may fall short; 0 to 1.
  ParticleBlend blend = ParticleBlend::soft;  ///< How they mix.
  Image image{};                              ///< By default a soft disc.
};

}  // namespace tactus
