#include <map>

#include "tests/runner/busy_app.h"

namespace tactus::test::bake {

/// Where each named node is, and whether a mesh of its own shows.
using Cast = std::map<std::string, std::pair<Vec3, bool>>;

Cast cast_of(Scene& scene) {
  const auto shows = [&](NodeId node) {
    return scene.mesh(node) && scene.visible(node) && glm::determinant(Mat3(scene.world_matrix(node))) != 0;
  };
  Cast cast;
  for (const NodeId node : scene.nodes()) {
    const std::string name(scene.name(node));
    const std::vector<NodeId> children = scene.children(node);
    const auto is_look = [&](NodeId child) { return !scene.name(child).starts_with('*') && shows(child); };
    if (name.starts_with('*'))
      cast[name] = {scene.world_matrix(node)[3], shows(node) || std::ranges::any_of(children, is_look)};
  }
  return cast;
}

Model model_of(const Bytes& glb) {
  return decode_model(glb, "baked", {.log = Log([](Severity, std::string_view text) { ADD_FAILURE() << text; })});
}

/// Plays the file as `tactus run` does, and expects `casts` after each step.
void expect_plays_as(const Bytes& glb, const std::vector<Cast>& casts) {
  const Model model = model_of(glb);
  Rig viewer(Hooks{.setup = [&](Scene& scene) { scene.play(scene.place(model)); }});
  for (std::size_t step = 0; step < casts.size(); ++step, viewer.steps(1)) {
    Cast seen = cast_of(viewer.scene());
    for (const auto& [name, was] : casts[step]) {
      ASSERT_TRUE(near(seen.at(name).first, was.first, 1e-3f)) << name << " at step " << step;
      ASSERT_EQ(seen.at(name).second, was.second) << name << " at step " << step;
      seen.erase(name);
    }
    for (const auto& [name, absent] : seen) ASSERT_FALSE(absent.second) << name << " shows at step " << step;
  }
}

void stage(Scene& scene) {
  scene.add({.name = "*floor", .mesh = box({30, 1, 30}), .body = static_body()});
  const NodeId arm = scene.add({.name = "*arm", .position = {3, 2, 0}, .scale = {1, 2, 3}, .mesh = box(Vec3(1))});
  const NodeId elbow =
      scene.add({.name = "*elbow", .parent = arm, .position = {1, 0, 0}, .rotation = rotation_about({0, 0, 1}, 0.7f)});
  scene.add({.name = "*hand", .parent = elbow, .position = {1, 1, 1}, .mesh = sphere(0.2f)});
  const NodeId ball =
      scene.add({.name = "*ball", .position = {0, 3, 0}, .mesh = sphere(0.5f), .body = dynamic_body(1)});
  scene.add({.name = "*hat", .parent = ball, .position = {0, 1, 0}, .mesh = cone(0.2f, 0.3f)});
}

void act(Step& step) {
  Scene& scene = step.scene;
  if (step.index > 20)
    scene.set_rotation(scene.find("*arm"), rotation_about({0, 1, 0}, static_cast<float>(step.index) * 0.2f));
  if (step.index % 10 == 5) {
    scene.add({.name = concat("*crate ", step.index),
               .position = step.random.in_box({-1, 2, -1}, {1, 4, 1}),
               .mesh = box(Vec3(0.5f)),
               .body = dynamic_body(1)});
    scene.remove(scene.find(concat("*crate ", step.index - 30)));
  }
  if (step.index == 30) scene.set_parent(scene.find("*hat"), scene.find("*elbow"));
  if (step.index == 40 || step.index == 50) scene.set_visible(scene.find("*hand"), step.index == 50);
  if (step.index == 45) scene.set_mesh(scene.find("*arm"), sphere(1));
  if (step.index == 60) scene.teleport(scene.find("*ball"), {5, 5, 5});
  if (step.input.pressed(Key::space)) scene.body(scene.find("*ball")).apply_impulse({0, 4, 0});
}

void baking(Config& config) { config.bake = true, config.timeline = true; }

TEST(Baking, KeepsEveryNodesPlaceAndWhetherItShowsAtEveryStep) {
  Rig rig(Hooks{.setup = stage, .step = act}, baking);
  std::vector<Cast> casts;
  for (int step = 0; step < 90; ++step, rig.steps(1)) casts.push_back(cast_of(rig.scene()));
  casts.push_back(cast_of(rig.scene()));
  expect_plays_as(rig.runner.baked(), casts);
}

TEST(Baking, HoldsTheHistoryAsItFinallyStood) {
  const Hooks hooks{.setup = stage, .step = act};
  Rig straight(hooks, baking), wandering(hooks, baking);
  straight.steps(12);
  wandering.steps(70);
  wandering.runner.seek(3);
  wandering.runner.seek(12);
  wandering.runner.take_over();
  wandering.runner.resume();
  for (Rig* rig : {&straight, &wandering}) {
    rig->runner.inject(key_down(Key::space));
    rig->steps(70);
  }
  EXPECT_EQ(wandering.runner.baked(), straight.runner.baked());
}

TEST(Baking, GoesOnThroughARestart) {
  int level = 0;
  const auto setup = [&](Scene& scene) {
    scene.add({.name = concat("*ball ", ++level), .mesh = sphere(1), .body = dynamic_body(1)});
  };
  Rig rig(Hooks{.setup = setup}, baking);
  std::vector<Cast> casts{cast_of(rig.scene())};
  for (int step = 0; step < 20; ++step) {
    if (step == 8) rig.runner.restart();
    if (step == 14) rig.runner.reset();
    rig.steps(1);
    casts.push_back(cast_of(rig.scene()));
  }
  expect_plays_as(rig.runner.baked(), casts);
}

TEST(Baking, KeepsMaterialsSkinsMorphsAndRopes) {
  const Model source = load_model(TACTUS_SOURCE_DIR "/tests/fuzz/seeds/gltf/everything.gltf",
                                  {.log = Log([](Severity, std::string_view) {})});
  const Material painted =
      material({.color = {0.2f, 0.4f, 0.8f},
                .metallic = 1,
                .emissive = {0, 4, 0},
                .color_texture = {.image = placeholder_image(), .sampler = {.wrap_u = Wrap::clamp}, .scale = Vec2(2)}});
  Rig rig(Hooks{.setup =
                    [&](Scene& scene) {
                      scene.play(scene.place(source, {.physics = false}));
                      scene.add({.name = "painted", .mesh = box(Vec3(1)), .material = painted});
                      scene.add_rope({.from = {.point = Vec3(9, 9, 0)}, .to = {.point = Vec3(10, 9, 0)}, .links = 3});
                    }},
          baking);
  rig.steps(20);
  const Model model = model_of(rig.runner.baked());
  Rig viewer(Hooks{.setup = [&](Scene& scene) { scene.play(scene.place(model)); }});
  viewer.steps(20);
  const MaterialDef baked = viewer.scene().material(viewer.scene().find("painted")).def();
  EXPECT_EQ(std::tuple(baked.color, baked.metallic, baked.emissive),
            std::tuple(painted.def().color, 1.0f, Vec3(0, 4, 0)));
  EXPECT_EQ(std::tuple(baked.color_texture.image, baked.color_texture.sampler.wrap_u, baked.color_texture.scale),
            std::tuple(placeholder_image(), Wrap::clamp, Vec2(2)));

  const auto deformed = [](Rig& shown) {
    shown.drawing = true;
    shown.scene().visuals().set_view(look_at({0, 0, 100}, Vec3(0)));
    shown.runner.draw_latest();
    std::vector<float> numbers;
    for (const Batch& batch : shown.picture->batches) {
      numbers.insert(numbers.end(), batch.morph_weights.begin(), batch.morph_weights.end());
      for (const Affine& joint : batch.joints) numbers.push_back(glm::length(joint.translation()));
    }
    std::sort(numbers.begin(), numbers.end());
    return numbers;
  };
  const std::vector<float> own = deformed(rig), seen = deformed(viewer);
  ASSERT_EQ(seen.size(), own.size());
  ASSERT_GT(own.size(), 2U);
  for (std::size_t at = 0; at < own.size(); ++at) EXPECT_NEAR(seen[at], own[at], 1e-4);
  EXPECT_EQ(model.triangles(), source.triangles() + 12 + 3 * capsule(1, 3).triangle_count());
}

TEST(Baking, HasTheRunsViewAsItsFirstCamera) {
  const auto view_at = [](StepIndex step) {
    View view = look_at({step, 4, 9}, Vec3(0));
    view.camera.fov = 0.5f;
    return view;
  };
  Rig rig(Hooks{.setup =
                    [&](Scene& scene) {
                      scene.add({.name = "own", .camera = Camera{}});
                      scene.visuals().set_view(view_at(0));
                    },
                .step = [&](Step& step) { step.scene.visuals().set_view(view_at(step.index + 1)); }},
          baking);
  rig.steps(10);
  const Model model = model_of(rig.runner.baked());
  ASSERT_EQ(model.cameras().size(), 2U);
  EXPECT_EQ(model.cameras()[0].view.camera.fov, 0.5f);
  Rig viewer(Hooks{.setup = [&](Scene& scene) { scene.play(scene.place(model)); }});
  const NodeId camera = viewer.scene().find(model.cameras()[0].name);
  for (StepIndex step = 0; step <= 10; ++step, viewer.steps(1)) {
    const Mat4 seen = viewer.scene().world_matrix(camera);
    EXPECT_TRUE(near(Vec3(seen[3]), view_at(step).pose.position, 1e-3f)) << step;
    EXPECT_TRUE(near(Vec3(seen[2]), view_at(step).pose.rotation * Vec3(0, 0, 1), 1e-3f)) << step;
  }
}

TEST(Baking, OfNothingIsAFileToo) {
  Rig rig(Hooks{}, baking);
  rig.steps(3);
  EXPECT_EQ(model_of(rig.runner.baked()).triangles(), 0U);
  EXPECT_ERROR(static_cast<void>(Rig().runner.baked()), "needs Config::bake");
}

}  // namespace tactus::test::bake
