#include "tests/support/rig.h"

namespace tactus::test {
namespace {

std::string csv_heading_of(const std::string& name) {
  Rig rig({.step = [&](Step& step) { step.plot(name, -1); }});
  rig.steps(1);
  const std::string csv = rig.runner.plots_csv();
  EXPECT_TRUE(csv.starts_with("step,") && csv.ends_with("\n0,-1\n")) << csv;
  return csv.substr(5, csv.size() - 11);
}

TEST(UsersText, ACurvesNameIsNeverAFormula) {
  for (const std::string name : {"=1+1", "+1", "-x", "@SUM(A1)", "  =1", "＝1"})
    EXPECT_EQ(csv_heading_of(name), "'" + name);
  EXPECT_EQ(csv_heading_of("=A(\"b\",1)"), R"x("'=A(""b"",1)")x");
  EXPECT_EQ(csv_heading_of("\t=1"), "\"'\t'=1\"");
  EXPECT_EQ(csv_heading_of("a;=1\n=2"), "\"a;'=1\n'=2\"");
  EXPECT_EQ(csv_heading_of("x-speed + 1"), "x-speed + 1");
}

TEST(UsersText, ALogMessageIsOneLineThatDrivesNoTerminal) {
  Rig rig;
  rig.runner.config().log.warn("C:\\\"é\"\t\x1B[2J\xC2\x9B\xFF\r\nerror: made up");
  EXPECT_EQ(rig.log(), "C:\\\"é\"\t\\u001b[2J\\u009b\xEF\xBF\xBD\\u000d\\nerror: made up\n");
}

TEST(UsersText, ZonesTitlesAndFieldNamesAreJsonStrings) {
  const std::string awkward = "\"}, \\\n\xC2\x85";
  const std::string escaped = R"("\"}, \\\n\u0085")";
  int value = 0;
  Rig rig({.step = [&](Step& step) { const Zone zone = step.zone(awkward); },
           .state = [&](State& state) { state(awkward, value); }},
          [&](Config& config) { config.trace = true, config.title = awkward; });
  rig.steps(1);
  EXPECT_TRUE(contains(rig.runner.trace(), "{\"name\": " + escaped + "}"));
  EXPECT_TRUE(contains(rig.runner.trace(), "{\"name\": " + escaped + ", \"pid\""));
  EXPECT_TRUE(contains(rig.runner.dump(), escaped + ": 0"));
}

}  // namespace
}  // namespace tactus::test
