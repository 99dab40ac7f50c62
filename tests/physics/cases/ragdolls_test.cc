#include "tests/physics/cases/yard.h"
#include "tests/support/figure.h"

namespace tactus::test::ragdolls {

/// A trunk, a head, and four limbs of two capsules each. The trunk and head weigh 40 kg times `weight`.
std::vector<Body> add_doll(Yard& yard, const Pose& pose, float weight) {
  std::vector<Body> parts;
  const auto part = [&](const Shape& shape, Vec3 place, float mass) {
    const BodyDef cloth{.surface = {.rolling_friction = 0.01f}};
    return parts.emplace_back(yard.solid(shape, pose.apply(place), mass * weight, cloth, pose.rotation));
  };
  const auto socket = [&](Vec3 place) {
    return cone_twist_joint({.anchor = pose.apply(place), .axis = pose.rotation * unit_y});
  };
  const Body trunk = part(box_shape({0.34f, 0.6f, 0.2f}), {0, 0.3f, 0}, 35);
  yard.join(part(sphere_shape(0.11f), {0, 0.74f, 0}, 5), trunk, socket({0, 0.62f, 0}));
  const auto limbs = [&](Vec2 root, float length, float mass) {
    for (const float side : {-1.0f, 1.0f}) {
      const Vec3 top(side * root.x, root.y, 0), down(0, -length, 0);
      const Body upper = part(capsule_shape(length / 7, length), top + down * 0.5f, mass);
      const Body lower = part(capsule_shape(length / 8, length), top + down * 1.5f, mass / 2);
      yard.join(upper, trunk, socket(top));
      yard.join(lower, upper,
                hinge_joint({.anchor = pose.apply(top + down), .axis = pose.rotation * unit_x, .limit = {0, 2.3f}}));
    }
  };
  limbs({0.1f, 0}, 0.44f, 8);
  limbs({0.25f, 0.58f}, 0.3f, 2);
  return parts;
}

TEST(Ragdolls, ADollThatFallsComesToRest) {
  const struct {
    float weight;
    int rate, dolls;
  } falls[] = {{1, 120, 10}, {0.01f, 120, 3}, {1, 60, 5}, {1, 240, 3}};
  for (const auto& [weight, rate, dolls] : falls) {
    for (int i = 0; i < dolls; ++i) {
      SCOPED_TRACE(concat("doll ", i, ", ", weight, " times the weight, ", rate, " Hz"));
      Yard yard(rate);
      yard.ground();
      const Quat turn = rotation_about({scatter(i), 0.2f, scatter(i + 17)}, 0.4f + 0.2f * i);
      const std::vector<Body> parts = add_doll(yard, {{0, 2, 0}, turn}, weight);
      yard.run(8);
      Peak fastest;
      yard.run(2, [&] {
        for (const Body& part : parts) fastest(speed_of(part));
      });
      EXPECT_LE(fastest.value, 0.02f);
    }
  }
}

std::vector<Body> add_figure(Yard& yard, const Pose& pose, const BodyDef& def) {
  std::vector<Body> parts;
  for (const FigureLimb& limb : figure_limbs()) {
    const Shape shape = capsule_shape(limb.radius, limb.height());
    const Pose placed = pose * limb.pose();
    parts.push_back(yard.solid(shape, placed.position, 1000 * shape.volume(), def, placed.rotation));
    if (limb.parent < 0) continue;
    const Vec3 anchor = pose.apply(limb.anchor), axis = pose.rotation * limb.axis;
    const Limit twist{-limb.twist, limb.twist};
    yard.join(parts.back(), parts[limb.parent],
              limb.swing > 0 ? cone_twist_joint({.anchor = anchor, .axis = axis, .swing = limb.swing, .twist = twist})
                             : hinge_joint({.anchor = anchor, .axis = axis, .limit = twist}));
  }
  return parts;
}

TEST(Ragdolls, AFigureHurledAtTheFloorNeitherTearsNorGainsEnergy) {
  const struct {
    float speed;
    int rate, figures;
  } hurls[] = {{20, 120, 50}, {8, 120, 15}, {40, 120, 25}, {20, 60, 50}, {20, 30, 25}, {20, 240, 10}};
  for (const auto& [speed, rate, figures] : hurls) {
    SCOPED_TRACE(concat(speed, " m/s, ", rate, " Hz"));
    Peak gain, spread;
    for (int i = 0; i < figures; ++i) {
      Yard yard(rate);
      const BodyDef hurled{.surface = {.friction = 0.6f}, .linear_velocity = unit_y * -speed};
      yard.ground(400, hurled.surface);
      const Quat turn = rotation_about({scatter(i), scatter(i + 61), scatter(i + 137)}, 0.3f + 0.113f * i);
      const std::vector<Body> parts = add_figure(yard, {{0, 1.3f, 0}, turn}, hurled);
      const float start = energy_of(parts);
      yard.run(0.75f, [&] {
        gain(energy_of(parts) / start);
        for (const Body& part : parts) spread(glm::distance(at(part), at(parts[0])));
      });
    }
    EXPECT_LT(gain.value, 1.1f);
    EXPECT_LT(spread.value, 1.3f);
  }
}

}  // namespace tactus::test::ragdolls
