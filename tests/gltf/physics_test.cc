#include "scene/src/gltf/model_data.h"
#include "tests/gltf/gltf_file.h"
#include "tests/gltf/stage.h"

namespace tactus::test::physics {

/// One of the public OMI files, placed.
struct OmiStage : Stage {
  explicit OmiStage(const std::string& name) {
    GltfFile loader;
    scene.place(loader.load(public_data() / "physics/omi" / (name + ".gltf")));
    EXPECT_TRUE(loader.warnings.empty());
  }

  /// Drops a ball of radius 0.1 on the Y axis, runs for 10 s and returns how high its lowest point is.
  float height_of_support() {
    const NodeId ball = scene.add(
        {.position = {0, 3, 0}, .mesh = sphere(0.1f), .body = dynamic_body(1, {.lock_position = {true, false, true}})});
    run(10);
    return scene.position(ball).y - 0.1f;
  }

  float gap(std::string_view a, std::string_view b) { return glm::distance(where(a), where(b)); }
};

TEST(OmiFile, EachColliderHoldsABallAtItsTop) {
  SKIP_WITHOUT_PUBLIC_DATA();
  const std::vector<std::pair<std::string, float>> tops{{"box_collider", 0.5f},
                                                        {"sphere_collider", 0.5f},
                                                        {"capsule_collider", 1},
                                                        {"static_compound_collider", 1},
                                                        {"static_with_trigger", 0.5f}};
  for (const auto& [name, top] : tops) EXPECT_NEAR(OmiStage(name).height_of_support(), top, 0.02f) << name;
}

TEST(OmiFile, TheHullIsSolidAndTheTriangleMeshIsAShellAndBothHoldABall) {
  SKIP_WITHOUT_PUBLIC_DATA();
  OmiStage hull("convex_hull");
  const Bounds drawn = hull.scene.bounds();
  const Shape solid = hull.body("ConvexHullShape").shape();
  EXPECT_GT(solid.volume(), 0);
  EXPECT_CLOSE(solid.bounds().size(), drawn.size(), 0.05f);
  EXPECT_GT(hull.height_of_support(), drawn.min.y);

  OmiStage mesh("concave_trimesh_only");
  const Shape shell = mesh.body("ConcaveTrimeshShape").shape();
  EXPECT_EQ(shell.volume(), 0);
  EXPECT_GT(mesh.height_of_support(), shell.bounds().min.y - 0.02f);
}

TEST(OmiFile, TheDynamicBoxFallsFreely) {
  SKIP_WITHOUT_PUBLIC_DATA();
  OmiStage stage("dynamic_box");
  EXPECT_CLOSE(stage.body("DynamicBox").shape().bounds().size(), Vec3(1, 2, 3), 1e-3f);
  stage.run(10);
  EXPECT_CLOSE(stage.where("BoxShape"), Vec3(0, -490.5f, 0), 1);
}

TEST(OmiFile, ATriggerReportsABallAndDoesNotStopIt) {
  SKIP_WITHOUT_PUBLIC_DATA();
  OmiStage open("trigger_box");
  EXPECT_LT(open.height_of_support(), -100);
  EXPECT_EQ(open.trigger_events, 2) << "in and out";
  OmiStage closed("static_with_trigger");
  closed.height_of_support();
  EXPECT_EQ(closed.trigger_events, 1) << "in, where it stays";
}

TEST(OmiFile, ThePitHoldsItsBallsButForTheSideThatHasNoWall) {
  SKIP_WITHOUT_PUBLIC_DATA();
  OmiStage stage("ball_pit");
  std::array<Bounds, 5> paths;  // Up to the edge of the floor at +Z, which is open.
  stage.run(10, [&] {
    for (std::size_t ball = 0; ball < paths.size(); ++ball) {
      if (paths[ball].max.z < 4) paths[ball].include(stage.where(concat("Ball", ball + 1)));
    }
  });
  for (const Bounds& path : paths) {
    EXPECT_NEAR(path.min.y, 0.55f, or_bullet(0.03f, 0.06f)) << "it reached the floor, and stayed on top of it";
    EXPECT_LT(std::max({-path.min.x, path.max.x, -path.min.z}), 3.48f);
  }
}

TEST(OmiFile, ThePinHoldsAndBendsWhileTheWeldHoldsAndDoesNot) {
  SKIP_WITHOUT_PUBLIC_DATA();
  for (const bool weld : {false, true}) {
    OmiStage stage(weld ? "weld_joint" : "simple_joint");
    const char* joint = weld ? "WeldJoint" : "PinJoint";
    float widest = 0;
    float most_bent = 0;
    stage.run(10, [&] {
      widest = std::max(widest, stage.gap(joint, "BodyBJointAttachment"));
      most_bent = std::max(most_bent, glm::distance(stage.axis(joint, 0), stage.axis("BodyBJointAttachment", 0)));
    });
    EXPECT_LT(widest, 0.02f) << joint;
    EXPECT_EQ(most_bent < 0.05f, weld) << joint << " bent by " << most_bent;
    EXPECT_LT(stage.where("BodyB").y, 0.4f) << "it fell";
  }
}

TEST(OmiFile, ThePendulumsSwingInTheirPlaneAndKeepTheirLength) {
  SKIP_WITHOUT_PUBLIC_DATA();
  OmiStage stage("pendulum_balls");
  float widest = 0;
  Bounds swept;
  stage.run(10, [&] {
    for (int ball = 1; ball <= 3; ++ball) {
      widest = std::max(widest, stage.gap(concat("HingeJoint", ball), concat("Ball", ball, "JointAttachment")));
    }
    swept.include(stage.where("Ball2"));
  });
  EXPECT_LT(widest, 0.02f);
  EXPECT_GT(swept.size().x, 0.6f);
  EXPECT_LT(swept.size().z, 0.005f);
}

TEST(OmiFile, TheBallSlidesAlongItsLineToTheEnd) {
  SKIP_WITHOUT_PUBLIC_DATA();
  OmiStage stage("slider_ball");
  stage.run(1);
  EXPECT_CLOSE(stage.where("Ball"), Vec3(0.25f, 0, 0), 0.01f);
  stage.run(9);
  EXPECT_CLOSE(stage.where("Ball"), Vec3(1, 0, 0), 0.02f);
}

/// A file in the Khronos dialect. Shape 0 is a one-metre box, and 1 a ball as wide.
struct KhronosFile : GltfFile {
  explicit KhronosFile(std::string_view lists = "{}") {
    merge(R"({"extensions": {"KHR_implicit_shapes": {"shapes": [{"type": "box"}, {"type": "sphere"}]}}})");
    set("/extensions/KHR_physics_rigid_bodies", lists);
  }

