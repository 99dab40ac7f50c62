#pragma once

#include <tactus/core/math.h>

#include <vector>

namespace tactus {

class PhysicsWorld;

struct DebugSegment {
  Vec3 from;
  Vec3 to;
  Vec3 color;  // Linear RGB.
};

struct DebugLayers {
  bool colliders = true;  // Green awake, blue asleep, grey static, violet kinematic, yellow triggers, red disabled.
  bool contacts = true;
  bool joints = true;
  bool bounds = true;  // Of the bodies that are awake.
  Vec3 eye{0};         // Planes, and meshes too large to draw whole, are drawn around this point.
};

/// Appends a wire picture of the world as the last step left it.
void append_debug_lines(const PhysicsWorld& world, const DebugLayers& layers, std::vector<DebugSegment>& out);

}  // namespace tactus
