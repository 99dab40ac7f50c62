#include <tactus/runner/runner.h>

#include <cmath>

#include "scene/src/graph/scene_graph.h"
#include "scene/src/sim/animator.h"
#include "tests/gltf/gltf_file.h"
#include "tests/gltf/stage.h"

namespace tactus::test::placing {

using namespace std::chrono_literals;

enum class Kind { prop };

/// "leaf" slides 4 m along X in 2 s, rises 2 m in 1 s, or doubles in size in 1 s.
GltfFile animated_file() {
  GltfFile file = triangle_file();
  file.animate("slide", 0, "translation", {0, 2}, {0, 0, 0, 4, 0, 0});
  file.animate("rise", 0, "translation", {0, 1}, {0, 0, 0, 0, 2, 0});
  file.animate("grow", 0, "scale", {0, 1}, {1, 1, 1, 2, 2, 2});
  return file;
}

/// A dynamic one-metre "crate" that moves along X, and a "lamp".
GltfFile crate_file() {
  GltfFile file(R"({"nodes": [
    {"name": "crate", "mesh": 0, "extensions": {"OMI_physics_body":
      {"motion": {"type": "dynamic", "linearVelocity": [1, 0, 0]}, "collider": {"shape": 0}}}},
    {"name": "lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}}],
    "extensions": {"OMI_physics_shape": {"shapes": [{"type": "box"}]}, "KHR_lights_punctual": {"lights": [{"type": "point"}]}}})");
  file.cube();
  return file;
}

TEST(Place, PutsEachCopyUnderItsOwnRootAndSharesTheMeshes) {
  Stage stage;
  Scene& scene = stage.scene;
  const Model model = triangle_file().load();
  const NodeId shelf = scene.add({.position = {0, 5, 0}});
  const NodeId first = scene.place(model);
  const NodeId second =
      scene.place(model, {.name = "big", .parent = shelf, .position = {1, 0, 0}, .scale = Vec3(2), .tag = Kind::prop});
  EXPECT_EQ(scene.name(first), "test");
  EXPECT_EQ(scene.name(second), "big");
  EXPECT_EQ(scene.bounds(second), (Bounds{{1, 5, 0}, {3, 7, 0}}));
  EXPECT_EQ(scene.tag(scene.find("leaf", second)), Kind::prop);
  EXPECT_EQ(&scene.mesh(scene.find("leaf", first)).data(), &scene.mesh(scene.find("leaf", second)).data());
  scene.remove(first);
  EXPECT_EQ(scene.node_count(), 3);
}

TEST(Place, TurnsAndScalesThePhysicsWithTheModel) {
  Stage stage;
  stage.scene.place(crate_file().load(),
                    {.position = {0, 9, 0}, .rotation = rotation_about({0, 0, 1}, pi / 2), .scale = Vec3(3)});
  EXPECT_CLOSE(stage.body("crate").bounds().max, Vec3(1.5f, 10.5f, 1.5f), 0.05f);
  EXPECT_CLOSE(stage.body("crate").linear_velocity(), Vec3(0, 1, 0), 1e-5f);
}

TEST(Place, CanLeaveOutThePhysicsAndTheLights) {
  Stage stage;
  Scene& scene = stage.scene;
  const Model model = crate_file().load();
  const NodeId whole = scene.place(model);
  const NodeId bare = scene.place(model, {.physics = false, .lights = false});
  EXPECT_TRUE(scene.has_body(scene.find("crate", whole)) && scene.light(scene.find("lamp", whole)));
  EXPECT_FALSE(scene.has_body(scene.find("crate", bare)) || scene.light(scene.find("lamp", bare)));
}

TEST(Place, ABodyOnTheRootGetsTheHullOrTheTriangles) {
  Stage stage;
  Scene& scene = stage.scene;
  const Model model = crate_file().load();
  const NodeId ground = scene.place(model, {.scale = {8, 1, 8}, .body = static_body()});
  const NodeId dropped = scene.place(model, {.position = {0, 2, 0}, .scale = Vec3(0.5f), .body = dynamic_body(1)});
  EXPECT_FALSE(scene.has_body(scene.find("crate", dropped))) << "the file's own physics gives way";
  EXPECT_EQ(scene.body(ground).shape().volume(), 0);
  stage.run(2);
  EXPECT_CLOSE(scene.world_position(scene.find("crate", dropped)), Vec3(0, 0.75f, 0), 0.03f);
}

TEST(Place, AFailureLeavesTheSceneUnchanged) {
  Stage stage;
  Scene& scene = stage.scene;
  const Model model = crate_file().load();
  const NodeId gone = scene.add({});
  scene.remove(gone);
  NodeId deepest;
  for (int depth = 1; depth < Scene::max_depth; ++depth) deepest = scene.add({.parent = deepest});
  const Hash before = stage.hash();
  EXPECT_ERROR(scene.place(Model()), "the model is empty");
  EXPECT_ERROR(scene.place(model, {.parent = gone}), "place");
  EXPECT_ERROR(scene.place(model, {.parent = deepest}), "would nest nodes over");
  EXPECT_ERROR(scene.place(model, {.position = {NAN, 0, 0}}), "position");
  EXPECT_ERROR(scene.place(model, {.scale = {1, 0, 1}}), R"(model "test": node "crate")");
  EXPECT_ERROR(scene.place(model, {.body = BodyDef{.kind = BodyKind::dynamic, .mass = -1}}), "mass");
  EXPECT_ERROR(scene.place(GltfFile().load(), {.body = dynamic_body(1)}), "draws nothing");
  EXPECT_EQ(stage.hash(), before);
}

GltfFile skinned_file() {
  GltfFile file = triangle_file();
  file.primitive()["attributes"]["JOINTS_0"] = file.accessor(4, std::vector<std::uint8_t>(12, 0));
  file.primitive()["attributes"]["WEIGHTS_0"] = file.accessor(4, std::vector<float>(12, 0.25f));
  file.merge(R"({"skins": [{"joints": [1]}], "nodes": [{"name": "leaf", "mesh": 0, "skin": 0}, {"name": "bone"}]})");
  return file;
}

TEST(Place, BindsASkinToTheJointsOfItsOwnCopy) {
  const Model model = skinned_file().load();
  Stage stage;
  for (const NodeId root : {stage.scene.place(model), stage.scene.place(model)}) {
    const std::shared_ptr<const Skin> skin = stage.simulation.graph().extras(stage.scene.find("leaf", root).index).skin;
    ASSERT_TRUE(skin);
    EXPECT_EQ(skin->joints, std::vector{stage.scene.find("bone", root)});
  }
}

TEST(Place, SkinnedCopiesShareABatchAndEachHasItsOwnJoints) {
  const Model model = skinned_file().load();
  Stage stage;
  std::vector<NodeId> roots;
  for (const float x : {0.0f, 500.0f, 1.0f}) roots.push_back(stage.scene.place(model, {.position = {x, 0, 0}}));
  stage.scene.visuals().set_view(look_at({0, 0, 9}, Vec3(0)));
  stage.scene.visuals().highlight(roots[2]);
  stage.owner.presentation().update();
  const DrawList& list = stage.owner.presentation().collect({64, 64});
  ASSERT_EQ(list.batches.size(), 2U) << "one, and its mirrored twin";
  const Batch& batch = list.batches[0];
  ASSERT_EQ(batch.poses_in_view.size(), 2U);
  EXPECT_EQ(batch.joints[batch.poses_in_view[0]].translation().x + batch.joints[batch.poses_in_view[1]].translation().x,
            1);
  EXPECT_EQ(batch.joints[list.highlights.at(0).pose].translation().x, 1);
}

TEST(Place, ASkinIsPickedAndCulledWhereItsJointsAre) {
  Stage stage;
  stage.scene.place(skinned_file().load());
  Visuals& visuals = stage.scene.visuals();
  visuals.set_view(look_at({0, 0, 5}, Vec3(0)));
  const auto in_view = [&] {
    std::size_t count = 0;
    stage.owner.presentation().update();
    for (const Batch& batch : stage.owner.presentation().collect({64, 64}).batches) {
      count += batch.in_view.size();
    }
    return count;
  };
  EXPECT_EQ(in_view(), 1U);
  stage.scene.set_position(stage.scene.find("bone"), {50, 0, 0});
  EXPECT_EQ(in_view(), 0U);
  EXPECT_FALSE(visuals.pick({{0.2f, 0.2f, 5}, {0, 0, -1}}));
  EXPECT_EQ(visuals.pick({{50.2f, 0.2f, 5}, {0, 0, -1}}).value_or(Pick{}).node, stage.scene.find("leaf"));
}

TEST(Place, AndPlayAreRefusedOutsideTheSimulation) {
  Stage stage;
  const Model model = animated_file().load();
  const NodeId root = stage.scene.place(model);
  const Wall::Scope drawing(stage.owner.wall(), Wall::Side::presentation, "ui");
  EXPECT_ERROR(stage.scene.place(model), "place");
  EXPECT_ERROR(stage.scene.play(root), "play");
  EXPECT_ERROR(stage.scene.stop(root), "stop");
}

TEST(Clip, EachInterpolationGivesItsOwnCurve) {
  const auto at_a_quarter = [](const char* path, const std::vector<float>& values, const char* interpolation) {
    GltfFile file = triangle_file();
    file.animate("move", 0, path, {0, 2}, values, interpolation);
    Stage stage;
    stage.scene.play(stage.scene.place(file.load()));
    stage.run(0.5);
    return stage.scene.transform(stage.scene.find("leaf"));
  };
  EXPECT_EQ(at_a_quarter("translation", {1, 0, 0, 5, 0, 0}, "STEP").position.x, 1);
  EXPECT_EQ(at_a_quarter("translation", {1, 0, 0, 5, 0, 0}, "LINEAR").position.x, 2);
  // These keys and tangents are those of x = t³ + t.
  EXPECT_EQ(
      at_a_quarter("translation", {9, 9, 9, 0, 0, 0, 1, 0, 0, 13, 0, 0, 10, 0, 0, 9, 9, 9}, "CUBICSPLINE").position,
      Vec3(0.625f, 0, 0));
  // A quarter of 120° about Z, by the short way although the second key is negated.
  EXPECT_CLOSE(at_a_quarter("rotation", {0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f}, "LINEAR").apply({1, 0, 0}),
               Vec3(0.8660254f, 0.5f, 0), 1e-5f);
  const Quat cubic =
      at_a_quarter("rotation", {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0}, "CUBICSPLINE")
          .rotation;
  EXPECT_NEAR(glm::length(cubic), 1, 1e-6f);
  EXPECT_NEAR(cubic.z / cubic.w, 5.0f / 27, 1e-6f);
}

TEST(Clip, LoopsWithoutDriftAtAnyRate) {
  for (const int rate : {7, 120}) {
    Stage stage({.rate = rate});
    stage.scene.play(stage.scene.place(animated_file().load()), {.clip = "slide"});
    stage.run(301);
    EXPECT_EQ(stage.where("leaf"), Vec3(2, 0, 0)) << rate;
  }
}

TEST(Clip, HeedsItsSpeedDirectionAndStartAndCanEnd) {
  Stage stage;
  const NodeId root = stage.scene.place(animated_file().load());
  stage.scene.play(root, {.clip = "slide", .speed = -2, .loop = false, .start = 500ms});
  EXPECT_EQ(stage.where("leaf").x, 3) << "the first pose is taken at once";
  stage.run(0.5);
  EXPECT_EQ(stage.where("leaf").x, 1);
  EXPECT_TRUE(stage.scene.playing(root, "slide"));
  stage.run(0.5);
  EXPECT_EQ(stage.where("leaf").x, 0);
  EXPECT_FALSE(stage.scene.playing(root));
}

TEST(Clip, ReplacesThoseThatMoveTheSameThingsAndRunsBesideTheOthers) {
  Stage stage;
  Scene& scene = stage.scene;
  const NodeId root = scene.place(animated_file().load());
  scene.play(root);
  EXPECT_TRUE(scene.playing(root, "slide") && scene.playing(root, "grow") && !scene.playing(root, "rise"));
  scene.play(root, {.clip = "rise"});
  EXPECT_FALSE(scene.playing(root, "slide"));
  stage.run(0.5);
  scene.stop(root);
  stage.run(0.25);
  EXPECT_EQ(scene.transform(scene.find("leaf")), (Transform{.position = {0, 1, 0}, .scale = Vec3(1.5f)}));
}

TEST(Clip, FadesInOverTheOneBeforeIt) {
  Stage stage;
  const NodeId root = stage.scene.place(animated_file().load());
  stage.scene.play(root, {.clip = "slide"});
  stage.scene.play(root, {.clip = "rise", .fade = 500ms});
  stage.run(0.25);
  EXPECT_CLOSE(stage.where("leaf"), Vec3(0.25f, 0.25f, 0), 1e-6f);
  stage.run(0.25);
  EXPECT_EQ(stage.where("leaf"), Vec3(0, 1, 0));
  EXPECT_FALSE(stage.scene.playing(root, "slide"));
}

TEST(Clip, FadesInEvenlyFromAStillPoseAtAnyRate) {
  GltfFile file = triangle_file();
  file.animate("aside", 0, "translation", {0, 2}, {1, 0, 0, 1, 0, 0});
  for (const int rate : {20, 240}) {
    Stage stage({.rate = rate});
    stage.scene.play(stage.scene.place(file.load()), {.fade = 1s});
    stage.run(0.25);
    EXPECT_CLOSE(stage.where("leaf"), Vec3(0.25f, 0, 0), 1e-5f);
  }
}

TEST(Clip, ALoopsWayBackIsAJumpThatPushesNothing) {
  GltfFile file = crate_file();
  file.animate("ferry", 0, "translation", {0, 1}, {0, 0, 0, 2, 0, 0});
  Stage stage;
  stage.scene.play(stage.scene.place(file.load()));
  stage.run(2.5, [&] { EXPECT_LT(glm::length(stage.body("crate").linear_velocity()), 2.01f); });
}

TEST(Clip, LeavesADynamicChildToItself) {
  GltfFile file = crate_file();
  file.set("/nodes/0/extensions/OMI_physics_body", R"({"motion": {"type": "dynamic"}, "collider": {"shape": 0}})");
  file.set("/nodes/2", R"({"children": [0]})");
  file.animate("ferry", 2, "translation", {0, 4}, {1, 0, 0, 5, 0, 0});
  Stage stage({.physics = {.gravity = Vec3(0)}});
  stage.scene.play(stage.scene.place(file.load()));
  stage.run(1);
  EXPECT_CLOSE(stage.where("crate"), Vec3(1, 0, 0), 1e-6f) << "where the first pose put it";
}

TEST(Clip, MorphsEveryPrimitiveOfAMesh) {
  GltfFile file = triangle_file();
  const int offsets = file.accessor(3, std::vector<float>(9, 1));
  for (int target = 0; target < 2; ++target) file.primitive()["targets"][target]["POSITION"] = offsets;
  file.json["meshes"][0]["primitives"].push_back(Json(file.primitive()));
  file.animate("smile", 0, "weights", {0, 1}, {0, 1, 1, 0});
  Stage stage;
  stage.scene.play(stage.scene.place(file.load()));
  stage.run(0.25);
  for (const char* name : {"leaf", "leaf.1"}) {
    EXPECT_EQ(stage.scene.morph_weights(stage.scene.find(name)), (std::vector{0.25f, 0.75f})) << name;
  }
}

TEST(Clip, OverridesPhysicsAndCarriesALoad) {
  for (const char* physics :
       {R"({"motion": {"type": "dynamic"}, "collider": {"shape": 0}})", R"({"collider": {"shape": 0}})"}) {
    GltfFile file = crate_file();
    file.set("/nodes/0/extensions/OMI_physics_body", physics);
    file.set("/nodes/2", R"({"children": [0]})");
    const bool dynamic = std::string_view(physics).find("motion") != std::string_view::npos;
    file.animate("ferry", dynamic ? 0 : 2, "translation", {0, 4}, {0, 0, 0, 2, 0, 0});
    Stage stage;
    stage.scene.play(stage.scene.place(file.load()));
    stage.scene.add({.name = "load", .position = {0, 0.6f, 0}, .mesh = box(Vec3(0.2f)), .body = dynamic_body(1)});
    stage.run(2);
    EXPECT_CLOSE(stage.where("crate"), Vec3(1, 0, 0), 1e-4f);
    EXPECT_CLOSE(stage.where("load"), Vec3(1, 0.6f, 0), 0.06f);
  }
}

TEST(Clip, CanScaleABodyToNothing) {
  GltfFile file = crate_file();
  file.animate("vanish", 0, "scale", {0, 0.5f}, {1, 1, 1, 0, 0, 0});
  Stage stage;
  stage.scene.play(stage.scene.place(file.load()), {.loop = false});
  stage.run(1);
  EXPECT_LT(stage.body("crate").shape().volume(), 1e-6f);
}

TEST(Clip, IsHashedSavedAndRestored) {
  Stage stage;
  Scene& scene = stage.scene;
  const Model model = animated_file().load();
  const NodeId root = scene.place(model);
  const Hash still = stage.hash();
  scene.play(root, {.clip = "slide"});
  EXPECT_NE(stage.hash(), still) << "the pose is the same, but what comes next is not";
  stage.run(0.5);
  scene.play(root, {.clip = "rise", .fade = 1s});
  stage.run(0.25);

  const Simulation::Snapshot saved = stage.simulation.save();
  const auto run_on = [&] {
    std::vector<Hash> hashes;
    stage.run(1, [&] { hashes.push_back(stage.hash()); });
    scene.remove(root);
    scene.play(scene.place(model), {.clip = "grow"});
    stage.run(0.1, [&] { hashes.push_back(stage.hash()); });
    return hashes;
  };
  const Vec3 then = stage.where("leaf");
  const std::vector<Hash> first = run_on();
  stage.simulation.restore(saved);
  EXPECT_EQ(stage.where("leaf"), then);
  EXPECT_EQ(run_on(), first);
}

TEST(Clip, PausesStepsAndRewindsWithTheRunner) {
  struct Show : Callbacks {
    void configure(Config& config) override {
      config.rate = 100;
      config.timeline = true;
    }
    void setup(Scene& scene) override { scene.play(scene.place(animated_file().load()), {.clip = "slide"}); }
  };
  Host host;
  VirtualClock clock;
  Runner runner(Launch([] { return std::make_unique<Show>(); }), host, clock);
  const auto x = [&] { return runner.scene().position(runner.scene().find("leaf")).x; };
  while (runner.step() < 50) runner.frame();
  const Hash at_fifty = runner.hash();
  runner.pause();
  for (int frame = 0; frame < 10; ++frame) runner.frame();
  EXPECT_EQ(x(), 1);
  runner.single_step();
  EXPECT_FLOAT_EQ(x(), 1.02f);
  runner.seek(25);
  EXPECT_EQ(x(), 0.5f);
  runner.resume();
  while (runner.step() < 50) runner.frame();
  EXPECT_EQ(runner.hash(), at_fifty);
}

TEST(Clip, ForgetsRemovedNodes) {
  Stage stage;
  const Model model = animated_file().load();
  const NodeId root = stage.scene.place(model);
  stage.scene.play(root);
  stage.scene.remove(stage.scene.find("leaf"));
  const NodeId heir = stage.scene.add({});
  stage.run(0.5);
  EXPECT_EQ(stage.scene.transform(heir), Transform{});
  stage.scene.remove(root);
  stage.run(0.1);
  EXPECT_EQ(stage.simulation.animator().bytes(), 0);
}

TEST(Clip, ABadRequestSaysWhatThereIsAndChangesNothing) {
  Stage stage;
  Scene& scene = stage.scene;
  const Model model = animated_file().load();
  EXPECT_EQ(model.clips()[0].duration, 2s);
  const NodeId root = scene.place(model);
  const Hash before = stage.hash();
  EXPECT_ERROR(scene.play(root, {.clip = "Walk"}), R"(has no clip "Walk"; it has "slide", "rise", "grow")");
  EXPECT_ERROR(scene.play(root, {.speed = NAN}), "speed");
  EXPECT_ERROR(scene.play(root, {.fade = -1s}), "fade");
  EXPECT_ERROR(scene.play(scene.find("leaf")), R"(node "leaf" has no clips)");
  EXPECT_EQ(stage.hash(), before);
}

}  // namespace tactus::test::placing
