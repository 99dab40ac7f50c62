#pragma once

#include <tactus/core/transform.h>

#include <optional>

namespace tactus {

class State;

/// How a camera flattens space.
enum class Projection {
  perspective,   ///< Far things are smaller.
  orthographic,  ///< Size does not depend on distance.
};

/// A lens. The picture's shape decides how wide it sees.
struct Camera {
  Projection projection = Projection::perspective;  ///< Which of the next two fields counts.
  float fov = degrees(45);                          ///< Radians from the bottom of the picture to its top.
  float height = 10;                                ///< Metres from the bottom of an orthographic picture to its top.
  float near_plane = 0;                             ///< Metres to the nearest thing drawn; 0 suits it to the scene.
  float far_plane = 0;                              ///< Metres to the farthest thing drawn; 0 for no limit.

  /// Names its fields.
  void state(State& state);
  /// Exact equality.
  friend bool operator==(const Camera&, const Camera&) = default;
};

/// A camera in a place. It looks along its pose's -Z, with +Y up.
///
/// Window points count from the top left corner, in whatever unit `window` is given in. Pass the cursor with the
/// window's size, not the framebuffer's, and the screen's density does not matter.
struct View {
  Pose pose{.position = {0, 0, 10}};  ///< Where the camera is.
  Camera camera{};                    ///< Its lens.

  /// The world ray that is seen at `point`. In a window of no size, the camera's axis.
  [[nodiscard]] Ray ray(Vec2 point, Vec2 window) const;
  /// Where `world` is seen, which may be outside the window; nothing if it is behind a perspective camera.
  [[nodiscard]] std::optional<Vec2> project(Vec3 world, Vec2 window) const;
  /// Exact equality.
  friend bool operator==(const View&, const View&) = default;
};

/// A view from `eye` towards `target`, with +Y up.
View look_at(Vec3 eye, Vec3 target, const Camera& camera = {});

/// Throws if a field is out of range.
void validate(const Camera& camera);

}  // namespace tactus
