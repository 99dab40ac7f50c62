// Clips, characters and look-ups, as a running game uses them.

#include "tests/gltf/gltf_file.h"
#include "tests/gltf/stage.h"
#include "tests/support/rig.h"

namespace tactus::test::handles {

/// In two seconds "east" takes the node "leaf" 2 m along X, and "north" 2 m along -Z.
Model two_clips() {
  GltfFile file = triangle_file();
  file.animate("east", 0, "translation", {0, 2}, {0, 0, 0, 2, 0, 0});
  file.animate("north", 0, "translation", {0, 2}, {0, 0, 0, 0, 0, -2});
  return file.load();
}

TEST(Clips, ChangeTheirSpeedAndTimeWithoutStartingAgain) {
  Stage stage;
  const NodeId root = stage.scene.place(two_clips());
  stage.scene.play(root, {.clip = "east"});
  stage.run(0.5);
  PlayingClip clip = stage.scene.clip(root);
  EXPECT_EQ(clip.name(), "east");
  EXPECT_EQ(clip.time(), 500ms);
  clip.set_speed(2);
  stage.run(0.5);
  EXPECT_CLOSE(stage.where("leaf"), Vec3(1.5f, 0, 0), 1e-5f);
  clip.set_speed(-1);
  stage.run(0.25);
  EXPECT_NEAR(to_seconds(clip.time()), 1.25, 1e-8);
  clip.set_time(250ms);
  EXPECT_CLOSE(stage.where("leaf"), Vec3(0.25f, 0, 0), 1e-5f);
  stage.run(0.5);
  EXPECT_CLOSE(stage.where("leaf"), Vec3(1.75f, 0, 0), 1e-5f);
  EXPECT_ERROR(clip.set_speed(NAN), "speed");
  EXPECT_ERROR(static_cast<void>(stage.scene.clip(root, "north")), "north");
}

TEST(Clips, MixByTheirWeights) {
  Stage stage;
  const NodeId root = stage.scene.place(two_clips());
  stage.scene.play(root, {.clip = "east"});
  stage.scene.play(root, {.clip = "north", .weight = 0.25f});
  stage.run(1);
  EXPECT_CLOSE(stage.where("leaf"), Vec3(0.75f, 0, -0.25f), 1e-5f);
  stage.scene.clip(root, "north").set_weight(1);
  stage.run(0.25);
  EXPECT_CLOSE(stage.where("leaf"), Vec3(0, 0, -1.25f), 1e-5f);
  stage.scene.clip(root, "north").set_weight(0);
  stage.run(0.25);
  EXPECT_CLOSE(stage.where("leaf"), Vec3(1.5f, 0, 0), 1e-5f);
  EXPECT_ERROR(stage.scene.clip(root).set_weight(2), "weight");

  stage.scene.play(root, {.clip = "east", .fade = 1s});
  stage.run(0.5);
  EXPECT_NEAR(stage.scene.clip(root).weight(), 0.5, 1e-5);
}

TEST(Characters, ComeAndGoAtAnyTimeAndKeepTheirVelocity) {
  Stage stage;
  Scene& scene = stage.scene;
  scene.add({.body = static_body({.shape = plane_shape()})});
  const NodeId node = scene.add({.position = {0, 9, 0}, .mesh = capsule(0.3f, 1.8f), .body = dynamic_body(70)});
  stage.run(0.5);
  scene.set_character(node);
  EXPECT_NEAR(scene.character(node).velocity().y, -4.905, 0.01);
  scene.character(node).walk({2, 0, 0});
  stage.run(2);
  EXPECT_TRUE(scene.character(node).ground());
  EXPECT_ERROR(scene.set_character(node, {.radius = -1}), "radius");
  EXPECT_NEAR(scene.character(node).velocity().x, 2, 0.01);

  scene.set_body(node, dynamic_body(70, {.angular_velocity = {0, 0, 3}}));
  EXPECT_FALSE(scene.has_character(node));
  stage.run(3);
  EXPECT_NEAR(scene.position(node).y, 0.3, 0.01);
  scene.set_character(node);
  stage.run(1);
  EXPECT_NEAR(scene.position(node).y, 0.9, 0.03);
  EXPECT_CLOSE(scene.rotation(node) * Vec3(0, 1, 0), Vec3(0, 1, 0), 1e-5f);
}

TEST(ConstScene, ReadsBodiesAndJointsAndCannotChangeThem) {
  Stage stage;
  const NodeId ball = stage.scene.add({.mesh = sphere(1), .body = dynamic_body(3)});
  const JointId joint = stage.scene.add_joint(ball, {}, ball_joint({}));
  stage.run(0.2);
  const Scene& scene = stage.scene;
  EXPECT_EQ(scene.body(ball).mass(), 3);
  EXPECT_NEAR(glm::length(scene.joint(joint).force()), 3 * 9.81, 0.1);
  const auto can_push = [](auto& any) {
    return requires { any.body(NodeId{}).wake(); };
  };
  EXPECT_TRUE(can_push(stage.scene));
  EXPECT_FALSE(can_push(scene));
}

TEST(Finding, AMissWarnsInAJointAndGetThrows) {
  Rig rig;
  Scene& scene = rig.scene();
  const NodeId door = scene.add({.name = "door", .mesh = box(Vec3(1)), .body = dynamic_body(1)});
  scene.add_joint(scene.find("door"), {}, ball_joint({}));
  EXPECT_EQ(rig.log(), "");
  scene.add_joint(door, scene.find("frmae"), hinge_joint({}));
  EXPECT_TRUE(contains(rig.log(), "one end is the fixed world, just after find(\"frmae\")"));
  EXPECT_EQ(scene.get("door"), door);
  EXPECT_ERROR(static_cast<void>(scene.get("frmae")), "there is no node \"frmae\"");
}

}  // namespace tactus::test::handles
