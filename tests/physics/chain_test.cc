#include <tactus/core/random.h>

#include "tests/physics/rig.h"

namespace tactus::test::chains {

constexpr float g = standard_gravity;

// Links along +X from the origin, which holds the first.
struct Chain {
  Chain(Rig& rig, int count, float link_length, float link_mass, Vec3 direction = {1, 0, 0}, bool hinged = false)
      : world(rig), length(link_length * count) {
    const BodyDef link = dynamic_body(link_mass, {.shape = capsule_shape(0.04f, link_length)});
    for (int i = 0; i < count; ++i) {
      hang(rig.put(link, direction * ((i + 0.5f) * link_length), rotation_between({0, 1, 0}, direction)),
           direction * (i * link_length), hinged);
    }
  }

  void hang(const Body& body, Vec3 anchor, bool hinged = false) {
    const JointDef def = hinged ? hinge_joint({.anchor = anchor, .axis = {0, 0, 1}}) : ball_joint({.anchor = anchor});
    joints.push_back(bodies.empty() ? world.pin(body, def) : world.join(body, bodies.back(), def));
    bodies.push_back(body);
  }

  Body load(float mass, Vec3 direction = {1, 0, 0}) {
    hang(world.ball(direction * (length + 0.25f), 0.25f, mass), direction * length);
    return bodies.back();
  }

  // The sum of the joints' gaps over the length.
  [[nodiscard]] float stretch() const {
    float gaps = 0;
    for (const Joint& joint : joints) gaps += joint.position(JointAxis::distance);
    return gaps / length;
  }

  [[nodiscard]] float energy() const {
    float sum = 0;
    for (const Body& body : bodies)
      sum += body.kinetic_energy() + body.mass() * g * (body.center_of_mass().y + length + 0.25f);
    return sum;
  }

  float peak_stretch(float seconds) {
    float peak = 0;
    world.run(seconds, [&] { peak = std::max(peak, stretch()); });
    return peak;
  }

