#include "core/internal/workers.h"
#include "tests/physics/cases/random_scenes.h"

namespace tactus::test::properties {

constexpr std::uint64_t seeds = TACTUS_FULL_SPEED ? 6 : 1;

std::string name_of(SceneKind kind, std::uint64_t seed, int rate) {
  return concat(std::array{"chain", "tree", "loop", "ragdolls", "heap"}[static_cast<int>(kind)], ' ', seed, " at ",
                rate, " Hz");
}

/// The most that the energy rises above the least that it has been, as a share of what could be spent. A falling body's
/// velocity is half a step out of time with its height, so each reading is a range.
float greatest_gain(Rig& rig, std::span<const Body> bodies, float seconds) {
  const float start = energy_of(bodies);
  float least = start;
  Peak gain;
  rig.run(seconds, [&] {
    float doubt = 0;
    for (const Body& body : bodies)
      doubt += body.mass() * standard_gravity * std::abs(body.linear_velocity().y) * rig.dt / 2;
    gain((energy_of(bodies) - doubt - least) / start);
    least = std::min(least, energy_of(bodies) + doubt);
  });
  return gain.value;
}

void expect_closed(std::span<const Joint> joints) {
  for (const Joint& joint : joints)
    EXPECT_LT(joint.position(JointAxis::distance), joint.kind() == JointKind::slider ? 0.11f : 0.01f);
}

TEST(Properties, ASceneThatNothingDrivesGainsNoEnergyAndHoldsTogether) {
  for (const SceneKind kind : scene_kinds) {
    for (const int rate : {30, 60, 120, 240}) {
      for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(name_of(kind, seed + rate, rate));
        Rig rig({}, rate);
        const RandomScene scene(rig, kind, seed + rate);
        EXPECT_LT(greatest_gain(rig, scene.bodies, 3), 0.01f);
        for (const Body& body : scene.bodies) ASSERT_TRUE(body.enabled());
        expect_closed(scene.joints);
      }
    }
  }
}

TEST(Properties, JointsCloseAgainWhenOneOfTheirBodiesIsTeleported) {
  for (const SceneKind kind : {SceneKind::chain, SceneKind::tree, SceneKind::loop, SceneKind::ragdolls}) {
    for (const int rate : {60, 120}) {
      for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(name_of(kind, seed, rate));
        Rig rig({}, rate);
        const RandomScene scene(rig, kind, seed);
        const Body& body = scene.bodies[(2 * seed + 1) % scene.bodies.size()];
        rig.teleport(body.id(), {at(body) + Vec3(4, 3, 0), body.pose().rotation});
        rig.run(3);
        expect_closed(scene.joints);
      }
    }
  }
}

// One pass cannot solve these, and nor can any number the joints that contradict each other.
TEST(Properties, ASolveThatCannotConvergeStaysCalm) {
  for (const SceneKind kind : scene_kinds) {
    for (const bool chains : {true, false}) {
      SCOPED_TRACE(concat(name_of(kind, 1, 60), chains ? "" : ", no chains"));
      Rig rig({.iterations = 1, .chains = chains}, 60);
      const RandomScene scene(rig, kind, 1);
      EXPECT_LT(greatest_gain(rig, scene.bodies, 3), 0.05f);
    }
  }
  for (const float too_far : {0.001f, 0.05f, 1.0f}) {
    Yard yard;
    std::vector<Body> links;
    for (int i = 0; i < 5; ++i) {
      links.push_back(yard.block({1, 0.1f, 0.1f}, {0.5f + i, 5, 0}, 1));
      yard.add_joint(links[i].id(), i > 0 ? links[i - 1].id() : BodyId{},
                     hinge_joint({.anchor = {i, 5, 0}, .axis = unit_z}));
    }
    yard.pin(links.back(), ball_joint({.options = {.frames = JointFrames{{{0.5f, 0, 0}}, {{5 + too_far, 5, 0}}}}}));
    EXPECT_LT(yard.peak(3, [&] { return glm::distance(at(links[2]), Vec3(2.5f, 5, 0)); }), 0.2f + too_far) << too_far;
    EXPECT_LT(yard.peak(1, [&] { return speed_of(links[2]); }), 1) << too_far;
  }
}

Hash motion_of(std::span<const Body> bodies) {
  Hasher hasher;
  for (const Body& body : bodies) {
    hasher.add(body.pose());
    hasher.add(std::array{body.linear_velocity(), body.angular_velocity()});
  }
  return hasher.finish();
}

TEST(Properties, DistantBodiesChangeNoBitOfAScene) {
  for (const SceneKind kind : scene_kinds) {
    for (std::uint64_t seed = 0; seed < (seeds + 1) / 2; ++seed) {
      Rig alone, crowded;
      const RandomScene plain(alone, kind, seed);
      // Some have lower ids, and some higher.
      float x = 0;
      for (const SceneKind other : scene_kinds) RandomScene(crowded, other, seed + 9, unit_x * (x += 100));
      const RandomScene among(crowded, kind, seed);
      const RandomScene later(crowded, kind, seed + 1, unit_z * 100.0f);
      alone.run(1.5f);
      crowded.run(1.5f);
      EXPECT_EQ(motion_of(plain.bodies), motion_of(among.bodies)) << name_of(kind, seed, 120);
    }
  }
}

