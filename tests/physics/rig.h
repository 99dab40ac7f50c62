#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "core/internal/hasher.h"
#include "physics/internal/physics_world.h"
#include "tests/support/engine.h"
#include "tests/support/expect.h"

namespace tactus::test {

inline constexpr float standard_gravity = 9.81f;
inline const PhysicsSettings weightless{.gravity = Vec3(0)};
inline const PhysicsSettings sleepless{.sleeping = false};

/// A physics world with a step rate.
class Rig : public PhysicsWorld {
 public:
  explicit Rig(const PhysicsSettings& settings = {}, int rate = 120, Workers* workers = nullptr,
               LaneWidth lanes = LaneWidth::widest)
      : PhysicsWorld(under_test(settings), workers, nullptr, lanes), dt(1.0f / static_cast<float>(rate)) {}

  Body put(const BodyDef& def, Vec3 position, Quat rotation = no_rotation) {
    return body(add(def, {position, rotation}));
  }

  /// Its top is at y = 0.
  Body floor(Surface surface = {}) {
    return put(static_body({.shape = box_shape({100, 1, 100}), .surface = surface}), {0, -0.5f, 0});
  }

  /// One metre and one kilogram.
  Body crate(Vec3 position, Surface surface = {}) {
    return put(dynamic_body(1, {.shape = box_shape(Vec3(1)), .surface = surface}), position);
  }

  Body ball(Vec3 position, float radius = 0.5f, float mass = 1, Surface surface = {}) {
    return put(dynamic_body(mass, {.shape = sphere_shape(radius), .surface = surface}), position);
  }

  Joint join(const Body& a, const Body& b, const JointDef& def) { return joint(add_joint(a.id(), b.id(), def)); }
  Joint pin(const Body& a, const JointDef& def) { return joint(add_joint(a.id(), {}, def)); }

  /// Calls `after()` after each step.
  template <class After>
  void run(float seconds, const After& after) {
    for (long left = std::lround(seconds / dt); left > 0; --left) {
      step(dt);
      after();
    }
  }
  void run(float seconds) {
    run(seconds, [] {});
  }

  [[nodiscard]] Hash digest() const {
    Hasher hasher;
    hash(hasher);
    return hasher.finish();
  }

  float dt;
};

inline Vec3 at(const Body& body) { return body.pose().position; }

/// A sheet of `cells`² squares in the XZ plane, `size` across, at the heights that `height(x, z)` gives.
template <class Height>
Shape sheet_shape(int cells, float size, const Height& height) {
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;
  const std::uint32_t side = cells + 1;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const std::uint32_t row = i / side;
    const float x = size * (static_cast<float>(i % side) / cells - 0.5f);
    const float z = size * (static_cast<float>(row) / cells - 0.5f);
    positions.emplace_back(x, height(x, z), z);
    if (i % side + 1 < side && row + 1 < side)
      indices.insert(indices.end(), {i, i + side, i + 1, i + 1, i + side, i + side + 1});
  }
  return mesh_shape(positions, indices);
}

inline Shape flat_sheet_shape(int cells, float size) {
  return sheet_shape(cells, size, [](float, float) { return 0.0f; });
}

/// One of each kind of solid, each about `size` across.
inline std::vector<Shape> solid_shapes(float size) {
  const float r = size / 2;
  const std::vector<Vec3> rock = {{r, -r / 2, 0},         {-r, -r / 2, r / 3},   {0, r, 0},
                                  {0, -r, r / 4},         {r / 3, 0, r},         {-r / 4, r / 5, -r},
                                  {r / 2, r / 2, -r / 2}, {-r / 2, r / 2, r / 2}};
  return {box_shape({size, size * 0.8f, size * 0.9f}),
          sphere_shape(r),
          capsule_shape(r * 0.6f, size),
          cylinder_shape(r * 0.8f, size),
          cone_shape(r, size),
          hull_shape(rock),
          compound_shape({{.shape = box_shape({size, r / 2, r}), .pose = {{0, -r / 2, 0}}},
                          {.shape = sphere_shape(r / 2), .pose = {{r / 2, r / 4, 0}}}})};
}

}  // namespace tactus::test
