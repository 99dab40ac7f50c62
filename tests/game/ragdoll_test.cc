#include "tests/gltf/stage.h"
#include "tests/support/expect.h"
#include "tests/support/files.h"

namespace tactus::test::ragdolls {

using namespace std::chrono_literals;

/// A model that plays a clip, and a twin, far off, that shows what the clip alone would do.
struct Gym : Stage {
  explicit Gym(const std::filesystem::path& file = TACTUS_SOURCE_DIR "/demos/derby/assets/dummy.glb",
               const std::string& clip = "cheer", float scale = 1) {
    const Model model = load_model(file);
    scene.add({.body = static_body({.shape = plane_shape()})});
    for (NodeId* each : {&root, &twin}) {
      *each = scene.place(model, {.position = {each == &twin ? 50 : 0, 0.01f, 0}, .scale = Vec3(scale)});
      scene.play(*each, {.clip = clip});
    }
    run(0.25);
  }

  Vec3 bone(std::string_view name) { return scene.world_position(scene.get(name, root)); }
  auto bodies() {
    return std::ranges::count_if(scene.nodes(), [&](NodeId node) { return scene.has_body(node); });
  }
  /// How far a bone is from where its twin has it, as seen from another bone.
  float stray(std::string_view name, std::string_view from) {
    const auto seen = [&](NodeId model) {
      return inverse(scene.world_transform(scene.get(from, model)).pose())
          .apply(scene.world_position(scene.get(name, model)));
    };
    return glm::distance(seen(root), seen(twin));
  }
  /// Runs, and returns the most that a bone moved in a step.
  float longest_stride(std::string_view name, double seconds) {
    float longest = 0;
    Vec3 last = bone(name);
    run(seconds, [&] { longest = std::max(longest, glm::distance(std::exchange(last, bone(name)), bone(name))); });
    return longest;
  }

