// The flags of release 0.1 that compat_test.cc leaves out, and those of the tactus command. Never edit it.

#include <gtest/gtest.h>

#include "tests/compat/release_0_1.h"
#include "tests/support/expect.h"
#include "tests/support/files.h"
#include "tests/support/process.h"

namespace release_0_1 {
namespace {

class Flags01 : public testing::Test {
 protected:
  /// The stats of a headless run of the yard, without spaces.
  std::string stats_of(const test::Arguments& flags) {
    const std::string file = folder / "stats.json";
    std::vector<const char*> arguments{"yard", "--headless", "--size", "32x32", "--stats", file.c_str()};
    for (const std::string& flag : flags) arguments.push_back(flag.c_str());
    EXPECT_EQ(run<Yard>(static_cast<int>(arguments.size()), arguments.data()), 0);
    return without_spaces(test::read_text(file));
  }

  /// What the tactus command prints, without spaces.
  std::string output_of(const test::Arguments& words, int status = 0) {
    const test::Outcome outcome = test::Process(test::operator+({TACTUS_COMMAND}, words), folder.path()).finish();
    EXPECT_EQ(outcome.status, status) << outcome.errors;
    return without_spaces(outcome.out);
  }

  static std::string without_spaces(std::string text) {
    std::erase(text, ' ');
    return text;
  }

  const test::TempDir folder;
};

TEST_F(Flags01, TheyControlTheRun) {
  const std::string paused = stats_of({"--paused", "--frames", "3", "--debug-tools", "--no-debug-tools"});
  EXPECT_TRUE(test::contains(paused, "\"frames\":3,"));
  EXPECT_TRUE(test::contains(paused, "\"step\":0,"));
  EXPECT_TRUE(test::contains(paused, "\"debug_tools\":false"));
  EXPECT_TRUE(test::contains(stats_of({"--frames", "2", "--budget-ms", "60000"}), "\"step\":2,"));
}

TEST_F(Flags01, TheyRecordAndReplay) {
  const std::string script = folder.write("keys.txt", "0.01 down space\n");
  const std::string keyed = folder / "keyed.rec";
  stats_of({"--steps", "5", "--input", script, "--record", keyed});
  stats_of({"--steps", "5", "--record", folder / "plain.rec"});
  EXPECT_TRUE(test::contains(stats_of({"--replay", keyed}), "\"step\":5,"));
  EXPECT_TRUE(test::contains(output_of({"info", keyed, "--json"}), "\"inputs\":1"));
  output_of({"diff", keyed, keyed});
  output_of({"diff", keyed, "plain.rec"}, 3);
}

TEST_F(Flags01, TheyDraw) {
  EXPECT_FALSE(test::contains(stats_of({"--frames", "1", "--draw"}), "\"draw_calls\":0"));
  stats_of({"--frames", "1", "--screenshot", folder / "end.png", "--capture", folder / "frames"});
  EXPECT_EQ(load_image(folder / "end.png").size().width, 32);
  EXPECT_EQ(load_image(folder / "frames/frame-000000.png").size().width, 32);
}

TEST_F(Flags01, TheCommandTakesItsOwn) {
  EXPECT_TRUE(test::contains(output_of({"--version"}), version()));
  EXPECT_TRUE(test::contains(output_of({"run", "--version"}), version()));
  EXPECT_TRUE(test::contains(output_of({"--help"}), "info"));
  output_of({"new", "game"});
  EXPECT_TRUE(std::filesystem::exists(folder / "game/CMakeLists.txt"));

  // A tetrahedron, whose corners lie outside the model's folder.
  const std::array<float, 12> corners{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
  folder.write("corners.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  folder.write("in/model.gltf", R"({"asset": {"version": "2.0"}, "scene": 0,
    "scenes": [{"name": "bare"}, {"name": "full", "nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1]}],
    "bufferViews": [{"buffer": 0, "byteLength": 48}], "buffers": [{"uri": "../corners.bin", "byteLength": 48}]})");
  output_of({"info", "in/model.gltf"}, 1);
  EXPECT_TRUE(test::contains(output_of({"info", "in/model.gltf", "--json", "--scene", "full", "--allow-outside"}),
                             "\"triangles\":2"));
  EXPECT_TRUE(test::contains(
      output_of({"run", "in/model.gltf", "--headless", "--steps", "1", "--stats", "-", "--scene", "full",
                 "--allow-outside", "--drop", "2", "--clip", "none", "--camera", "orbit", "--light-scale", "2"}),
      "\"bodies\":3"));
}

}  // namespace
}  // namespace release_0_1
