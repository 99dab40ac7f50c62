#include "app/src/flag_table.h"

#include "app/src/command_line.h"
#include "tests/support/expect.h"

namespace tactus::test {
namespace {

// Built-in flags of some later release, one of each kind.
struct NewerFlags {
  NewerFlags(Config& config, const std::vector<std::string>& arguments) : table("game", config) {
    table.value("--weather", "NAME", "", [this](const std::string& text) { weather = text; });
    table.path("--diary", "F", "", diary);
    table.whole("--moons", "N", "", moons, 0, 9);
    table.toggle(
        "--fog", "", [this](bool on) { fog = on; }, "--no-fog");
    EXPECT_TRUE(table.parse(arguments));
  }

  FlagTable table;
  std::string weather;
  std::string diary;
  int moons = 0;
  std::optional<bool> fog;
};

TEST(FlagTable, NewerBuiltInsWorkBesideAnAppsOtherFlags) {
  Config config;
  int level = 1;
  config.flag("--level", level, "");
  const NewerFlags built_in(config, {"--weather", "rain", "--diary", "d", "--moons", "2", "--fog", "--level", "3"});
  EXPECT_EQ(std::tie(built_in.weather, built_in.diary, built_in.moons, built_in.fog, level),
            std::tuple("rain", "d", 2, true, 3));
  EXPECT_TRUE(built_in.table.given("--weather"));
}

TEST(FlagTable, AnAppsOwnFlagWinsOverANewerBuiltIn) {
  Config config;
  bool weather = false;
  int diary = 0;
  int moons = 0;
  float fog = 0;
  config.flag("--weather", weather, "");
  config.flag("diary", diary, "");
  config.flag("--moons", moons, "");
  config.flag("--fog", fog, "");
  const NewerFlags built_in(config, {"--weather", "--diary", "7", "--moons", "60", "--fog", "0.5", "--no-fog"});
  EXPECT_EQ(std::tie(weather, diary, moons, fog), std::tuple(true, 7, 60, 0.5f));
  EXPECT_EQ(std::tie(built_in.weather, built_in.diary, built_in.moons), std::tuple("", "", 0));
  EXPECT_EQ(built_in.fog, false) << "the app has not taken the opposite's name";
  EXPECT_FALSE(built_in.table.given("--weather"));
}

TEST(FlagTable, TheFlagsOf01AreStillNotAnAppsToTake) {
  for (const char* name :
       {"--headless",          "--draw",  "--steps",     "--frames",      "--input",          "--seed",
        "--threads",           "--rate",  "--max-steps", "--time-scale",  "--paused",         "--frame-ms",
        "--budget-ms",         "--size",  "--quality",   "--debug-tools", "--no-debug-tools", "--screenshot",
        "--capture",           "--stats", "--dump",      "--trace",       "--record",         "--replay",
        "--check-determinism", "--help",  "--version"}) {
    Config config;
    bool own = false;
    config.flag(name, own, "");
    EXPECT_ERROR(parse_command_line({.name = "game"}, {}, config), concat("has a flag ", name, " already"));
  }
}

}  // namespace
}  // namespace tactus::test