  /// `text` is a node, with the members of its physics extension among its own.
  KhronosFile& node(std::string_view text) {
    Json made = Json::parse(text);
    for (const char* key : {"motion", "collider", "trigger", "joint"}) {
      if (made.contains(key)) made["extensions"]["KHR_physics_rigid_bodies"][key] = made[key];
    }
    add("nodes", made);
    return *this;
  }
};

/// A ball "bob" of 2 kg at the origin, tied to the world there by this joint.
Model tied_ball(std::string_view joint) {
  return KhronosFile(concat(R"({"physicsJoints": [)", joint, "]}"))
      .node(R"({"name": "bob", "motion": {"mass": 2}, "collider": {"geometry": {"shape": 1}}})")
      .node(R"({"joint": {"joint": 0, "connectedNode": 0}})")
      .load();
}

TEST(KhronosShape, HasTheSizeThatItsDialectGivesIt) {
  const auto size_of = [](std::string_view shape, bool omi = false) {
    GltfFile file;
    file.set(omi ? "/extensions/OMI_physics_shape/shapes/0" : "/extensions/KHR_implicit_shapes/shapes/0", shape);
    file.set(concat("/nodes/0/extensions/", omi ? "OMI_physics_body" : "KHR_physics_rigid_bodies"),
             R"({"collider": {"shape": 0}})");
    return ModelData::of(file.load()).bodies.at(0).def.shape.bounds().size();
  };
  EXPECT_CLOSE(size_of(R"({"type": "capsule"})"), Vec3(0.5f, 1, 0.5f), 1e-3f);
  EXPECT_CLOSE(size_of(R"({"type": "capsule"})", true), Vec3(1, 2, 1), 1e-3f);
  EXPECT_CLOSE(size_of(R"({"type": "capsule", "capsule": {"radius": 1, "height": 3}})", true), Vec3(2, 3, 2), 1e-3f);
  EXPECT_CLOSE(size_of(R"({"type": "cylinder"})"), Vec3(0.5f), 1e-3f);
  EXPECT_CLOSE(size_of(R"({"type": "cylinder"})", true), Vec3(1, 2, 1), 1e-3f);
  EXPECT_CLOSE(size_of(R"({"type": "cylinder", "cylinder": {"radiusTop": 0, "radiusBottom": 1}})"), Vec3(2, 0.5f, 2),
               0.02f);
  EXPECT_CLOSE(size_of(R"({"type": "capsule", "capsule": {"height": 2, "radiusTop": 0.5, "radiusBottom": 1}})"),
               Vec3(2, 3.5f, 2), 0.05f);
  EXPECT_CLOSE(size_of(R"({"type": "plane", "plane": {"sizeX": 4, "sizeZ": 6}})"), Vec3(4, 0, 6), 0.1f);
  EXPECT_GT(size_of(R"({"type": "plane"})").x, 1e6f);
  EXPECT_ERROR(size_of(R"({"type": "blob"})"), R"(node 0: shape 0: the type "blob" is not supported)");
  EXPECT_ERROR(size_of(R"({"type": "sphere", "sphere": {"radius": 0}})"), "node 0: shape 0: ");
}

TEST(KhronosShape, ComesFromAMeshOrFromANodeAndItsChildren) {
  KhronosFile file;
  file.cube();
  file.node(R"({"mesh": 0, "children": [1], "translation": [50, 0, 0]})")
      .node(R"({"mesh": 0, "translation": [2, 0, 0]})")
      .node(R"({"name": "hull", "collider": {"geometry": {"node": 0, "convexHull": true}}})")
      .node(R"({"name": "shell", "collider": {"geometry": {"mesh": 0}}})")
      .node(R"({"name": "pieces", "motion": {}, "collider": {"geometry": {"mesh": 0}}})");
  file.merge(R"({"scenes": [{"nodes": [2, 3, 4]}]})");
  Stage stage;
  stage.scene.place(file.load());
  EXPECT_NEAR(stage.body("hull").shape().volume(), 3, 0.01f);
  EXPECT_CLOSE(stage.body("hull").bounds().center(), Vec3(1, 0, 0), 0.01f);
  EXPECT_EQ(stage.body("shell").shape().volume(), 0);
  EXPECT_NEAR(stage.body("pieces").mass(), 1000, 20) << "a cubic metre of water";
}

TEST(KhronosBody, GathersTheCollidersUnderItButNotThoseOfAnotherBody) {
  KhronosFile file;
  file.node(R"({"name": "cart", "motion": {"mass": 3, "gravityFactor": 0}, "scale": [2, 2, 2], "children": [1, 3]})")
      .node(R"({"translation": [1, 0, 0], "scale": [1, -2, 1], "children": [2]})")
      .node(R"({"collider": {"geometry": {"shape": 0}}})")
      .node(R"({"name": "load", "translation": [-9, 0, 0], "motion": {}, "collider": {"geometry": {"shape": 1}}})")
      .node(R"({"name": "gone", "scale": [0, 0, 0], "collider": {"geometry": {"shape": 0}}})");
  Stage stage;
  stage.scene.place(file.load());
  EXPECT_CLOSE(stage.body("cart").bounds().min, Vec3(1, -2, -1), 0.05f);
  EXPECT_CLOSE(stage.body("cart").bounds().max, Vec3(3, 2, 1), 0.05f);
  EXPECT_FALSE(stage.scene.has_body(stage.scene.find("gone")));
  stage.run(1);
  EXPECT_CLOSE(stage.where("cart"), Vec3(0), 1e-4f);
  EXPECT_CLOSE(stage.where("load"), Vec3(-18, -4.9f, 0), 0.1f);
}

TEST(KhronosBody, TakesItsMassPropertiesAndVelocitiesInItsOwnSpace) {
  KhronosFile file;
  file.node(R"({"name": "top", "rotation": [0, 1, 0, 1], "scale": [2, 2, 2], "collider": {"geometry": {"shape": 0}},
                "motion": {"mass": 5, "centerOfMass": [0, 0.25, 0], "inertiaDiagonal": [0, 2, 0],
                           "linearVelocity": [1, 0, 0], "angularVelocity": [0, 3, 0]}})")
      .node(
          R"({"name": "belt", "translation": [0, 0, 9], "motion": {"isKinematic": true, "linearVelocity": [2, 0, 0]}})")
      .node(R"({"name": "vane", "translation": [0, 0, -9], "motion": {"mass": 0, "inertiaDiagonal": [1, 1, 1]}})");
  Stage stage;
  stage.scene.place(file.load());
  EXPECT_EQ(stage.body("top").mass(), 5);
  EXPECT_EQ(stage.body("top").inertia(), Vec3(0, 2, 0));
  EXPECT_CLOSE(stage.body("top").center_of_mass(), Vec3(0, 0.5f, 0), 1e-5f);
  EXPECT_CLOSE(stage.body("top").linear_velocity(), Vec3(0, 0, -1), 1e-5f);
  stage.body("vane").apply_angular_impulse({0, 1, 0});
  stage.run(1);
  EXPECT_CLOSE(stage.where("belt"), Vec3(2, 0, 9), 1e-3f);
  EXPECT_CLOSE(stage.where("vane"), Vec3(0, 0, -9), 1e-5f) << "an infinite mass does not fall";
  EXPECT_CLOSE(stage.body("vane").angular_velocity(), Vec3(0, 1, 0), 1e-3f);
}

