#include "tests/physics/cases/yard.h"

namespace tactus::test::extremes {

TEST(Extremes, ADeckOfCardsIsAsThickAsItsCards) {
  const struct {
    Vec3 size;
    float mass;
    int rate;
  } decks[] = {{{0.063f, 0.0003f, 0.088f}, 0.002f, 120},
               {{0.054f, 0.0008f, 0.086f}, 0.005f, 120},
               {{1, 0.002f, 1.5f}, 20, 120},
               {{0.063f, 0.0003f, 0.088f}, 0.002f, 60},
               {{0.063f, 0.0003f, 0.088f}, 0.002f, 240}};
  for (const auto& [size, mass, rate] : decks) {
    SCOPED_TRACE(concat(size, " m, ", rate, " Hz"));
    Yard yard(rate);
    yard.ground(2);
    std::vector<Body> cards;
    for (int i = 0; i < 20; ++i) {
      const Vec3 place(0.0005f * scatter(i), (size.y + 0.002f) * (i + 0.5f), 0);
      cards.push_back(yard.block(size, place, mass, {}, rotation_about(unit_y, 0.05f * scatter(i + 9))));
    }
    yard.run(5);
    Peak top;
    for (const Body& card : cards) top(at(card).y + size.y / 2);
    EXPECT_NEAR(top.value / (20 * size.y), 1, 0.15f);
  }
}

TEST(Extremes, SmallDiceThatFallNearlyLevelKeepTheirFacesAndRest) {
  for (const auto& [size, rate] : {std::pair{0.008f, 120}, {0.005f, 120}, {0.016f, 120}, {0.008f, 60}, {0.008f, 240}}) {
    SCOPED_TRACE(concat(size, " m, ", rate, " Hz"));
    Yard yard(rate);
    yard.ground(4);
    std::vector<Body> dice;
    for (int i = 0; i < 20; ++i) {
      const Quat tilt = rotation_about(rotation_about(unit_y, static_cast<float>(-i)) * unit_x, degrees(5));
      dice.push_back(yard.block(Vec3(size), Vec3(5 * i, 1.75f, 0) * size, 1172 * size * size * size, {}, tilt));
    }
    yard.run(3);
    const auto rests_level = [](const Body& die) {
      return degrees_between(up_of(die), unit_y) < 2 && spin_of(die) < 0.05f;
    };
    EXPECT_EQ(std::count_if(dice.begin(), dice.end(), rests_level), 20);
  }
}

TEST(Extremes, ABouncyCubeComesToRestUnderStrongGravity) {
  for (const auto& [gravity, rate] :
       {std::pair{200.0f, 120}, {50.0f, 120}, {500.0f, 120}, {200.0f, 60}, {200.0f, 240}}) {
    SCOPED_TRACE(concat(gravity, " m/s², ", rate, " Hz"));
    Yard yard(rate);
    yard.set_gravity({0, -gravity, 0});
    const Body cube =
        yard.block(Vec3(1), {0, 3, 0}, 1, {.surface = {.restitution = 0.5f}}, rotation_about({1, 0, 2}, 0.2f));
    yard.ground(40, {.restitution = 0.5f});
    yard.run(4);
    EXPECT_LT(yard.peak(1, [&] { return speed_of(cube); }), 0.05f);
  }
}

TEST(Extremes, SmallThingsRestWhereTheyLandOnAFloorKilometresWide) {
  for (const auto& [width, rate] : {std::pair{4000.0f, 120}, {1000.0f, 60}, {10000.0f, 120}, {4000.0f, 240}}) {
    SCOPED_TRACE(concat(width, " m, ", rate, " Hz"));
    Yard yard(rate);
    yard.block({width, 100, width}, {0.375f * width, -50, 0.175f * width}, 0);
    std::vector<Body> things;
    for (const Shape& shape : {sphere_shape(0.05f), box_shape(Vec3(0.1f)), cylinder_shape(0.05f, 0.1f),
                               cylinder_shape(0.2f, 0.1f), box_shape({1, 0.1f, 0.1f})}) {
      things.push_back(yard.solid(shape, {2 * things.size(), 0.1f, 0}, 1, {.can_sleep = false}));
    }
    yard.run(5);
    for (std::size_t i = 0; i < things.size(); ++i) EXPECT_CLOSE(at(things[i]), Vec3(2 * i, 0.05f, 0), 0.005f);
  }
}

TEST(Extremes, ABallThatRollsUpAFaintSlopeDoesNotFallAsleepAtTheTop) {
  const struct {
    float radius, slope, speed;
    int rate;
  } rolls[] = {{0.5f, 0.5f, 0.3f, 120},
               {1, 0.25f, 0.15f, 120},
               {2, 0.8f, 0.2f, 120},
               {0.5f, 0.5f, 0.3f, 60},
               {0.5f, 0.5f, 0.3f, 240}};
  for (const auto& [radius, slope, speed, rate] : rolls) {
    SCOPED_TRACE(concat(radius, " m on ", slope, "°, ", rate, " Hz"));
    Yard yard(rate);
    const Quat tilt = rotation_about(unit_z, degrees(slope));
    yard.ground(40, {}, tilt);
    const Body ball =
        yard.solid(sphere_shape(radius), tilt * unit_y * radius, 10,
                   {.linear_velocity = tilt * unit_x * speed, .angular_velocity = unit_z * (-speed / radius)});
    const float start = at(ball).x, slowing = 5.0f / 7 * standard_gravity * std::sin(degrees(slope));
    yard.run(12);
    EXPECT_NEAR(at(ball).x - start, speed * 12 - slowing * 12 * 12 / 2, 0.1f);
  }
}

TEST(Extremes, AStackStandsTenKilometresFromTheOrigin) {
  const std::pair<Vec3, int> sites[] = {
      {{1e4f, 0, 1e4f}, 120}, {{-1e4f, 0, 3e3f}, 60}, {{1e4f, 0, -1e4f}, 240}, {{0, 5e3f, 0}, 120}};
  for (const auto& [site, rate] : sites) {
    SCOPED_TRACE(concat(site, ", ", rate, " Hz"));
    Yard yard(rate);
    yard.block({40, 1, 40}, site - unit_y * 0.5f, 0);
    std::vector<Body> cubes;
    cubes.reserve(10);
    for (int i = 0; i < 10; ++i) {
      cubes.push_back(
          yard.block(Vec3(0.5f), site + unit_y * (0.25f + 0.51f * i), 1, {}, rotation_about(unit_y, 0.2f * i)));
    }
    yard.run(10);
    EXPECT_CLOSE(at(cubes.back()) - site, unit_y * 4.75f, 0.03f);
  }
}

TEST(Extremes, ASlowBodyKeepsItsCourseFarFromTheOrigin) {
  const struct {
    Vec3 site, velocity;
    int rate;
  } drifts[] = {{{1e4f, 0, 1e4f}, {0.3f, 0, 0.05f}, 120},
                {{-5e4f, 2e4f, 0}, {0.1f, -0.2f, 0}, 120},
                {{1e4f, 0, 1e4f}, {0.3f, 0, 0.05f}, 30},
                {{1e4f, 0, 1e4f}, {-0.07f, 0, 1}, 240}};
  for (const auto& [site, velocity, rate] : drifts) {
    SCOPED_TRACE(concat(site, ", ", rate, " Hz"));
    Yard yard(rate);
    yard.set_gravity(Vec3(0));
    const Body ball = yard.solid(sphere_shape(0.5f), site, 1, {.linear_velocity = velocity});
    yard.run(10);
    EXPECT_CLOSE(at(ball) - site, velocity * 10.0f, 0.06f);
  }
}

}  // namespace tactus::test::extremes
