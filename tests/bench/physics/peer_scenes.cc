#include <tactus/core/random.h>

#include <cmath>

#include "tests/bench/physics/physics_scene.h"
#include "tests/bench/physics/tactus_engine.h"
#include "tests/support/figure.h"

namespace tactus::bench {
namespace {

/// At the density of water.
float mass_of(const PhysicsScene& scene, int shape) { return 1000 * tactus_shape(scene.shapes[shape]).volume(); }

/// Place `index` of `count` in a row whose middle is at zero.
float centred(int index, int count) { return index - (count - 1) / 2.0f; }

/// A sheet of cells with corners at `corner(column, row)`. It faces +Y if columns run along X and rows along Z.
template <class Corner>
PartSpec sheet(int columns, int rows, const Corner& corner) {
  PartSpec mesh{.kind = PartSpec::Kind::mesh};
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const auto here = static_cast<std::uint32_t>(mesh.points.size()), next = here + columns + 1;
      mesh.points.push_back(corner(column, row));
      if (row < rows && column < columns)
        mesh.indices.insert(mesh.indices.end(), {here, next, here + 1, here + 1, next, next + 1});
    }
  }
  return mesh;
}

/// A torus about Z.
PartSpec hoop(int cells, float radius, float tube_radius) {
  return sheet(cells, cells, [&](int column, int row) {
    const float round_tube = 2 * pi * (column % cells) / cells, round_hoop = 2 * pi * (row % cells) / cells;
    const float out = radius + tube_radius * std::cos(round_tube);
    return Vec3(out * std::cos(round_hoop), out * std::sin(round_hoop), tube_radius * std::sin(round_tube));
  });
}

ShapeSpec tree_trunk() {
  ShapeSpec trunk;
  float radius = 0.75f, bottom = 0;
  for (int i = 0; i < 22; ++i) {
    const float length = 1.5f + 2 * radius;
    PartSpec prism{.kind = PartSpec::Kind::hull, .position = {0, bottom + length / 2, 0}};
    for (int side = 0; side < 6; ++side) {
      for (const float end : {-0.5f, 0.5f}) {
        prism.points.emplace_back(radius * std::cos(side * pi / 3), end * length, radius * std::sin(side * pi / 3));
      }
    }
    trunk.push_back(prism);
    bottom += length;
    radius *= 0.95f;
  }
  return trunk;
}

PhysicsScene empty_scene(float friction) {
  PhysicsScene scene;
  scene.friction = friction;
  return scene;
}

}  // namespace

PhysicsScene pyramids(int side, int base) {
  PhysicsScene scene = empty_scene(0.6f);
  scene.add_slab({400, 1, 400}, {0, -0.5f, 0});
  const int cube = scene.add_shape({{.size = Vec3(1)}});
  for (int i = 0; i < side * side; ++i) {
    const Vec3 foot(centred(i % side, side) * (base + 2), 0.5f, centred(i / side, side) * 4);
    for (int layer = 0; layer < base; ++layer) {
      for (int k = 0; k < base - layer; ++k) {
        scene.bodies.push_back({.shape = cube, .pose = {foot + Vec3(centred(k, base - layer), layer, 0)}, .mass = 100});
      }
    }
  }
  return scene;
}

PhysicsScene hull_pile() {
  PhysicsScene scene = empty_scene(0.6f);
  scene.add_slab({400, 1, 400}, {0, -0.5f, 0});
  PartSpec rock{.kind = PartSpec::Kind::hull};
  Random random(4);
  for (int i = 0; i < 32; ++i) rock.points.push_back(random.direction() * 2.0f);
  const int shape = scene.add_shape({rock});
  const float mass = mass_of(scene, shape);
  for (int layer = 0; layer < 16; ++layer) {
    for (int i = 0; i < 64; ++i) {
      const Vec3 place(centred(i % 8, 8), layer + 0.5f, centred(i / 8, 8));
      scene.bodies.push_back({.shape = shape, .pose = {place * 4.0f}, .mass = mass});
    }
  }
  return scene;
}

PhysicsScene hills() {
  PhysicsScene scene = empty_scene(0.5f);
  scene.restitution = 0.6f;
  const PartSpec ground = sheet(100, 100, [](int i, int k) {
    return Vec3(3 * centred(i, 101), 5 + 5 * std::sin(i / 2.0f) * std::cos(k / 2.0f), 3 * centred(k, 101));
  });
  scene.bodies.push_back({.shape = scene.add_shape({ground})});
  return scene;
}