TEST(KhronosBody, WithNoColliderHasAnInertiaThatNoScaleChanges) {
  KhronosFile file;
  file.node(R"({"name": "plain", "motion": {"mass": 2}})")
      .node(R"({"name": "marker", "scale": [0.02, 0.007, 0.02], "motion": {"mass": 2}})")
      .node(R"({"scale": [30, 30, 30], "children": [3]})")
      .node(R"({"name": "child", "motion": {"mass": 2}})")
      .node(R"({"name": "given", "scale": [0.1, 0.1, 0.1], "motion": {"mass": 2, "inertiaDiagonal": [1, 2, 3]}})");
  Stage stage;
  stage.scene.place(file.load());
  for (const char* name : {"plain", "marker", "child"}) EXPECT_CLOSE(stage.body(name).inertia(), Vec3(0.2f), 1e-6f);
  EXPECT_CLOSE(stage.body("given").inertia(), Vec3(1, 2, 3), 1e-6f);
}

/// A dynamic body "tray" of one square metre, whose collider is a mesh with `count`² pockets that are 0.1 m deep.
KhronosFile pocketed_tray(int count) {
  // Along each side, the lines of the grid are in turn the rim, the bottom, the bottom and the rim.
  const int lines = 4 * count;
  std::vector<float> positions;
  std::vector<std::uint16_t> indices;
  const auto place = [&](int line) {
    const int cell = line / 4;
    return (cell + std::array{0.0f, 0.1f, 0.8f, 0.9f}[line % 4]) / count - 0.5f;
  };
  const auto low = [](int line) { return line % 4 == 1 || line % 4 == 2; };
  for (int i = 0; i < lines * lines; ++i) {
    const int x = i % lines, z = i / lines;
    positions.insert(positions.end(), {place(x), low(x) && low(z) ? -0.1f : 0, place(z)});
    if (x + 1 == lines || z + 1 == lines) continue;
    for (const int offset : {0, lines, 1, 1, lines, lines + 1})
      indices.push_back(static_cast<std::uint16_t>(i + offset));
  }
  KhronosFile file;
  file.json["meshes"][file.mesh(positions, indices)]["name"] = "Pockets";
  file.node(R"({"name": "tray", "motion": {"mass": 1}, "collider": {"geometry": {"mesh": 0}}})");
  return file;
}

