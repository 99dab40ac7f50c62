#pragma once

#include <tactus/core/random.h>

#include "tests/physics/cases/yard.h"
#include "tests/support/figure.h"

// Seeded scenes with no motor, force or moving kinematic body, about a metre above a floor.
namespace tactus::test {

enum class SceneKind { chain, tree, loop, ragdolls, heap };

inline constexpr std::array scene_kinds{SceneKind::chain, SceneKind::tree, SceneKind::loop, SceneKind::ragdolls,
                                        SceneKind::heap};

class RandomScene {
 public:
  RandomScene(Rig& rig, SceneKind kind, std::uint64_t seed, Vec3 site = Vec3(0))
      : rig_(rig), random_(seed), site_(site) {
    rig.put(static_body({.shape = box_shape({60, 1, 60})}), site + Vec3(0, -0.5f, 0));
    switch (kind) {
      case SceneKind::chain: add_links(false); break;
      case SceneKind::tree: add_links(true); break;
      case SceneKind::loop: add_loop(); break;
      case SceneKind::ragdolls: add_ragdolls(); break;
      case SceneKind::heap: add_heap(); break;
    }
  }

  std::vector<Body> bodies;
  std::vector<Joint> joints;

 private:
  bool chance(float share) { return random_.range(0.0f, 1.0f) < share; }
  // From 0.1 to 100 kg, and mostly light.
  float any_mass() {
    const float share = random_.range(0.0f, 1.0f);
    return 0.1f * (1 + 999 * share * share * share * share);
  }

  // Rods pass through each other, since they may start crossed, and land on the floor.
  Body add_rod(Vec3 from, Vec3 to) {
    const Vec3 size(0.06f, glm::distance(from, to), 0.1f);
    BodyDef def{.shape = chance(0.5f) ? box_shape(size) : capsule_shape(0.04f, size.y),
                .filter = {.layers = Layers::numbered(1), .collides_with = Layers::numbered(0)}};
    def.linear_velocity = random_.in_sphere() * 6.0f;
    def.angular_velocity = random_.in_sphere() * 10.0f;
    return bodies.emplace_back(
        rig_.put(dynamic_body(any_mass(), def), site_ + (from + to) / 2.0f, rotation_between(unit_y, to - from)));
  }

  void link(BodyId a, BodyId b, Vec3 place, bool only_swivels) {
    const Vec3 anchor = site_ + place, axis = random_.direction();
    const std::array defs{ball_joint({.anchor = anchor}),
                          hinge_joint({.anchor = anchor, .axis = axis}),
                          hinge_joint({.anchor = anchor, .axis = axis, .limit = {-0.6f, 1}}),
                          cone_twist_joint({.anchor = anchor, .axis = axis}),
                          slider_joint({.anchor = anchor, .axis = axis, .limit = {-0.1f, 0.1f}}),
                          fixed_joint({.anchor = anchor})};
    const auto choice = static_cast<std::size_t>(random_.range(0.0f, only_swivels ? 1.3f : 5.99f));
    joints.push_back(rig_.joint(rig_.add_joint(a, b, defs[choice])));
  }

  void add_links(bool branches) {
    const bool hangs = chance(0.6f), plain = chance(0.4f);
    std::vector<Vec3> tips;
    for (auto left = static_cast<int>(random_.range(2.0f, 16.0f)); left > 0; --left) {
      const float count = static_cast<float>(tips.size());
      const auto parent =
          static_cast<std::size_t>(branches ? random_.range(0.0f, 0.99f) * count : std::max(count - 1, 0.0f));
      const Vec3 from = tips.empty() ? Vec3(0, 3, 0) : tips[parent];
      Vec3 to = from + random_.direction() * random_.range(0.2f, 0.7f);
      if (to.y < 0.5f) to.y = 2 * from.y - to.y;
      const BodyId before = tips.empty() ? BodyId{} : bodies[parent].id();
      const Body rod = add_rod(from, to);
      if (before || hangs) link(rod.id(), before, from, plain);
      tips.push_back(to);
    }
  }

  void add_loop() {
    const auto count = static_cast<int>(random_.range(4.0f, 12.0f));
    const Quat tilt = random_.rotation();
    const auto corner = [&](int i) {
      return Vec3(0, 2, 0) +
             tilt *
                 (rotation_about(unit_y, 2 * pi * static_cast<float>(i % count) / static_cast<float>(count)) * unit_x);
    };
    for (int i = 0; i < count; ++i) add_rod(corner(i), corner(i + 1));
    for (int i = 0; i < count; ++i) link(bodies[(i + 1) % count].id(), bodies[i].id(), corner(i + 1), true);
    if (chance(0.5f)) link(bodies[0].id(), {}, corner(0), true);
  }

  void add_ragdolls() {
    for (const float height : {1.5f, 4.0f}) {
      const Pose pose{site_ + unit_y * height, random_.rotation()};
      const Vec3 velocity = unit_y * -random_.range(0.0f, 25.0f) + random_.in_sphere() * 2.0f;
      const std::size_t first = bodies.size();
      for (const FigureLimb& limb : figure_limbs()) {
        const Shape shape = capsule_shape(limb.radius, limb.height());
        const Pose place = pose * limb.pose();
        bodies.push_back(rig_.put(dynamic_body(1000 * shape.volume(), {.shape = shape, .linear_velocity = velocity}),
                                  place.position, place.rotation));
        if (limb.parent < 0) continue;
        const Vec3 anchor = pose.apply(limb.anchor), axis = pose.rotation * limb.axis;
        const Limit twist{-limb.twist, limb.twist};
        joints.push_back(rig_.join(
            bodies.back(), bodies[first + limb.parent],
            limb.swing == 0 ? hinge_joint({.anchor = anchor, .axis = axis, .limit = twist})
                            : cone_twist_joint({.anchor = anchor, .axis = axis, .swing = limb.swing, .twist = twist})));
      }
    }
  }

  void add_heap() {
    const std::vector<Shape> shapes = solid_shapes(0.5f);
    const bool alike = chance(0.5f);
    const Surface surface{.friction = random_.range(0.0f, 1.0f),
                          .restitution = chance(0.5f) ? random_.range(0.0f, 1.0f) : 0};
    for (std::size_t i = 0; i < 20; ++i) {
      BodyDef def{.shape = shapes[i % shapes.size()], .surface = surface};
      def.linear_velocity = random_.in_sphere();
      def.angular_velocity = random_.in_sphere() * 5.0f;
      const Vec3 place(i % 2, 1 + static_cast<int>(i / 4), i / 2 % 2);
      const float mass = alike ? 1 : any_mass();
      bodies.push_back(rig_.put(dynamic_body(mass, def), site_ + place * 0.85f, random_.rotation()));
    }
  }

  Rig& rig_;
  Random random_;
  Vec3 site_;
};

}  // namespace tactus::test
