#pragma once

#include <tactus/core/math.h>

#include <cstdint>

#include "tests/bench/compare.h"

// A hundred cars, each of which drives round its own circle at a steady speed, on one thread at 120 Hz.
namespace tactus::bench {

struct Fleet {
  static constexpr int cars = 100;
  static constexpr float mass = 1200;
  static constexpr float speed = 8;
  static constexpr float steer = 0.5f;
  static constexpr Vec3 body{1.8f, 0.6f, 4};
  static constexpr Vec3 wheel{0.8f, -0.2f, 1.3f};  ///< And its mirror images.

  static Vec3 start(int car) { return Vec3(car % 10 * 25 - 112, 1.2, (car - car % 10) / 10.0 * 25 - 112); }
  static float throttle(float now) { return glm::clamp((speed - now) / 2, 0.0f, 1.0f); }
  /// Shows that the cars were driving.
  static std::vector<Measure> measures(float sum_of_speeds) { return {{"mean m/s", sum_of_speeds / cars, 0.5}}; }

  std::vector<Vec3> points;  ///< The ground's triangles.
  std::vector<std::uint32_t> indices;
};

/// Null if Jolt is not in this build.
std::unique_ptr<Workload> make_jolt_fleet(const Fleet& fleet);

}  // namespace tactus::bench