TEST(KhronosCollider, AMeshOnADynamicBodyKeepsItsPockets) {
  KhronosFile file = pocketed_tray(3);
  Stage stage;
  stage.scene.place(file.load());
  EXPECT_TRUE(file.warnings.empty());
  for (int pocket = 0; pocket < 9; ++pocket) {
    const Vec3 above = (Vec3(pocket % 3, 3, pocket / 3) + 0.45f) / 3.0f - 0.5f;
    EXPECT_NEAR(stage.scene.raycast({above, {0, -1, 0}}).value().point.y, -0.1f, 0.015f) << pocket;
  }
}

TEST(KhronosCollider, AMeshWithMorePocketsThanItsPiecesCanKeepIsNamedInAWarning) {
  KhronosFile file = pocketed_tray(10);
  (void)file.load();
  ASSERT_EQ(file.warnings.size(), 1U);
  EXPECT_TRUE(contains(file.warnings[0], R"(mesh 0 "Pockets" fills hollows as deep as)"));
}

TEST(KhronosCollider, EachOfOneBodyKeepsItsOwnMaterial) {
  KhronosFile file(
      R"({"physicsMaterials": [{"restitution": 0.9, "restitutionCombine": "maximum", "dynamicFriction": 0.25}]})");
  file.node(R"({"name": "floor", "motion": {"isKinematic": true}, "children": [1, 2]})")
      .node(R"({"collider": {"geometry": {"shape": 0}, "physicsMaterial": 0}})")
      .node(R"({"translation": [3, 0, 0], "collider": {"geometry": {"shape": 0}}})")
      .node(R"({"name": "lively", "translation": [0, 2.2, 0], "motion": {}, "collider": {"geometry": {"shape": 1}}})")
      .node(R"({"name": "dead", "translation": [3, 2.2, 0], "motion": {}, "collider": {"geometry": {"shape": 1}}})");
  Stage stage;
  stage.scene.place(file.load());
  EXPECT_EQ(stage.body("floor").surface().friction, 0.25f);
  stage.run(0.9);
  EXPECT_GT(stage.where("lively").y, 1.7f);
  EXPECT_NEAR(stage.where("dead").y, 1, 0.02f);
}