  NodeId root, twin;
};

TEST(Ragdolls, TakeOverThePoseAndItsMotion) {
  Gym gym;
  gym.scene.set_gravity(Vec3(0));
  const Vec3 earlier = gym.bone("left forearm");
  gym.run(1.0 / gym.rate);
  const Vec3 elbow = gym.bone("left forearm");
  const Vec3 swing = (elbow - earlier) * static_cast<float>(gym.rate);
  ASSERT_GT(glm::length(swing), 0.5f);

  const Ragdoll ragdoll = gym.scene.add_ragdoll(gym.root, {.mass = 80, .velocity = {0, 1, -3}});
  EXPECT_CLOSE(gym.bone("left forearm"), elbow, 1e-4f);
  EXPECT_CLOSE(gym.scene.body(ragdoll.part("left forearm")).velocity_at(elbow), swing + Vec3(0, 1, -3), 0.15f);
  float mass = 0;
  for (const NodeId part : ragdoll.parts()) mass += gym.scene.body(part).mass();
  EXPECT_NEAR(mass, 80, 0.01);
  EXPECT_EQ(ragdoll.parts().size(), 11U);
  EXPECT_LT(gym.longest_stride("left forearm", 0.3), 6.0f / gym.rate);
}

TEST(Ragdolls, TakeTheVelocityOfTheCharacterThatCarriesThem) {
  Gym gym;
  const NodeId hero = gym.scene.add({.position = {0, 0.9f, 0}, .character = CharacterDef{}});
  gym.scene.set_parent(gym.root, hero);
  gym.scene.character(hero).walk({4, 0, 0});
  gym.run(1);
  const Ragdoll ragdoll = gym.scene.add_ragdoll(gym.root);
  EXPECT_CLOSE(gym.scene.body(ragdoll.part("hips")).linear_velocity(), Vec3(4, 0, 0), 0.05f);
}

TEST(Ragdolls, FallInOnePieceAndGetUpWhereTheyLie) {
  Gym gym;
  const float arm = glm::distance(gym.bone("left arm"), gym.bone("left forearm"));
  gym.scene.add_ragdoll(gym.root).apply_impulse({150, 0, 60}, gym.bone("chest"));
  gym.run(6);
  Ragdoll ragdoll = gym.scene.ragdoll(gym.root);
  EXPECT_TRUE(ragdoll.at_rest());
  EXPECT_NEAR(gym.bone("head").y, 0.2, 0.2);
  EXPECT_NEAR(glm::distance(gym.bone("left arm"), gym.bone("left forearm")), arm, 0.02);
  const Vec3 hips = gym.bone("hips");
  ASSERT_GT(hips.x, 0.7f);

  ragdoll.recover({.time = 1s});
  EXPECT_CLOSE(gym.bone("hips"), hips, 0.001f);
  EXPECT_LT(gym.longest_stride("head", 1.1), 5.0f / gym.rate);
  EXPECT_FALSE(gym.scene.has_ragdoll(gym.root));
  EXPECT_CLOSE(gym.bone("hips"), Vec3(hips.x, 0.96f, hips.z), 0.1f);
  EXPECT_LT(gym.stray("left forearm", "hips"), 1e-4f);
  EXPECT_EQ(gym.bodies(), 1);
}

TEST(Ragdolls, AreDrivenTowardsTheirClip) {
  const auto stray_at = [](float strength, float mirror = 1) {
    Gym gym;
    for (const NodeId model : {gym.root, gym.twin}) gym.scene.set_scale(model, {mirror, 1, 1});
    const Ragdoll ragdoll = gym.scene.add_ragdoll(gym.root, {.swing = degrees(120), .strength = strength});
    Body hips = gym.scene.body(ragdoll.part("hips"));
    hips.set_kind(BodyKind::fixed);
    gym.run(2);
    float most = 0;
    gym.run(1, [&] { most = std::max(most, gym.stray("left forearm", "hips")); });
    return most;
  };
  EXPECT_GT(stray_at(0), 0.4f);
  EXPECT_LT(stray_at(1), or_bullet(0.05f, 0.15f));
  EXPECT_LT(stray_at(1, -1), or_bullet(0.05f, 0.15f));
}

TEST(Ragdolls, AreNotAtRestAsTheyStartToFallAndTakeABlastAsOneBody) {
  Gym gym;
  gym.scene.stop(gym.root);
  gym.scene.teleport(gym.root, {0, 10, 0});
  const Ragdoll ragdoll = gym.scene.add_ragdoll(gym.root, {.mass = 50});
  gym.run(0.5, [&] { ASSERT_FALSE(ragdoll.at_rest()); });
  gym.scene.blast({.center = ragdoll.position() - Vec3(10, 0, 0), .radius = 20, .impulse = 400});
  const Vec3 before = ragdoll.position();
  gym.run(0.5);
  EXPECT_NEAR((ragdoll.position().x - before.x) / 0.5, 200.0 / 50, 0.1);
}

TEST(Ragdolls, TheFoxFallsAndGetsUp) {
  SKIP_WITHOUT_PUBLIC_DATA();
  Gym gym(public_data() / "gltf/Fox/Fox.glb", "Run", 0.01f);
  const float standing = gym.bone("b_Hip_01").y;
  gym.scene.add_ragdoll(gym.root, {.mass = 8}).apply_impulse({10, 0, 0}, gym.bone("b_Spine02_03"));
  gym.run(6);
  Ragdoll fox = gym.scene.ragdoll(gym.root);
  EXPECT_NE(fox.part("b_LeftLeg01_015"), fox.part("b_Hip_01")) << "a thigh has a body";
  EXPECT_TRUE(fox.at_rest());
  EXPECT_GT(gym.bone("b_Hip_01").y, 0.02f);
  EXPECT_LT(gym.bone("b_Hip_01").y, 0.5f * standing);
  fox.recover();
  EXPECT_LT(gym.longest_stride("b_Head_05", 0.7), 5.0f / gym.rate);
  EXPECT_FALSE(gym.scene.has_ragdoll(gym.root));
  EXPECT_NEAR(gym.bone("b_Hip_01").y, gym.scene.world_position(gym.scene.get("b_Hip_01", gym.twin)).y, 0.02);
  EXPECT_LT(gym.stray("b_Tail03_014", "b_Head_05"), 1e-3f);
}

TEST(Ragdolls, CanFallAgainWhileTheyRecoverAndTakeTheirBodiesWithThem) {
  Gym gym;
  gym.scene.add_ragdoll(gym.root, {.velocity = {2, 0, 0}});
  gym.run(2);
  gym.scene.ragdoll(gym.root).recover();
  gym.run(0.3);
  const Vec3 head = gym.bone("head");
  EXPECT_EQ(gym.scene.add_ragdoll(gym.root, {.max_parts = 4}).parts().size(), 4U);
  EXPECT_CLOSE(gym.bone("head"), head, 1e-3f);
  gym.scene.remove(gym.root);
  gym.run(0.1);
  EXPECT_EQ(gym.bodies(), 1);
}

TEST(Ragdolls, ABadDefinitionIsNamedAndChangesNothing) {
  Gym gym;
  const NodeId brick = gym.scene.add({.name = "brick", .mesh = box(Vec3(1))});
  const Hash before = gym.hash();
  EXPECT_ERROR(gym.scene.add_ragdoll(brick), "there is no skinned mesh under it");
  EXPECT_ERROR(gym.scene.add_ragdoll(gym.root, {.mass = 0}), "mass");
  EXPECT_ERROR(gym.scene.add_ragdoll(gym.root, {.max_parts = 65}), "max_parts");
  EXPECT_ERROR(gym.scene.ragdoll(gym.root).drive(1), "is not a ragdoll");
  EXPECT_EQ(gym.hash(), before);
  const Ragdoll ragdoll = gym.scene.add_ragdoll(gym.root);
  EXPECT_ERROR(gym.scene.add_ragdoll(gym.root), "already");
  EXPECT_ERROR(static_cast<void>(ragdoll.part("tail")), "tail");
}

}  // namespace tactus::test::ragdolls