// The wall and the net are large enough to be cut into regions.
TEST(Properties, NeitherTheWidthOfTheLanesNorTheThreadsChangeABit) {
  Workers workers(3);
  Rig usual({}, 60), other({}, 60, &workers, LaneWidth::four);
  for (Rig* rig : {&usual, &other}) {
    float x = 0;
    for (const SceneKind kind : scene_kinds) RandomScene(*rig, kind, 3, unit_x * (x += 100));
    rig->floor();
    std::vector<Body> knots;
    for (int i = 0; i < 24 * 24; ++i) {
      const std::div_t cell = std::div(i, 24);
      rig->crate({cell.rem + 0.5f * (cell.quot % 2), cell.quot + 0.5f, 0}, {.restitution = 0.2f});
      const Vec3 place(cell.rem, 40, 20 + cell.quot);
      const Body knot = knots.emplace_back(rig->ball(place, 0.3f));
      if (cell.rem > 0) rig->join(knot, knots[i - 1], ball_joint({.anchor = place - unit_x / 2.0f}));
      rig->add_joint(knot.id(), cell.quot > 0 ? knots[i - 24].id() : BodyId{},
                     ball_joint({.anchor = place - unit_z / 2.0f}));
    }
    rig->run(TACTUS_FULL_SPEED ? 1.0f : 0.2f);
  }
  EXPECT_EQ(usual.digest(), other.digest());
}

/// Where things that do not tumble chaotically have got to, in their own size. Gravity is scaled with them, or, if
/// `earthly`, time is.
std::vector<Vec3> outcome(float scale, Vec3 site, bool earthly) {
  const float pace = earthly ? std::sqrt(scale) : scale;  // Of speeds.
  Rig rig(
      {.gravity = unit_y * (-standard_gravity * pace * pace / scale), .sleeping = false, .bounce_speed = 0.5f * pace});
  std::vector<Body> bodies;
  const auto add = [&](const Shape& shape, Vec3 place, float mass, BodyDef def = {}) {
    def.shape = scaled(shape, Vec3(scale));
    return bodies.emplace_back(rig.put(dynamic_body(mass * scale * scale * scale, def), site + place * scale));
  };
  rig.put(static_body({.shape = box_shape(Vec3(60, 1, 60) * scale)}), site - unit_y * (0.5f * scale));
  const Shape cube = box_shape(Vec3(1));
  for (int i = 0; i < 6; ++i) add(cube, {0.0625f * (i % 2), 0.625f + 1.125f * i, 0}, 1000);
  add(cube, {0, 0.5f, 4}, 10);
  add(cube, {0.125f, 2, 4}, 1000);
  add(cube, {0, 0.5f, 8}, 1000, {.linear_velocity = unit_x * (4 * pace)});
  add(sphere_shape(0.5f), {0, 0.5f, 12}, 500, {.linear_velocity = unit_x * pace});
  add(sphere_shape(0.5f), {0, 2, 16}, 500, {.surface = {.restitution = 0.5f}});
  const Body bob = add(box_shape({2, 0.25f, 0.25f}), {1, 5, 20}, 100);
  rig.pin(bob, hinge_joint({.anchor = site + Vec3(0, 5, 20) * scale, .axis = unit_z, .limit = {-1, 0}}));
  rig.run(2.5f * scale / pace);
  std::vector<Vec3> places;
  places.reserve(bodies.size());
  for (const Body& body : bodies) places.push_back((at(body) - site) / scale);
  return places;
}

TEST(Properties, ASceneBehavesAlikeFromACentimetreToAHundredMetresAndTenKilometresAway) {
  const std::vector<Vec3> usual = outcome(1, Vec3(0), true);
  const auto expect_alike = [&](float scale, Vec3 site, bool earthly) {
    const std::vector<Vec3> places = outcome(scale, site, earthly);
    // A step is a tenth of the time in which a centimetre falls its own height, so what slides ends less exactly.
    const float tolerance = earthly && scale < 0.05f ? 0.2f : 0.05f;
    for (std::size_t i = 0; i < usual.size(); ++i) {
      EXPECT_CLOSE(places[i], usual[i], tolerance)
          << "body " << i << " at " << scale << " m, " << site.x << " m out" << (earthly ? "" : ", gravity scaled");
    }
  };
  for (const float scale : {0.01f, 0.1f, 10.0f, 100.0f}) {
    expect_alike(scale, Vec3(0), true);
    expect_alike(scale, Vec3(0), false);
  }
  expect_alike(1, {10000, 0, -10000}, true);
  expect_alike(1, {-8192, 4096, 0}, true);
}

}  // namespace tactus::test::properties
