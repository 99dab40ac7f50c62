#include <tactus/tactus.h>

#include "tests/app/sandbox.h"

namespace tactus::test::tactus_command {

class Command : public Sandbox {
 protected:
  Outcome tactus(const Arguments& arguments) { return run(Arguments{TACTUS_COMMAND} + arguments); }

  /// A red tetrahedron with legs of 4 m that slides 8 m along X in a second, and a camera that looks away from it.
  void write_model() {
    const std::array<float, 20> numbers{0, 0, 0, 4, 0, 0, 0, 4, 0, 0, 0, 4, 0, 1, 0, 0, 0, 8, 0, 0};
    const std::array<char, 12> corners{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    dir.write("model.bin", std::string(reinterpret_cast<const char*>(numbers.data()), sizeof numbers) +
                               std::string(corners.data(), corners.size()));
    dir.write("my model.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
      "nodes": [{"name": "tetra", "mesh": 0}, {"name": "away", "camera": 0, "translation": [0, 0, -10]}],
      "cameras": [{"type": "perspective", "perspective": {"yfov": 0.8, "znear": 0.1}}],
      "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
      "animations": [{"name": "slide", "samplers": [{"input": 2, "output": 3}],
                      "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
      "buffers": [{"uri": "model.bin", "byteLength": 92}],
      "bufferViews": [{"buffer": 0, "byteLength": 80}, {"buffer": 0, "byteOffset": 80, "byteLength": 12}],
      "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [4, 4, 4]},
        {"bufferView": 1, "componentType": 5121, "count": 12, "type": "SCALAR"},
        {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
        {"bufferView": 0, "byteOffset": 56, "componentType": 5126, "count": 2, "type": "VEC3"}]})");
  }

  Outcome run_model(const Arguments& flags) { return tactus(Arguments{"run", "my model.gltf", "--headless"} + flags); }

  Json nodes_named(std::string_view start) {
    Json found = Json::array();
    const Json dump = json_in("d.json");
    for (const Json& node : dump["nodes"]) {
      if (node["name"].get<std::string>().starts_with(start)) found.push_back(node);
    }
    return found;
  }
};

TEST_F(Command, BadUsageAndBadFilesAreOneMessage) {
  dir.write("broken.glb", "glTF, or so it says");
  EXPECT_TRUE(refused(tactus({}), 2, "run, info, diff or new"));
  EXPECT_TRUE(refused(tactus({"walk"}), 2, "\"walk\""));
  EXPECT_TRUE(refused(tactus({"run"}), 2, "FILE"));
  EXPECT_TRUE(refused(tactus({"info"}), 2, "info FILE"));
  EXPECT_TRUE(refused(tactus({"info", "a", "--jason"}), 2, "--jason"));
  EXPECT_TRUE(refused(tactus({"diff", "a"}), 2, "diff A B"));
  EXPECT_TRUE(refused(tactus({"run", "broken.glb", "--drop", "-1"}), 2, "--drop"));
  EXPECT_TRUE(refused(tactus({"run", "broken.glb", "--dump", "broken.glb"}), 2, "both name"));
  for (const char* file : {"absent.glb", "broken.glb"}) {
    EXPECT_TRUE(refused(tactus({"run", file, "--headless", "--record", "r"}), 1, file));
    EXPECT_TRUE(refused(tactus({"info", file}), 1, file));
    EXPECT_TRUE(refused(tactus({"diff", file, file}), 1, file));
  }
  EXPECT_EQ(files(), Arguments{"broken.glb"});
  EXPECT_EQ(tactus({"--version"}).out, "Tactus 0.2.0\n");
  EXPECT_TRUE(contains(tactus({"run", "--help"}).out, "--drop"));
}

TEST_F(Command, InfoGivesAModelsTrianglesAndBoundsWithoutGl) {
  write_model();
  const Json info = Json::parse(
      run({TACTUS_COMMAND, "info", "my model.gltf", "--json"}, {"__EGL_VENDOR_LIBRARY_FILENAMES=absent"}).out);
  EXPECT_EQ(info["triangles"], 4);
  EXPECT_EQ(info["bounds"], Json::parse(R"({"min": [0, 0, 0], "max": [4, 4, 4]})"));
  EXPECT_EQ(info["clips"], Json::array({"slide"}));
  EXPECT_TRUE(contains(tactus({"info", "my model.gltf"}).out, "\"away\""));
}

TEST_F(Command, RunPlaysTheFilesAnimationAndLooksThroughItsCamera) {
  write_model();
  const auto red_pixels = [&](const Arguments& flags) {
    EXPECT_EQ(
        run_model(flags + Arguments{"--steps", "30", "--size", "160x120", "--screenshot", "a.png", "--dump", "d.json"})
            .status,
        0);
    return count_pixels(load_image(dir / "a.png"), [](Rgba8 pixel) { return pixel.r > 2 * pixel.g + 20; });
  };
  EXPECT_EQ(red_pixels({}), 0);
  EXPECT_NEAR(nodes_named("tetra")[0]["position"][0].get<double>(), 2, 0.07);
  EXPECT_GT(red_pixels({"--camera", "orbit", "--clip", "none"}), 200);
  EXPECT_EQ(nodes_named("tetra")[0]["position"][0], 0);
  EXPECT_TRUE(refused(run_model({"--camera", "other"}), 2, "\"away\""));
  EXPECT_TRUE(contains(run_model({"--clip", "other"}).errors, "slide"));
}

TEST_F(Command, DroppedCopiesComeToRestOnTheFloorAndReplay) {
  write_model();
  ASSERT_EQ(
      run_model({"--drop", "10", "--steps", "600", "--dump", "d.json", "--record", "r", "--stats", "s.json"}).status,
      0);
  EXPECT_EQ(json_in("s.json")["bodies"], 11);
  const Json copies = nodes_named("my model ");
  ASSERT_EQ(copies.size(), 10);
  for (const Json& copy : copies) {
    EXPECT_GT(copy["position"][1], -0.03);
    EXPECT_LT(copy["position"][1], 1.5);
    EXPECT_NEAR(copy["linear_velocity"][1].get<double>(), 0, 0.1);
  }
  EXPECT_EQ(run_model({"--replay", "r", "--stats", "replayed.json"}).status, 0);
  EXPECT_EQ(json_in("replayed.json")["state_hash"], json_in("s.json")["state_hash"]);
  EXPECT_TRUE(refused(tactus({"run", "r"}), 2, "--replay"));
}

TEST_F(Command, TwoHundredFoxesPileUpWithTheirTexture) {
  SKIP_WITHOUT_PUBLIC_DATA();
  const Outcome outcome = tactus({"run", public_data() / "gltf/Fox/Fox.glb", "--drop", "200", "--headless", "--steps",
                                  "360", "--size", "320x180", "--screenshot", "a.png", "--dump", "d.json"});
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  const Json foxes = nodes_named("Fox ");
  EXPECT_EQ(foxes.size(), 200);
  for (const Json& fox : foxes) EXPECT_NEAR(fox["position"][1].get<double>(), 1.4, 1.5);
  const auto orange = [](Rgba8 pixel) { return pixel.r > pixel.g + 25 && pixel.g > pixel.b + 15; };
  EXPECT_GT(count_pixels(load_image(dir / "a.png"), orange), 320 * 180 / 25);
}

TEST_F(Command, InfoDescribesARecordingAndDiffFindsTheFirstDifferentStep) {
  dir.write("jump.txt", "0.25 down space\n");
  const Arguments flags{"--steps", "60", "--seed", "9", "--height", "5", "--record"};
  const Json stats = stats_of(flags + Arguments{"a"});
  stats_of(flags + Arguments{"same", "--frame-ms", "33"});
  stats_of(flags + Arguments{"jumps", "--input", "jump.txt"});

  const Json info = Json::parse(tactus({"info", "--json", "a"}).out);
  EXPECT_EQ(info["steps"], 60);
  EXPECT_EQ(info["seed"], 9);
  EXPECT_EQ(info["flags"]["--height"], "5");
  EXPECT_EQ(info["state_hash"], stats["state_hash"]);
  EXPECT_TRUE(contains(tactus({"info", "a"}).out, "60 (0.500 s)"));

  EXPECT_EQ(tactus({"diff", "a", "same"}).status, 0);
  const Outcome different = tactus({"diff", "a", "jumps"});
  EXPECT_EQ(different.status, 3);
  EXPECT_TRUE(contains(different.out, "step 30"));
}

// That the project builds and passes its tests is checked by ./dev check-all, against an installed copy.
TEST_F(Command, NewWritesAProjectAndNeverOverwrites) {
  ASSERT_EQ(tactus({"new", "games/Marble Maze!/"}).status, 0);
  EXPECT_EQ(files("games/Marble Maze!"),
            (Arguments{".gitignore", "CMakeLists.txt", "README.md", "game.h", "game_test.cc", "main.cc"}));
  EXPECT_TRUE(contains(read_text(dir / "games/Marble Maze!/CMakeLists.txt"), "add_executable(marble_maze main.cc)"));

  dir.write("mine/main.cc", "precious");
  EXPECT_TRUE(refused(tactus({"new", "mine"}), 1, "never overwrites"));
  EXPECT_EQ(files("mine"), Arguments{"main.cc"});
  EXPECT_EQ(read_text(dir / "mine/main.cc"), "precious");
  EXPECT_TRUE(refused(tactus({"new", "mine/main.cc"}), 1, "cannot make the folder"));
}

}  // namespace tactus::test::tactus_command