TEST(KhronosCollider, AMaterialWithNoRuleAveragesButYieldsToOneThatHasARule) {
  KhronosFile file(R"({"physicsMaterials": [{"dynamicFriction": 0},
                         {"dynamicFriction": 0.5, "restitution": 0.5, "restitutionCombine": "maximum"}]})");
  file.node(R"({"name": "ice", "collider": {"geometry": {"shape": 0}, "physicsMaterial": 0}})")
      .node(R"({"name": "rubber", "collider": {"geometry": {"shape": 0}, "physicsMaterial": 1}})");
  Stage stage;
  stage.scene.place(file.load());
  const Surface between = combined(stage.body("ice").surface(), stage.body("rubber").surface());
  EXPECT_EQ(between.friction, 0.25f);
  EXPECT_EQ(between.restitution, 0.5f);
}

TEST(KhronosCollider, CollidesOnlyIfBothFiltersAgreeAndAlwaysWithTheApp) {
  KhronosFile file(R"({"collisionFilters": [
    {"collisionSystems": ["ground"], "collideWithSystems": ["toys", "moles"]}, {"collisionSystems": ["toys"]},
    {"collisionSystems": ["ghosts"]}, {"collisionSystems": ["moles"], "notCollideWithSystems": ["ground"]}]})");
  file.node(R"({"scale": [20, 1, 20], "collider": {"geometry": {"shape": 0}, "collisionFilter": 0}})");
  for (int filter = 1; filter <= 3; ++filter) {
    file.node(concat(R"({"motion": {}, "name": ")", filter, R"(", "translation": [)", 2 * filter,
                     R"(, 1, 0], "collider": {"geometry": {"shape": 1}, "collisionFilter": )", filter, "}}"));
  }
  Stage stage;
  stage.scene.place(file.load());
  stage.scene.add({.name = "ours", .position = {0, 1, 0}, .mesh = sphere(0.5f), .body = dynamic_body(1)});
  stage.run(1);
  EXPECT_GT(stage.where("1").y, 0.9f);
  EXPECT_LT(stage.where("2").y, -3);
  EXPECT_LT(stage.where("3").y, -3);
  EXPECT_GT(stage.where("ours").y, 0.9f);
}

TEST(KhronosTrigger, RidesOnItsBodyAndACompoundOneIsOneBody) {
  KhronosFile file;
  file.node(R"({"name": "probe", "motion": {}, "collider": {"geometry": {"shape": 1}}, "trigger": {"nodes": [1, 2]},
                "children": [1, 2]})")
      .node(R"({"name": "left", "translation": [-2, 0, 0], "trigger": {"geometry": {"shape": 0}}})")
      .node(R"({"translation": [2, 0, 0], "trigger": {"geometry": {"shape": 0}}})");
  Stage stage;
  stage.scene.place(file.load());
  EXPECT_FALSE(stage.scene.has_body(stage.scene.find("left")));
  EXPECT_TRUE(stage.body("probe.trigger").trigger());
  EXPECT_CLOSE(stage.body("probe.trigger").bounds().size(), Vec3(5, 1, 1), 0.1f);
  stage.run(1);
  EXPECT_LT(stage.where("probe").y, -4);
  EXPECT_CLOSE(stage.body("probe.trigger").pose().position, stage.where("probe"), 0.1f);
}

