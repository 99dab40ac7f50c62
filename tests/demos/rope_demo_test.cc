#include <nlohmann/json.hpp>

#include "tests/support/expect.h"
#include "tests/support/files.h"
#include "tests/support/process.h"

namespace tactus::test::rope_demo {

nlohmann::json app_after(const std::string& script, const std::string& steps = "600") {
  const std::string program = DEMO_FOLDER "/rope";
  const Outcome outcome =
      Process(Arguments{program, "--headless", "--steps", steps, "--input", script, "--dump", "-"}).finish();
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  return nlohmann::json::parse(outcome.out).at("app");
}

TEST(RopeDemo, ASwingClearsTheGapAndScores) {
  const nlohmann::json app = app_after(TACTUS_SOURCE_DIR "/demos/rope/first_gap.txt");
  EXPECT_EQ(app.at("gaps"), 1);
  EXPECT_EQ(app.at("falls"), 0);
  EXPECT_GT(app.at("score"), 100) << "with a coin on the way";
}

TEST(RopeDemo, TheWholeCourseCanBeWon) {
  const nlohmann::json app = app_after(TACTUS_SOURCE_DIR "/demos/rope/whole_course.txt", "2100");
  EXPECT_EQ(app.at("falls"), 0);
  EXPECT_EQ(app.at("finished"), true);
}

TEST(RopeDemo, AJumpAloneEndsInTheRiver) {
  const TempDir folder;
  const nlohmann::json app = app_after(folder.write("jump.txt", "0 down right\n1.48 down space\n1.5 up space\n"));
  EXPECT_EQ(app.at("gaps"), 0);
  EXPECT_EQ(app.at("falls"), 1);
}

}  // namespace tactus::test::rope_demo
