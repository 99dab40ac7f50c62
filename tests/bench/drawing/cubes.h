#pragma once

#include <tactus/core/id.h>
#include <tactus/core/transform.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "tests/bench/compare.h"

// A field of lit cubes, a node each, for Tactus and its peer to draw alike: one directional light worked out at the
// vertices, no shadow and a black background.
namespace tactus::bench {

struct CubeField {
  static constexpr int width = 1280;
  static constexpr int height = 720;
  static constexpr float fov = degrees(45);
  static constexpr float cube_size = 0.6f;

  /// `in_view` cubes fill the picture, and the rest of `count` surround them on the same plane.
  CubeField(int count, int in_view, bool all_moving);

  /// How far every cube is from its pose at `step`.
  static Vec3 sway(std::int64_t step);

  std::vector<Pose> poses;
  std::vector<NodeId>
      nodes;               ///< For the Tactus app to fill; made here so that it does not count as the engine's memory.
  float eye_distance = 0;  ///< The camera is on +Z and looks at the origin.
  bool moving = false;
  bool second_view = false;  ///< Whether the window is split between two views, each of which sees all that one would.
  int particles = 0;
};

/// Whether the driver draws anything: false under GALLIUM_NOOP=1.
bool draws_pixels();

/// Counts the triangles that `frame` sends to the current context, and the pixels of the bound framebuffer that it
/// leaves other than black. Nothing where no pixels are drawn.
std::vector<Measure> measure_picture(const std::function<void()>& frame);

std::unique_ptr<Workload> make_tactus_cubes(const CubeField& field);
std::unique_ptr<Workload> make_osg_cubes(const CubeField& field);
/// Whole frames with no GL, for measuring memory. It keeps a reference to `field`.
std::unique_ptr<Workload> make_gathered_cubes(CubeField& field);

/// Registers the rows that are measured both with and without pixels, with the targets of whichever this is.
bool add_cube_rows();

}  // namespace tactus::bench
