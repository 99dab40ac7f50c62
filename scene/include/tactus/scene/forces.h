#pragma once

#include <tactus/core/id.h>
#include <tactus/core/tag.h>
#include <tactus/physics/surface.h>
#include <tactus/render/material.h>

#include <optional>
#include <string>

namespace tactus {

/// A box of water, in which dynamic bodies float by the volume of their shapes. It is a node with a trigger, which can
/// be moved, scaled, turned about Y and removed. It stays level if that is tilted.
struct WaterDef {
  std::string name = "water";          ///< Its node's.
  Vec3 position{0};                    ///< Its middle, so the surface is half of `size.y` above this.
  Vec3 size{10, 2, 10};                ///< Metres.
  float density = 1000;                ///< Kg/m³.
  float drag = 1.5f;                   ///< The rate at which a sunken body as dense as it loses speed and spin; 1/s.
  float form_drag = 0.5f;              ///< The coefficient of the further drag that grows with the square of speed.
  Vec3 flow{0};                        ///< Its current; m/s.
  std::optional<Material> material{};  ///< By default clear and blue.
  Tag tag{};                           ///< Its node's, which trigger events report.
};

/// An explosion, for Scene::blast.
struct Blast {
  Vec3 center{0};        ///< Where, in world space.
  float radius = 5;      ///< Metres. The impulse falls evenly to nothing at this distance from a centre of mass.
  float impulse = 100;   ///< What a body at the centre gets; N·s. A negative one pulls.
  float max_speed = 30;  ///< The most that it changes a light body's velocity by; m/s.
  float lift = 0;        ///< Pushes as if from this far below the centre, which throws things up; metres.
  bool shielded = true;  ///< Whether static and kinematic bodies shelter what is behind them.
  Layers layers = Layers::all();  ///< Only bodies on one of these are pushed, or give shelter.
};

}  // namespace tactus
