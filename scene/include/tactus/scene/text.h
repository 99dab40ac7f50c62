#pragma once

#include <tactus/core/id.h>
#include <tactus/render/font.h>

#include <optional>
#include <string>

namespace tactus {

/// Text, for Visuals::text. It is on the screen, unless it has a `node` or a `position`.
///
///     frame.visuals.text({.text = "2 : 1", .font = font_, .size = 64, .anchor = {0.5f, 0}, .offset = {0, 12}});
///     frame.visuals.text({.text = "Ada", .font = font_, .node = car_, .position = Vec3(0, 2, 0)});
struct TextDef {
  std::string text{};  ///< UTF-8, of up to 65,536 bytes. A newline starts a line.
  Font font{};         ///< It must have one.
  float size = 20;     ///< Of its em, in window points; up to 10,000.
  Vec4 color{1};       ///< Linear RGBA.
  Vec4 outline{0};     ///< The colour of a rim that keeps it legible on any background. By default none.
  Vec2 anchor{0};      ///< Where on the screen, in shares of the window from its top left corner.
  Vec2 offset{0};      ///< From there, or from its place in the world; window points, with Y down.
  /// The point of its box that goes there, in shares of that. By default `anchor`, which keeps it inside the window,
  /// and in the world the middle of its bottom.
  std::optional<Vec2> align{};
  NodeId node{};                   ///< Puts it over this node as that is drawn, in every view, and in front of all.
  std::optional<Vec3> position{};  ///< In the world, or from the node along the world's axes.
  bool in_metres = false;          ///< In the world: `size` is in metres, so that it shrinks with distance.
};

}  // namespace tactus
