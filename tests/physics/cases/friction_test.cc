#include "tests/physics/cases/yard.h"

namespace tactus::test::friction {

TEST(Friction, ABoxSlidesOverTheSeamsOfTilesAsOverOneSlab) {
  const struct {
    float size, speed;
    int rate;
  } slides[] = {{0.4f, 5, 120}, {0.05f, 4, 120}, {0.9f, 7, 120}, {0.4f, 5, 60}, {0.4f, 5, 240}};
  for (const auto& [size, speed, rate] : slides) {
    SCOPED_TRACE(concat(size, " m at ", speed, " m/s, ", rate, " Hz"));
    Yard yard(rate);
    const Surface icy{.friction = 0.1f};
    for (int x = -1; x < 20; ++x) {
      for (const float z : {-0.5f, 0.5f}) yard.block(Vec3(1), {x, -0.5f, z}, 0, {.surface = icy});
    }
    const Vec3 start(0, size / 2, 0.02f);
    const Body box = yard.block(Vec3(size), start, 1, {.surface = icy, .linear_velocity = unit_x * speed});
    EXPECT_LT(yard.peak(3, [&] { return at(box).y - start.y; }), 0.002f);
    EXPECT_NEAR(at(box).x / (speed * 3 - icy.friction * standard_gravity * 3 * 3 / 2), 1, 0.02f);
  }
}

struct Haul {
  float size, mass;
  int rate, crates;
};
const Haul hauls[] = {
    {0.5f, 10, 120, 20}, {0.1f, 0.2f, 120, 6}, {1.2f, 800, 120, 6}, {0.5f, 10, 60, 6}, {0.5f, 10, 240, 6}};

/// Crates land askew, and are pulled at 0.2 m/s with up to 1.36 times the force that slides them. Counts those that
/// something holds back.
int crates_caught(const Haul& haul, int tiles) {
  const BodyDef wood{.surface = {.friction = 0.3f}};
  int caught = 0;
  for (int i = 0; i < haul.crates; ++i) {
    Yard yard(haul.rate);
    const float tile = 10.0f / tiles;
    for (int k = 0; k < tiles; ++k) yard.block({tile, 1, 4}, {(k + 0.5f) * tile - 2.5f, -0.5f, 0}, 0, wood);
    Body crate = yard.block(Vec3(haul.size), unit_y * (0.9f + 1.8f * i / haul.crates) * haul.size, haul.mass, wood,
                            rotation_about({scatter(i), 0.3f, scatter(i + 30)}, 0.2f));
    const auto pull = [&] {
      const float lag = 0.2f - crate.linear_velocity().x;
      crate.apply_force(unit_x * haul.mass * std::min(0.3f * standard_gravity + 10 * lag, 4.0f));
      return lag;
    };
    yard.run(2);
    yard.run(1, pull);
    caught += yard.peak(12, pull) <= 0.05f ? 0 : 1;
  }
  return caught;
}

TEST(Friction, ACrateDraggedSlowlyDoesNotCatchOnTheSeamsOfTiles) {
  for (const Haul& haul : hauls) EXPECT_EQ(crates_caught(haul, 10), 0) << haul.size << " m, " << haul.rate << " Hz";
}

TEST(Friction, ACrateDraggedSlowlyOverOneSlabKeepsItsSpeed) {
  for (const Haul& haul : hauls) EXPECT_EQ(crates_caught(haul, 1), 0) << haul.size << " m, " << haul.rate << " Hz";
}

TEST(Friction, ABoxSlidesAsFarInEveryDirection) {
  const struct {
    float speed, friction, mass;
    int rate;
  } slides[] = {{4, 0.5f, 1, 120}, {2, 0.2f, 0.01f, 120}, {4, 0.8f, 900, 120}, {3, 0.5f, 1, 60}, {4, 0.5f, 1, 240}};
  for (const auto& [speed, friction, mass, rate] : slides) {
    for (int i = 0; i < 12; ++i) {
      SCOPED_TRACE(concat(speed, " m/s, friction ", friction, ", ", 7.5f * i, "°, ", rate, " Hz"));
      const Vec3 direction = rotation_about(unit_y, degrees(7.5f * i)) * unit_x, start(0, 0.1f, 0);
      Yard yard(rate);
      yard.ground(40, {.friction = friction});
      const Body box = yard.block({0.6f, 0.2f, 0.4f}, start, mass,
                                  {.surface = {.friction = friction}, .linear_velocity = direction * speed});
      yard.run(2);
      EXPECT_CLOSE(at(box) - start, direction * (speed * speed / (2 * friction * standard_gravity)), 0.04f);
    }
  }
}

// Friction at each point opposes that point's own motion, so a fast spin leaves little of it to slow the slide.
TEST(Friction, APuckStopsSlidingAndSpinningTogether) {
  const struct {
    float radius, speed, spin;
    int rate;
  } pucks[] = {{0.2f, 1, 30, 120}, {0.05f, 1, 100, 120}, {0.5f, 2, 12, 120}, {0.2f, 1, 30, 60}, {0.2f, 1, 30, 240}};
  for (const auto& [radius, speed, spin, rate] : pucks) {
    SCOPED_TRACE(concat(radius, " m, ", speed, " m/s, ", spin, " rad/s, ", rate, " Hz"));
    Yard yard(rate);
    const Surface smooth{.friction = 0.2f};
    yard.ground(40, smooth);
    const Body puck =
        yard.solid(cylinder_shape(radius, radius / 5), {0, radius / 10, 0}, 1,
                   {.surface = smooth, .linear_velocity = unit_x * speed, .angular_velocity = unit_y * spin});
    const float slowest_spin = 0.02f / radius;
    float time = 0, slid_until = 0, spun_until = 0;
    yard.run(6, [&] {
      time += yard.dt;
      if (speed_of(puck) > 0.02f) slid_until = time;
      if (spin_of(puck) > slowest_spin) spun_until = time;
    });
    EXPECT_GT(slid_until, 0.8f * spun_until);
  }
}

TEST(Friction, ABoxThatASlopeHoldsDoesNotCreep) {
  const struct {
    float slope, scale, mass;
    int rate;
  } slopes[] = {{25, 1, 5, 120}, {10, 0.1f, 0.005f, 120}, {26, 4, 5000, 120}, {25, 1, 5, 60}, {25, 1, 5, 240}};
  for (const auto& [slope, scale, mass, rate] : slopes) {
    SCOPED_TRACE(concat(slope, "°, ", mass, " kg, ", rate, " Hz"));
    Yard yard(rate);
    const Quat tilt = rotation_about({1, 0, 1}, degrees(slope));
    yard.ground(20, {}, tilt);
    const Vec3 start = tilt * unit_y * (0.15f * scale);
    const Body box = yard.block(Vec3(0.5f, 0.3f, 0.5f) * scale, start, mass, {.can_sleep = false}, tilt);
    yard.run(60);
    EXPECT_CLOSE(at(box), start, 0.002f);
  }
}

// Two 50 g fingers squeeze a 5 cm cube at friction 0.8, and the hand shakes at 0.4 g.
TEST(Friction, AShakenGripperKeepsHoldOfACube) {
  const struct {
    float mass, squeeze;
    int rate;
  } loads[] = {{0.2f, 60, 120}, {0.02f, 10, 120}, {2, 60, 120}, {0.2f, 60, 60}, {0.2f, 60, 240}};
  for (const auto& [mass, squeeze, rate] : loads) {
    SCOPED_TRACE(concat(mass, " kg, ", squeeze, " N, ", rate, " Hz"));
    Yard yard(rate);
    const Surface rubber{.friction = 0.8f};
    Body hand = yard.put(kinematic_body({.shape = box_shape({0.1f, 0.02f, 0.04f})}), {0, 0.1f, 0});
    Body cube = yard.block(Vec3(0.05f), Vec3(0), mass, {.surface = rubber, .gravity_factor = 0});
    for (const float side : {-1.0f, 1.0f}) {
      const Body finger = yard.block({0.01f, 0.06f, 0.03f}, {side * 0.031f, 0.01f, 0}, 0.05f, {.surface = rubber});
      yard.join(
          finger, hand,
          slider_joint(
              {.axis = unit_x * -side, .limit = {-0.01f, 0.004f}, .motor = {.speed = 0.05f, .max_force = squeeze}}));
    }
    const auto slip = [&] { return std::hypot(at(cube).y - at(hand).y + 0.1f, at(cube).z - at(hand).z); };
    EXPECT_LT(yard.peak(0.5f, slip), 0.002f);
    cube.set_gravity_factor(1);
    EXPECT_LT(yard.peak(0.5f, slip), 0.002f);
    float time = 0;
    const auto shake = [&] {
      time += yard.dt;
      hand.set_linear_velocity(Vec3(0, 0.45f, 0.45f) * std::sin(2 * pi * time));
      return slip();
    };
    EXPECT_LT(yard.peak(9, shake), 0.002f);
  }
}

}  // namespace tactus::test::friction
