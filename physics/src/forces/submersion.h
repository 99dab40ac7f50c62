#pragma once

#include "physics/src/collision/proximity.h"

namespace tactus::sim {

/// A volume and its first moment, so that two can be added or subtracted.
struct Displacement {
  float volume = 0;
  Vec3 moment{0};  ///< About the origin of whatever displaces it, in world axes.
};

/// The part of a convex primitive that is below the height `level`. It is exact for spheres, boxes and hulls. The other
/// round kinds are taken to have sixteen sides, and their true volume.
Displacement below(const PlacedGeometry& convex, float level);

}  // namespace tactus::sim
