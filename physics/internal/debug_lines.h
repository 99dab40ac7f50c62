#pragma once

#include <tactus/core/transform.h>
#include <tactus/physics/debug_layers.h>

#include <vector>

namespace tactus {

class PhysicsWorld;

struct DebugSegment {
  Vec3 from;
  Vec3 to;
  Vec3 color;  // Linear RGB.
  bool on_top = true;
};

namespace debug_colors {
inline const Vec3 awake{0.1f, 0.9f, 0.15f};
inline const Vec3 asleep{0.1f, 0.3f, 1};
inline const Vec3 fixed{0.45f};
inline const Vec3 kinematic{0.7f, 0.2f, 1};
inline const Vec3 trigger{1, 0.9f, 0.05f};
inline const Vec3 disabled{1, 0.02f, 0.02f};
inline const Vec3 bounds{0.03f, 0.2f, 0.2f};
inline const Vec3 contact{1, 0.25f, 0.02f};
inline const Vec3 joint{1};
inline const Vec3 mesh_bounds{0.6f, 0.45f, 0.1f};
}  // namespace debug_colors

/// Appends a wire picture of the world as the last step left it. Planes, and meshes too large to draw whole, are drawn
/// around `focus`.
void append_debug_lines(const PhysicsWorld& world, Vec3 focus, std::vector<DebugSegment>& out,
                        const DebugLayers& layers = {});
void append_box_lines(const Bounds& box, Vec3 color, std::vector<DebugSegment>& out);
/// In red, green and blue.
void append_axis_lines(const Pose& frame, float length, std::vector<DebugSegment>& out);

}  // namespace tactus
