#pragma once

namespace tactus {

/// What debug drawing shows while it is on.
struct DebugLayers {
  bool colliders = true;     ///< Solid shapes, coloured by kind and sleep.
  bool terrain = true;       ///< Planes, triangle meshes and height fields, near what is looked at. Things hide them.
  bool triggers = true;      ///< The shapes of triggers.
  bool body_bounds = true;   ///< The boxes around awake bodies.
  bool contacts = true;      ///< Contact points, with their normals.
  bool joints = true;        ///< Joints' frames.
  bool mesh_bounds = false;  ///< The boxes around meshes, by which they are culled.
  bool axes = false;         ///< Each node's X, Y and Z, in red, green and blue.

  /// Whether both show the same.
  friend bool operator==(const DebugLayers&, const DebugLayers&) = default;
};

}  // namespace tactus