PhysicsScene convex_on_mesh() {
  using Kind = PartSpec::Kind;
  PhysicsScene scene = hills();
  const PartSpec kinds[] = {{.size = {1, 1.5f, 2}},
                            {.kind = Kind::sphere, .size = Vec3(1)},
                            {.kind = Kind::capsule, .size = {1, 2.5f, 1}},
                            {.kind = Kind::hull, .points = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}}};
  float height = 15;
  for (const PartSpec& kind : kinds) {
    const int shape = scene.add_shape({kind});
    const float mass = mass_of(scene, shape);
    for (int i = 0; i < 21 * 21; ++i) {
      const Vec3 place(7.5f * centred(i % 21, 21), height, 7.5f * centred(i / 21, 21));
      scene.bodies.push_back({.shape = shape, .pose = {place}, .mass = mass});
    }
    height += 2;
  }
  return scene;
}

PhysicsScene ragdoll_rain() {
  constexpr float tile = 15;
  PhysicsScene scene = empty_scene(0.6f);
  const std::vector<test::FigureLimb> limbs = test::figure_limbs();
  for (const test::FigureLimb& limb : limbs) {
    scene.add_shape({{.kind = PartSpec::Kind::capsule, .size = {2 * limb.radius, limb.height(), 2 * limb.radius}}});
  }
  const auto add_figure = [&](const Pose& root) {
    const int first = static_cast<int>(scene.bodies.size());
    for (int i = 0; i < std::ssize(limbs); ++i) {
      const test::FigureLimb& limb = limbs[i];
      scene.bodies.push_back({.shape = i, .pose = root * limb.pose(), .mass = mass_of(scene, i)});
      if (limb.parent < 0) continue;
      scene.joints.push_back({.kind = limb.swing > 0 ? JointSpec::Kind::cone_twist : JointSpec::Kind::hinge,
                              .a = first + i,
                              .b = first + limb.parent,
                              .frame = root * Pose{limb.anchor, rotation_between({1, 0, 0}, limb.axis)},
                              .swing = limb.swing,
                              .twist = limb.twist});
    }
  };

  const int floor =
      scene.add_shape({sheet(8, 8, [](int i, int k) { return Vec3(centred(i, 9), 0, centred(k, 9)) * (tile / 8); })});
  const int arch = scene.add_shape({hoop(16, 3.75f, 1)});
  Random random(5);
  for (int i = 0; i < 25; ++i) {
    const Vec3 middle(tile * centred(i % 5, 5), 0, tile * centred(i / 5, 5));
    for (const int shape : {floor, arch}) scene.bodies.push_back({.shape = shape, .pose = {middle}});
    for (const float height : {8.0f, 14.0f, 20.0f}) {
      const Vec3 place = middle + random.in_box({-1, height, -0.5f}, {1, height, 0.5f});
      add_figure({place, random.rotation()});
    }
  }
  return scene;
}

PhysicsScene joint_grid() {
  constexpr int side = 50;
  PhysicsScene scene;
  scene.lost_below = -2 * side;
  const int ball = scene.add_shape({{.kind = PartSpec::Kind::sphere, .size = Vec3(0.8f)}});
  const float mass = mass_of(scene, ball);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const int here = row * side + column;
      const Vec3 place(column, -row, 0);
      scene.bodies.push_back({.shape = ball, .pose = {place}, .mass = row > 0 ? mass : 0, .collides = false});
      if (row == 0) continue;
      scene.joints.push_back({.a = here, .b = here - side, .frame = {place + Vec3(0, 0.5f, 0)}});
      if (column > 0) scene.joints.push_back({.a = here, .b = here - 1, .frame = {place - Vec3(0.5f, 0, 0)}});
    }
  }
  return scene;
}

PhysicsScene falling_trees() {
  PhysicsScene scene = empty_scene(0.9f);
  const PartSpec ground = sheet(300, 100, [](int i, int k) {
    const float x = 0.5f * centred(i, 301), z = 0.5f * centred(k, 101);
    return Vec3(x, 0.4f * std::sin(0.1f * pi * x) * std::sin(0.2f * pi * z), z);
  });
  scene.bodies.push_back({.shape = scene.add_shape({ground})});
  const int trunk = scene.add_shape(tree_trunk());
  const Vec3 center = tactus_shape(scene.shapes[trunk]).center_of_mass();
  for (int i = 0; i < 10; ++i) {
    const Vec3 spin(0, 0, (i % 2 == 0 ? 1 : -1) * (0.25f + 0.25f * i / 9));
    scene.bodies.push_back({.shape = trunk,
                            .pose = {{0, 1, 3 * centred(i, 10)}},
                            .mass = mass_of(scene, trunk),
                            .velocity = glm::cross(spin, center),
                            .spin = spin});
  }
  return scene;
}

}  // namespace tactus::bench