TEST(KhronosJoint, LimitsTheConnectedNodeInTheFrameOfItsOwn) {
  const auto rest_under = [](std::string_view limits, Vec3 gravity = {0, -10, 0}) {
    Stage stage;
    stage.scene.set_gravity(gravity);
    stage.scene.place(tied_ball(concat(R"({"limits": )", limits, "}")));
    stage.body("bob").set_damping(2, 0);
    stage.run(6);
    return stage.where("bob");
  };
  EXPECT_CLOSE(rest_under(R"([{"linearAxes": [1], "min": -2, "max": 0.5}])"), Vec3(0, -2, 0), 0.01f);
  EXPECT_CLOSE(rest_under(R"([{"linearAxes": [0, 1, 2], "max": 1}])", {6, -8, 0}), Vec3(0.6f, -0.8f, 0), 0.01f);
  EXPECT_CLOSE(rest_under(R"([{"linearAxes": [1], "min": 0, "max": 0, "stiffness": 80, "damping": 10}])"),
               Vec3(0, -0.25f, 0), 0.01f);
}

TEST(KhronosJoint, TwoAngularAxesMakeACone) {
  Stage stage;
  stage.scene.place(
      tied_ball(R"({"limits": [{"linearAxes": [0, 1, 2], "max": 0}, {"angularAxes": [0, 2], "max": 0.5}]})"));
  stage.body("bob").set_angular_velocity({1, 0, 1});
  stage.run(2);
  EXPECT_NEAR(std::acos(stage.axis("bob", 1).y), 0.5f, 0.02f);
}

TEST(KhronosJoint, ADriveReachesItsTargetAboutEveryAxisAsFarAsItsForceAllows) {
  const auto run_drive = [](Stage& stage, std::string_view drive) {
    stage.scene.set_gravity(Vec3(0));
    stage.scene.place(tied_ball(concat(R"({"drives": [)", drive, "]}")));
    stage.run(4);
    return stage.body("bob");
  };
  for (int axis = 0; axis < 3; ++axis) {
    Stage stage;
    const Body bob =
        run_drive(stage, concat(R"({"type": "angular", "velocityTarget": 3, "damping": 5, "axis": )", axis, "}"));
    EXPECT_CLOSE(bob.angular_velocity(), Mat3(3)[axis], 0.02f);
  }
  Stage servo;
  run_drive(
      servo,
      R"({"type": "linear", "mode": "acceleration", "axis": 0, "positionTarget": 2, "stiffness": 25, "damping": 10})");
  EXPECT_CLOSE(servo.where("bob"), Vec3(2, 0, 0), 0.02f);
  Stage weak;
  EXPECT_CLOSE(run_drive(weak, R"({"type": "linear", "axis": 2, "velocityTarget": 99, "damping": 50, "maxForce": 1})")
                   .linear_velocity(),
               Vec3(0, 0, 2), 0.02f);
  Stage idle;
  EXPECT_EQ(run_drive(idle, R"({"type": "linear", "axis": 2, "velocityTarget": 1})").linear_velocity(), Vec3(0));
}

TEST(KhronosJoint, ItsBodiesCollideOnlyIfItSaysSo) {
  for (const bool collide : {false, true}) {
    KhronosFile file(R"({"physicsJoints": [{}]})");
    file.node(R"({"name": "ball", "translation": [0, 1, 0], "motion": {}, "collider": {"geometry": {"shape": 1}}})")
        .node(concat(
            R"({"collider": {"geometry": {"shape": 0}}, "joint": {"joint": 0, "connectedNode": 0, "enableCollision": )",
            collide ? "true}}" : "false}}"));
    Stage stage;
    stage.scene.place(file.load());
    stage.run(1);
    EXPECT_EQ(stage.where("ball").y > 0.9f, collide);
  }
}

TEST(Fairground, RunsFromThePendulumToTheWall) {
  GltfFile loader;
  Stage stage;
  stage.scene.play(stage.scene.place(loader.load(TACTUS_SOURCE_DIR "/demos/scenes/fairground.gltf")));
  EXPECT_TRUE(loader.warnings.empty());
  stage.run(2);
  EXPECT_NEAR(stage.where("brick 4.0").y, 1.35f, 0.02f) << "the wall waits";
  EXPECT_NEAR(stage.where("crate 0").y, 0.66f, 0.02f) << "the lift is up";
  stage.run(12);
  for (int domino = 0; domino < 48; ++domino) EXPECT_LT(stage.axis(concat("domino ", domino), 1).y, 0.7f) << domino;
  EXPECT_LT(stage.where("brick 4.0").y, 0.8f);
  EXPECT_NEAR(stage.body("carousel").angular_velocity().y, 1.7f, 0.1f);
}

}  // namespace tactus::test::physics
