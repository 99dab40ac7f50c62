#pragma once

#include <tactus/core/transform.h>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

// Physics scenes in words that every engine can be given. Gravity is 9.81 m/s², and nothing is damped.
namespace tactus::bench {

struct PartSpec {
  enum class Kind { box, sphere, capsule, hull, mesh };

  Kind kind = Kind::box;
  Vec3 size{0};  ///< Full. Round kinds run along Y.
  Vec3 position{0};
  std::vector<Vec3> points{};
  std::vector<std::uint32_t> indices{};
};

/// For Bullet, its centre of mass must be at its origin. A mesh's triangles turn anticlockwise seen from outside.
using ShapeSpec = std::vector<PartSpec>;

struct BodySpec {
  int shape = 0;
  Pose pose{};
  float mass = 0;    ///< Zero is static.
  Vec3 velocity{0};  ///< Of its centre of mass.
  Vec3 spin{0};
  bool can_sleep = false;
  bool collides = true;
};

/// The two bodies do not collide.
struct JointSpec {
  enum class Kind { ball, cone_twist, hinge };

  Kind kind = Kind::ball;
  int a = 0;
  int b = -1;    ///< -1 is the fixed world.
  Pose frame{};  ///< In the world. The axis is its X.
  float swing = 0;
  float twist = 0;  ///< Either way about the axis.
};

struct PhysicsScene {
  std::vector<ShapeSpec> shapes;
  std::vector<BodySpec> bodies;
  std::vector<JointSpec> joints;
  float friction = 0.5f;  ///< Between any two bodies.
  float restitution = 0;
  float lost_below = -1;  ///< A body under this height has gone through the ground or off its edge.

  int add_shape(ShapeSpec shape) {
    shapes.push_back(std::move(shape));
    return static_cast<int>(shapes.size()) - 1;
  }
  void add_slab(Vec3 size, Vec3 position) {
    bodies.push_back({.shape = add_shape({{.size = size}}), .pose = {position}});
  }
  [[nodiscard]] bool has_sleepers() const {
    return std::any_of(bodies.begin(), bodies.end(), [](const BodySpec& body) { return body.can_sleep; });
  }
};

/// Boxes that tumble into a pit, ten layers of them.
PhysicsScene box_pile(int count);
/// Copies of that pile, side by side.
PhysicsScene box_piles(int piles, int count);
/// Spheres, capsules, hulls and compounds that fall into a bowl of triangles.
PhysicsScene mixed_bodies(int count);
/// Ragdolls of eleven bodies that fall on each other in heaps of four.
PhysicsScene ragdolls(int count);
/// A pile of `awake` boxes that never sleep, in a field of `asleep` that soon do.
PhysicsScene pile_among_sleepers(int awake, int asleep);
/// Thirty links of 0.25 m and 0.1 kg with a load, let go level.
PhysicsScene loaded_rope(float load);

// The kinds of scene that Box3D and Jolt measure themselves on.

/// `side`² pyramids of touching unit cubes, each one cube deep.
PhysicsScene pyramids(int side, int base);
/// 1,024 copies of a hull of 32 corners, which fall in 64 columns.
PhysicsScene hull_pile();
/// Rolling ground of 20,000 triangles, 300 m across.
PhysicsScene hills();
/// 1,764 boxes, balls, capsules and hulls that bounce on those hills.
PhysicsScene convex_on_mesh();
/// 75 figures of fourteen capsules that fall on hoops of triangles.
PhysicsScene ragdoll_rain();
/// A curtain of 50 × 50 balls on ball joints.
PhysicsScene joint_grid();
/// Ten compounds of 22 hulls, 53 m long, that topple onto 60,000 small triangles.
PhysicsScene falling_trees();

}  // namespace tactus::bench
