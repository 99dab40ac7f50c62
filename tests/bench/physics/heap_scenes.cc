#include "tests/bench/physics/physics_scene.h"

#include <tactus/core/random.h>

#include <cmath>

namespace tactus::bench {
namespace {

using Part = PartSpec::Kind;

int grid_side(int count, int layers) {
  return static_cast<int>(std::ceil(std::sqrt(static_cast<float>(count) / layers)));
}

/// Place `index` of a grid that is filled layer by layer, and centred over the origin.
Vec3 grid_place(int index, int side) {
  const int layer = index / (side * side), row = index / side % side;
  return Vec3(index % side, layer, row) - Vec3(side - 1, 0, side - 1) * 0.5f;
}

constexpr float drop_spacing = 0.9f;  // Room for a half-metre box at any angle.

/// Drops `count` bodies, which take turns among `shapes`.
void drop_bodies(PhysicsScene& scene, int count, int side, float height, const std::vector<int>& shapes) {
  Random random(1);
  for (int i = 0; i < count; ++i) {
    scene.bodies.push_back({.shape = shapes[i % shapes.size()],
                            .pose = {grid_place(i, side) * drop_spacing + Vec3(0, height, 0), random.rotation()},
                            .mass = 1});
  }
}

void add_pile(PhysicsScene& scene, int count) {
  const int side = grid_side(count, 10);
  const float width = side * drop_spacing;
  for (const float sign : {-1.0f, 1.0f}) {
    scene.add_slab({1, 12, width}, {sign * (width + 1) / 2, 6, 0});
    scene.add_slab({width, 12, 1}, {0, 6, sign * (width + 1) / 2});
  }
  drop_bodies(scene, count, side, 0.5f, {scene.add_shape({{.size = Vec3(0.5f)}})});
}

PartSpec bumpy_bowl(int cells, float cell) {
  PartSpec bowl{.kind = Part::mesh};
  for (int i = 0; i < (cells + 1) * (cells + 1); ++i) {
    const Vec3 at = grid_place(i, cells + 1) * cell;
    bowl.points.emplace_back(at.x, 0.015f * glm::dot(at, at) + 0.15f * std::sin(1.3f * at.x) * std::sin(1.1f * at.z),
                             at.z);
    if (i % (cells + 1) == cells || i / (cells + 1) == cells) continue;
    const std::uint32_t here = i, below = i + cells + 1;
    bowl.indices.insert(bowl.indices.end(), {here, below, here + 1, here + 1, below, below + 1});
  }
  return bowl;
}

/// Opposite corners come in pairs, which keeps the centre of mass at the origin.
PartSpec pebble() {
  PartSpec hull{.kind = Part::hull};
  Random random(2);
  for (int i = 0; i < 8; ++i) {
    const Vec3 corner = random.direction() * Vec3(0.4f, 0.3f, 0.35f);
    hull.points.insert(hull.points.end(), {corner, -corner});
  }
  return hull;
}

struct Limb {
  Vec3 from, to;  // The centres of its caps. It hangs from its parent at `from`.
  float radius;
  int parent;
  JointSpec::Kind joint;
  float mass;
};

std::vector<Limb> ragdoll_limbs() {
  using Kind = JointSpec::Kind;
  std::vector<Limb> limbs{{{0, 0, 0}, {0, 0.15f, 0}, 0.13f, -1, Kind::ball, 12},
                          {{0, 0.28f, 0}, {0, 0.48f, 0}, 0.14f, 0, Kind::cone_twist, 18},
                          {{0, 0.68f, 0}, {0, 0.76f, 0}, 0.1f, 1, Kind::cone_twist, 5}};
  for (const float side : {-1.0f, 1.0f}) {
    const int arm = static_cast<int>(limbs.size());
    limbs.push_back({{side * 0.21f, 0.5f, 0}, {side * 0.47f, 0.5f, 0}, 0.05f, 1, Kind::cone_twist, 3});
    limbs.push_back({{side * 0.5f, 0.5f, 0}, {side * 0.78f, 0.5f, 0}, 0.045f, arm, Kind::hinge, 2});
    limbs.push_back({{side * 0.1f, -0.12f, 0}, {side * 0.1f, -0.48f, 0}, 0.07f, 0, Kind::cone_twist, 8});
    limbs.push_back({{side * 0.1f, -0.53f, 0}, {side * 0.1f, -0.92f, 0}, 0.055f, arm + 2, Kind::hinge, 4});
  }
  return limbs;
}

}  // namespace

PhysicsScene box_pile(int count) {
  PhysicsScene scene;
  scene.add_slab({100, 1, 100}, {0, -0.5f, 0});
  add_pile(scene, count);
  return scene;
}

PhysicsScene box_piles(int piles, int count) {
  const PhysicsScene one = box_pile(count);
  PhysicsScene scene;
  scene.shapes = one.shapes;
  for (int pile = 0; pile < piles; ++pile) {
    for (BodySpec body : one.bodies) {
      body.pose.position += grid_place(pile, grid_side(piles, 1)) * 101.0f;
      scene.bodies.push_back(body);
    }
  }
  return scene;
}

PhysicsScene mixed_bodies(int count) {
  PhysicsScene scene;
  scene.bodies.push_back({.shape = scene.add_shape({bumpy_bowl(64, 0.75f)})});
  const ShapeSpec dumbbell{{.size = {0.5f, 0.12f, 0.12f}},
                           {.kind = Part::sphere, .size = Vec3(0.3f), .position = {-0.25f, 0, 0}},
                           {.kind = Part::sphere, .size = Vec3(0.3f), .position = {0.25f, 0, 0}}};
  drop_bodies(scene, count, grid_side(count, 5), 2,
              {scene.add_shape({{.kind = Part::sphere, .size = Vec3(0.5f)}}),
               scene.add_shape({{.kind = Part::capsule, .size = {0.35f, 0.8f, 0.35f}}}), scene.add_shape({pebble()}),
               scene.add_shape(dumbbell)});
  return scene;
}

PhysicsScene ragdolls(int count) {
  PhysicsScene scene;
  const std::vector<Limb> limbs = ragdoll_limbs();
  for (const Limb& limb : limbs) {
    const float width = 2 * limb.radius;
    scene.add_shape({{.kind = Part::capsule, .size = {width, glm::distance(limb.from, limb.to) + width, width}}});
  }
  scene.add_slab({100, 1, 100}, {0, -0.5f, 0});
  Random random(3);
  for (int doll = 0; doll < count; ++doll) {
    const Quat lying = rotation_about({0, 1, 0}, random.range(0, 2 * pi)) * rotation_about({1, 0, 0}, pi / 2);
    const Pose root{grid_place(doll, grid_side(count, 4)) * Vec3(2.2f, 0.6f, 2.2f) + Vec3(0, 0.5f, 0), lying};
    const int first = static_cast<int>(scene.bodies.size());
    for (int i = 0; i < std::ssize(limbs); ++i) {
      const Limb& limb = limbs[i];
      const Vec3 along = limb.to - limb.from;
      scene.bodies.push_back({.shape = i,
                              .pose = root * Pose{limb.from + along / 2.0f, rotation_between({0, 1, 0}, along)},
                              .mass = limb.mass});
      if (limb.parent < 0) continue;
      const bool hinge = limb.joint == JointSpec::Kind::hinge;
      const Quat axes = rotation_between({1, 0, 0}, hinge ? glm::cross(along, Vec3(0, 0, 1)) : along);
      scene.joints.push_back(
          {limb.joint, first + i, first + limb.parent, root * Pose{limb.from, axes}, 0.7f, hinge ? 1.0f : 0.4f});
    }
  }
  return scene;
}

PhysicsScene pile_among_sleepers(int awake, int asleep) {
  PhysicsScene scene;
  scene.add_slab({200, 1, 200}, {0, -0.5f, 0});
  add_pile(scene, awake);
  const int box = scene.bodies.back().shape;
  const int side = grid_side(asleep, 1) + 2;
  for (int i = 0; asleep > 0; ++i) {
    const Vec3 place = grid_place(i, side) + Vec3(0, 0.25f, 0);
    if (std::abs(place.x) < 4 && std::abs(place.z) < 4) continue;
    scene.bodies.push_back({.shape = box, .pose = {place}, .mass = 1, .can_sleep = true});
    --asleep;
  }
  return scene;
}

PhysicsScene loaded_rope(float load) {
  constexpr int links = 30;
  constexpr float length = 0.25f;
  PhysicsScene scene;
  const int link = scene.add_shape({{.kind = Part::capsule, .size = {0.06f, length + 0.06f, 0.06f}}});
  for (int i = 0; i < links; ++i) {
    scene.bodies.push_back(
        {.shape = link, .pose = {{(i + 0.5f) * length, 0, 0}, rotation_between({0, 1, 0}, {1, 0, 0})}, .mass = 0.1f});
  }
  scene.bodies.push_back({.shape = scene.add_shape({{.kind = Part::sphere, .size = Vec3(0.3f)}}),
                          .pose = {{links * length, 0, 0}},
                          .mass = load});
  for (int i = 0; i <= links; ++i) scene.joints.push_back({.a = i, .b = i - 1, .frame = {{i * length, 0, 0}}});
  return scene;
}

}  // namespace tactus::bench
