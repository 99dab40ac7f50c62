#include "physics/internal/queries.h"
#include "tests/physics/cases/yard.h"

namespace tactus::test::tunnelling {

TEST(Tunnelling, ASpinningStickThrownAtAFloorOfTrianglesStaysAboveIt) {
  const Shape floor = flat_sheet_shape(4, 200);
  const struct {
    Shape stick;
    int rate;
  } sticks[] = {{box_shape({1, 0.02f, 0.02f}), 120},
                {box_shape({0.3f, 0.01f, 0.05f}), 120},
                {capsule_shape(0.01f, 1), 120},
                {box_shape({1, 0.02f, 0.02f}), 60}};
  for (const auto& [shape, rate] : sticks) {
    SCOPED_TRACE(concat(shape.bounds().size(), " m, ", rate, " Hz"));
    int through = 0;
    for (int i = 0; i < 40; ++i) {
      Yard yard(rate);
      yard.solid(floor, Vec3(0), 0);
      const BodyDef thrown{.linear_velocity = {0, -10 + 5 * scatter(i), 0},
                           .angular_velocity = {3 * scatter(i + 70), 0, 40 + 20 * scatter(i + 40)}};
      const Body stick = yard.solid(shape, {3, 1.5f, 7}, 0.5f, thrown, rotation_about(unit_z, static_cast<float>(i)));
      through += yard.peak(2, [&] { return -at(stick).y; }) <= 0.2f ? 0 : 1;
    }
    EXPECT_EQ(through, 0);
  }
}

TEST(Tunnelling, TwoFastBallsThatMeetHeadOnStop) {
  const struct {
    float radius, speed;
    int rate;
  } shots[] = {{0.02f, 200, 120}, {0.005f, 400, 120}, {0.3f, 60, 120}, {0.02f, 200, 30}, {0.02f, 200, 240}};
  for (const auto& [radius, speed, rate] : shots) {
    SCOPED_TRACE(concat(radius, " m at ", speed, " m/s, ", rate, " Hz"));
    Yard yard(rate);
    yard.set_gravity(Vec3(0));
    const Body left = yard.solid(sphere_shape(radius), unit_x * -5.3f, 1, {.linear_velocity = unit_x * speed});
    const Body right = yard.solid(sphere_shape(radius), unit_x * 6.0f, 1, {.linear_velocity = unit_x * -speed});
    yard.run(0.2f);
    EXPECT_NEAR(at(right).x - at(left).x, 2 * radius, radius / 2);
  }
}

TEST(Tunnelling, AFastBallEntersAndLeavesAThinGateWhicheverIsTheTrigger) {
  for (const auto& [speed, rate] :
       {std::pair{300.0f, 120}, {150.0f, 120}, {900.0f, 120}, {300.0f, 30}, {300.0f, 240}}) {
    SCOPED_TRACE(concat(speed, " m/s, ", rate, " Hz"));
    Yard yard(rate);
    yard.set_gravity(Vec3(0));
    for (int lane = 0; lane < 20; ++lane) {
      const bool gate_senses = lane % 2 == 0;
      yard.put(kinematic_body({.shape = box_shape({0.02f, 1, 1}), .trigger = gate_senses}),
               {20 + 0.13f * lane, 2 * lane, 0});
      yard.solid(sphere_shape(0.01f), {0, 2 * lane, 0}, 0.01f,
                 {.trigger = !gate_senses, .linear_velocity = unit_x * speed});
    }
    std::vector<Phase> phases;
    yard.run(0.2f, [&] {
      for (const TriggerEvent& event : yard.triggers()) phases.push_back(event.phase);
    });
    EXPECT_EQ(std::count(phases.begin(), phases.end(), Phase::begin), 20);
    EXPECT_EQ(std::count(phases.begin(), phases.end(), Phase::end), 20);
  }
}

TEST(Tunnelling, NoRaySlipsBetweenTheCellsOfAHeightField) {
  const std::pair<float, Vec3> fields[] = {
      {0.7f, {100, 0, -30}}, {1, {0, 0, 0}}, {0.05f, {3, 1, 2}}, {30, {-5000, 200, 900}}};
  for (const auto& [spacing, site] : fields) {
    SCOPED_TRACE(concat("cells of ", spacing, " m at ", site));
    HeightFieldDef field{.columns = 41, .rows = 41, .spacing = Vec2(spacing)};
    for (int i = 0; i < 41 * 41; ++i) field.heights.push_back(spacing / 7 * scatter(i));
    Yard yard;
    yard.solid(height_field_shape(field), site, 0);
    yard.step(yard.dt);
    int missed = 0;
    for (const Vec3 slant : {Vec3(0, -1, 0), Vec3(1, -2, 0), Vec3(1, -3, -1)}) {
      const Vec3 direction = glm::normalize(slant);
      // Half cells give the corners, the middles of the edges and the middles of the diagonals.
      for (int x = -36; x <= 36; ++x) {
        for (int z = -36; z <= 36; ++z) {
          const Vec3 aim = site + Vec3(x, 0, z) * (spacing / 2);
          missed += raycast(yard, {aim - direction * 10.0f, direction}) ? 0 : 1;
        }
      }
    }
    EXPECT_EQ(missed, 0);
  }
}

}  // namespace tactus::test::tunnelling
