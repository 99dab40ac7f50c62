#pragma once

#include <tactus/physics/body.h>

#include <limits>

namespace tactus {

/// Which bodies a query sees.
struct QueryFilter {
  Layers layers = Layers::all();  ///< Only colliders on one of these.
  NodeId ignore{};                ///< Not this node's body.
  BodyId ignore_body{};           ///< Nor this body.
  bool triggers = false;          ///< Whether triggers count.
};

/// How far a ray goes, and which bodies it sees.
struct RayOptions {
  float max_distance = std::numeric_limits<float>::infinity();  ///< Metres.
  Layers layers = Layers::all();                                ///< Only colliders on one of these.
  NodeId ignore{};                                              ///< Not this node's body.
  BodyId ignore_body{};                                         ///< Nor this body.
  bool triggers = false;                                        ///< Whether triggers count.
};

/// Where a ray or a swept shape met a body. Of two at the same distance, the one with the lower body id is first.
struct Hit : BodyRef {
  Vec3 point{0};       ///< On the body's surface, in world space.
  Vec3 normal{0};      ///< Out of that surface, towards the ray or the shape; unit length.
  float distance = 0;  ///< How far the ray or the shape had gone; metres.
};

}  // namespace tactus