  Rig& world;
  float length;
  std::vector<Body> bodies;
  std::vector<Joint> joints;
};

TEST(Chain, OfThirtyLinksStretchesUnderOnePercentWithAnyLoad) {
  for (const float mass : {1.0f, 10.0f, 80.0f, 1000.0f}) {
    Rig rig;
    Chain rope(rig, 30, 0.25f, 0.1f);
    rope.load(mass);
    const float start = rope.energy();
    const float stretch = rope.peak_stretch(10);
    EXPECT_LT(stretch, 0.01f) << mass << " kg";
    EXPECT_GT(rope.energy(), (mass >= 10 ? 0.9f : 0.6f) * start) << mass << " kg: it keeps swinging";
  }
}

TEST(Chain, IsElasticWhenChainsAreTurnedOff) {
  Rig rig({.chains = false});
  Chain rope(rig, 30, 0.25f, 0.1f, {0, -1, 0});
  rope.load(80, {0, -1, 0});
  EXPECT_GT(rope.peak_stretch(1), 0.02f);
}

// P6
TEST(Chain, OfPlainJointsHoldsAHundredTimesALinksMass) {
  for (const bool hinged : {false, true}) {
    for (const Vec3 direction : {Vec3(0, -1, 0), Vec3(1, 0, 0)}) {
      Rig rig({}, 60);
      Chain chain(rig, 10, 0.5f, 1, direction, hinged);
      chain.load(100, direction);
      EXPECT_LT(5 * (1 + chain.peak_stretch(10)), or_bullet(5.05f, 5.25f));
    }
  }
}

TEST(Chain, WrapsRoundAPostAndGainsNoEnergy) {
  for (const float mass : {1.0f, 10.0f, 80.0f}) {
    Rig rig;
    const Vec3 post(0, -5, 0);
    rig.put(static_body({.shape = cylinder_shape(0.3f, 6)}), post, rotation_about({1, 0, 0}, pi / 2));
    Chain rope(rig, 30, 0.25f, 0.1f);
    const Body load = rope.load(mass);
    const float start = rope.energy();
    float most_energy = 0, wound = 0, most_wound = 0, stretch = 0, nearest = 1;
    Vec3 last = at(load) - post;
    rig.run(5, [&] {
      const Vec3 now = at(load) - post;
      wound += std::atan2(glm::cross(now, last).z, glm::dot(now, last));
      last = now;
      most_wound = std::max(most_wound, wound);
      most_energy = std::max(most_energy, rope.energy());
      stretch = std::max(stretch, rope.stretch());
      for (const Body& link : rope.bodies) nearest = std::min(nearest, glm::length(Vec2(at(link) - post)));
    });
    EXPECT_GT(most_wound, std::atan2(5.0f, 7.75f) + 1.5f * pi) << mass << " kg: it comes over the top of the post";
    EXPECT_LT(most_energy, 1.01f * start) << mass << " kg";
    EXPECT_GT(nearest, 0.3f) << mass << " kg: no link cuts into the post";
  }
}

TEST(Chain, HoldsAHeavyBodyThatGrabsItMidwayAtSpeed) {
  Rig rig;
  Chain rope(rig, 30, 0.25f, 0.1f, {0, -1, 0});
  rig.run(1);
  const Body link = rope.bodies[15];
  const Body climber = rig.put(dynamic_body(80, {.linear_velocity = {8, 0, 0}, .lock_rotation = {true, true, true}}),
                               at(link) - Vec3(0.3f, 0.5f, 0));
  rope.joints.push_back(rig.join(climber, link, ball_joint({.anchor = at(link)})));
  const float stretch = rope.peak_stretch(6);
  EXPECT_LT(stretch, or_bullet(0.01f, 0.07f));
}

// The load falls on a slack chain and snaps it straight.
TEST(Chain, TakesAJerkWithoutGainingEnergy) {
  for (const int rate : {60, 120}) {
    for (const int count : {6, 30}) {
      for (const float mass : {2.0f, 80.0f}) {
        Rig rig({}, rate);
        const Vec3 direction = glm::normalize(Vec3(1, 4, 0.1f));
        Chain rope(rig, count, 0.25f, 0.1f, direction);
        rope.load(mass, direction);
        const float start = rope.energy();
        rig.run(3, [&] {
          ASSERT_LT(rope.energy(), 1.01f * start) << rate << " Hz, " << count << " links, " << mass << " kg";
          ASSERT_LT(rope.stretch(), 0.03f) << rate << " Hz, " << count << " links, " << mass << " kg";
        });
      }
    }
  }
}

// In the air it takes fewer substeps, until something calls for more.
TEST(Chain, InTheAirSwingsAsAFinerSolveDoes) {
  for (const float mass : {1.0f, 10.0f, 1000.0f}) {
    const auto end_of_swing = [&](int iterations) {
      Rig rig({.iterations = iterations});
      const Vec3 direction = glm::normalize(Vec3(1, -1, 0));
      Chain rope(rig, 30, 0.25f, 0.1f, direction);
      const Body load = rope.load(mass, direction);
      EXPECT_LT(rope.peak_stretch(2.5f), 1e-4f) << mass << " kg";
      return at(load);
    };
    EXPECT_LT(glm::distance(end_of_swing(10), end_of_swing(40)), 0.01f) << mass << " kg";
  }
}

TEST(Chain, InTheAirTakesABlowWithoutParting) {
  for (const float mass : {0.1f, 1.0f, 10.0f}) {
    Rig rig;
    Chain rope(rig, 14, 0.1f, 0.1f, {0, -1, 0});
    rope.load(mass, {0, -1, 0});
    rig.run(0.2f);
    rope.bodies[7].set_linear_velocity({20, 0, 0});
    EXPECT_LT(rope.peak_stretch(0.1f), 0.002f) << mass << " kg";
  }
}

// Its links can seem to close the gap by turning, and then zigzag about the straight line while the load falls away.
TEST(Chain, ThatIsPulledApartClosesAgainUnderAnyLoad) {
  for (const int rate : {60, 120, 240}) {
    for (const int count : {8, 13, 30}) {
      for (const float mass : {10.0f, 1000.0f}) {
        Rig rig({}, rate);
        Chain rope(rig, count, 0.25f, 0.1f, {0, -1, 0});
        Body load = rope.load(mass, {0, -1, 0});
        rig.teleport(load.id(), {at(load) + Vec3(0.3f, -1, 0.1f)});
        load.set_linear_velocity({0, -10, 0});
        rig.run(0.5f);
        EXPECT_LT(rope.peak_stretch(1), 0.01f) << rate << " Hz, " << count << " links, " << mass << " kg";
      }
    }
  }
}

TEST(Chain, BetweenTwoFixedPointsCarriesAHeavyBox) {
  Rig rig;
  std::vector<Joint> joints;
  std::vector<Body> planks;
  for (int i = 0; i <= 20; ++i) {
    if (i < 20)
      planks.push_back(rig.put(dynamic_body(1, {.shape = box_shape({0.45f, 0.1f, 2})}), {0.25f + 0.5f * i, 0, 0}));
    for (const float z : {-1.0f, 1.0f}) {
      const BodyId before = i > 0 ? planks[i - 1].id() : BodyId{};
      joints.push_back(rig.joint(
          rig.add_joint(i < 20 ? planks[i].id() : BodyId{}, before, ball_joint({.anchor = {0.5f * i, 0, z}}))));
    }
  }
  const Body box = rig.put(dynamic_body(200, {.shape = box_shape(Vec3(1))}), {5, 1.5f, 0});
  rig.run(6);
  float gaps = 0;
  for (const Joint& joint : joints) gaps += joint.position() / 2;
  EXPECT_LT(gaps, 0.01f * 10);
  EXPECT_NEAR(at(box).y - at(planks[10]).y, 0.55f, 0.02f);
  EXPECT_FALSE(box.awake());
}

TEST(Chain, OfLimbsWithLimitsFallsAsleepOnTheFloor) {
  Rig rig;
  rig.floor();
  Random random(3);
  constexpr int dolls = 12;
  std::vector<Body> torsos;
  for (int doll = 0; doll < dolls; ++doll) {
    const Vec3 origin(3.0f * doll - 18, 1.5f, 0);
    const auto limb = [&](Vec3 from, Vec3 to, float radius, float mass) {
      const BodyDef def = dynamic_body(mass, {.shape = capsule_shape(radius, glm::distance(from, to) + 2 * radius),
                                              .surface = {.rolling_friction = 0.005f},
                                              .linear_velocity = random.in_sphere() * 2.0f});
      return rig.put(def, origin + (from + to) / 2.0f, rotation_between({0, 1, 0}, to - from));
    };
    const Body& torso = torsos.emplace_back(limb({0, -0.2f, 0}, {0, 0.2f, 0}, 0.15f, 30));
    for (const Vec3 root :
         {Vec3(-0.18f, 0.2f, 0), Vec3(0.18f, 0.2f, 0), Vec3(-0.18f, -0.2f, 0), Vec3(0.18f, -0.2f, 0)}) {
      const Vec3 out(root.x < 0 ? -1 : 1, 0, 0);
      const Body upper = limb(root + out * 0.06f, root + out * 0.27f, 0.05f, 2);
      const Body lower = limb(root + out * 0.35f, root + out * 0.57f, 0.04f, 1.5f);
      rig.join(upper, torso, cone_twist_joint({.anchor = origin + root, .axis = out, .swing = 1.2f}));
      rig.join(lower, upper,
               hinge_joint({.anchor = origin + root + out * 0.31f, .axis = {0, out.x, 0}, .limit = {0, 2}}));
    }
  }
  rig.run(15);
  // Their falls are chaotic, and the odd one is still sliding down itself.
  EXPECT_LE(std::count_if(torsos.begin(), torsos.end(), [](const Body& torso) { return torso.awake(); }), dolls / 6);
}

// Too wide a band to be solved as one system.
TEST(Net, OfPlainJointsComesToRest) {
  constexpr int side = 12;
  Rig rig({}, 60);
  std::vector<Body> knots;
  std::vector<Joint> joints;
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    const Vec3 place(0.25f * (i % side), 0, 0.25f * row);
    const Body knot =
        rig.put(dynamic_body(0.1f, {.inertia = Vec3(0.001f), .linear_damping = 1, .angular_damping = 1}), place);
    if (i % side > 0)
      joints.push_back(rig.join(knot, knots[i - 1], ball_joint({.anchor = place - Vec3(0.125f, 0, 0)})));
    const JointDef up = ball_joint({.anchor = place - Vec3(0, 0, 0.125f)});
    joints.push_back(row > 0 ? rig.join(knot, knots[i - side], up) : rig.pin(knot, up));
    knots.push_back(knot);
  }
  rig.run(15, [&] { ASSERT_LT(joints[0].position(), 0.01f); });
  EXPECT_NEAR(at(knots.back()).y, -0.25f * (side - 0.5f), 0.06f);
  EXPECT_EQ(rig.counts().awake_bodies, 0U);
}

TEST(Chain, OfCordsHoldsAHeavyLoad) {
  Rig rig;
  BodyId above;
  for (int i = 1; i <= 10; ++i) {
    const Body bead = rig.ball({0, -0.5f * i, 0}, 0.05f, i < 10 ? 0.1f : 50);
    rig.add_joint(
        bead.id(), above,
        distance_joint({.anchor_a = at(bead), .anchor_b = at(bead) + Vec3(0, 0.5f, 0), .limit = Limit{0, 0.5f}}));
    above = bead.id();
  }
  rig.run(3, [&] { ASSERT_GT(rig.pose(above).position.y, -5.05f); });
}

}  // namespace tactus::test::chains
