#include "tests/physics/cases/yard.h"

namespace tactus::test::blows {

/// Steps until `body` begins to touch something.
Contact first_contact(Rig& rig, const Body& body) {
  for (int step = 0; step < 2000; ++step) {
    rig.step(rig.dt);
    for (const Contact& contact : rig.contacts()) {
      if (contact.phase == Phase::begin && (contact.a.body == body.id() || contact.b.body == body.id())) return contact;
    }
  }
  ADD_FAILURE() << "it touched nothing";
  return {};
}

// The impulse also holds the weight for the rest of the step. A crate passes the blow on to the floor a sweep at a
// time.
TEST(Blows, ADropBeginsWithItsMassTimesItsSpeed) {
  for (const int rate : {30, 60, 120, 240}) {
    for (const Shape& shape : {box_shape(Vec3(1)), sphere_shape(0.5f)}) {
      for (const bool on_a_crate : {false, true}) {
        if (on_a_crate && on_bullet()) continue;  // Its iterations cannot pass 900 kg's blow through 1 kg.
        for (int i = 0; i < 12; ++i) {
          const float height = 0.3f + 0.37f * i, mass = i % 2 == 0 ? 1 : 900, restitution = i % 3 == 0 ? 0.5f : 0;
          SCOPED_TRACE(concat(mass, " kg from ", height, " m at ", rate, " Hz", on_a_crate ? " on a crate" : ""));
          Yard yard(rate);
          yard.ground(40, {.restitution_combine = Combine::minimum});
          if (!on_a_crate) yard.block({3, 1, 3}, unit_y * 0.5f, 0);
          if (on_a_crate) yard.block(Vec3(1), unit_y * 0.5f, 1);
          const Body body =
              yard.solid(shape, unit_y * (height + 1.5f), mass, {.surface = {.restitution = restitution}});
          const Contact contact = first_contact(yard, body);
          const float speed = std::sqrt(2 * standard_gravity * height);
          EXPECT_NEAR(contact.approach_speed, speed, or_bullet(0.01f * speed, standard_gravity * yard.dt));
          EXPECT_NEAR(contact.impulse / mass, (1 + restitution) * speed,
                      (on_a_crate ? 0.08f : 0.02f) * speed + 1.5f * standard_gravity * yard.dt);
        }
      }
    }
  }
}

TEST(Blows, ACrashBeginsWithTheMomentumThatItPassesOnWhereverTheStepFalls) {
  for (const float other_mass : {0.0f, 900.0f, 10.0f}) {
    for (const float speed : {0.2f, 6.0f, 80.0f}) {
      for (int i = 0; i <= 20; ++i) {
        SCOPED_TRACE(concat(speed, " m/s into ", other_mass, " kg, start ", i));
        Yard yard;
        yard.set_gravity(Vec3(0));
        yard.block(Vec3(1), unit_x, other_mass);
        const float gap = speed * yard.dt * (3 + 0.05f * i);
        const Contact contact =
            first_contact(yard, yard.block(Vec3(1), unit_x * -gap, 900, {.linear_velocity = unit_x * speed}));
        const float momentum = speed * (other_mass > 0 ? 900 * other_mass / (900 + other_mass) : 900);
        EXPECT_NEAR(contact.impulse, momentum, or_bullet(0.02f, speed < 1 ? 0.21f : 0.02f) * momentum);
        EXPECT_NEAR(contact.approach_speed, speed, 0.001f * speed);
      }
    }
  }
}

TEST(Blows, ARestingContactHasNoApproachSpeed) {
  Rig rig(sleepless);
  rig.floor();
  for (const float y : {0.5f, 1.5f}) rig.crate(unit_y * y);
  rig.run(0.5f);
  ASSERT_EQ(rig.contacts().size(), 2U);
  for (const Contact& contact : rig.contacts()) EXPECT_EQ(contact.approach_speed, 0);
}

}  // namespace tactus::test::blows
