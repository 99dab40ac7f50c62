#include <map>

#include "tests/runner/debugging.h"

namespace tactus::test::state_tree {

struct Racer {
  NodeId node;
  Vec3 goal{1, 2, 3};
  std::uint8_t lives = 3;

  void state(State& state) {
    state("node", node);
    state("goal", goal);
    state("lives", lives);
  }
};

class Race final : public Callbacks {
 public:
  void setup(Scene& scene) override {
    racers.push_back({scene.add({.name = "Ada", .mesh = sphere(1), .body = dynamic_body(1)})});
    racers.push_back({scene.add({.name = "gone"})});
    scene.remove(racers[1].node);
    body = scene.body(racers[0].node).id();
  }
  void state(State& state) override {
    state("grid", grid);
    state("racers", racers);
    state("body", body);
    state("best", best);
    state("laps", laps);
    state("over", over);
  }

  std::vector<float> grid = std::vector<float>(100'000);
  std::vector<Racer> racers;
  BodyId body;
  std::optional<double> best;
  std::map<std::string, int> laps{{"Ada", 2}};
  bool over = false;
};

class Tree : public ::testing::Test {
 protected:
  std::string text(const StateQuery& query) const {
    std::string all;
    for (const StateRow& row : debugger.state_rows(query)) {
      all += std::string(row.depth, ' ') + row.name;
      if (row.kind == StateRow::Kind::items) all += concat(" (", row.items, ')');
      for (const StateRow::Value& value : row.values) all += ' ' + value.text;
      all += '\n';
    }
    return all;
  }
  void edit(const std::string& path, std::string_view typed, std::size_t part = 0) const {
    debugger.edit_value(debugger.state_rows({.filter = path}).at(0).values.at(part).number.value(), typed);
  }
  Race& app() { return static_cast<Race&>(rig.runner.app()); }

  TempDir folder;
  AppFactory race = [] { return std::make_unique<Race>(); };
  Rig rig{race, [this](Config& config) {
            config.record = folder / "run";
            config.timeline = true;
          }};
  Debugger debugger{rig.runner};
};

TEST_F(Tree, UnfoldsWhatIsOpenAndShowsIdsByTheirNodesNames) {
  EXPECT_EQ(text({}), "grid (100000)\nracers (2)\nbody body of node \"Ada\"\nbest none\nlaps (1)\nover false\n");
  EXPECT_TRUE(contains(text({.open = {{"racers", 0}, {"racers[0]", 0}}}),
                       "racers (2)\n [0]\n  node node \"Ada\"\n  goal 1 2 3\n  lives 3\n [1]\nbody"));
  EXPECT_TRUE(
      contains(text({.open = {{"laps", 0}, {"laps[0]", 0}}}), "laps (1)\n [0]\n  key \"Ada\"\n  value 2\nover"));
  const std::string page = text({.open = {{"grid", 70'000}}});
  EXPECT_TRUE(contains(page, "grid (100000)\n [70000] 0\n"));
  EXPECT_TRUE(contains(page, " [70099] 0\nracers"));
}

TEST_F(Tree, FiltersByPathInAnyCase) {
  EXPECT_EQ(text({.filter = "NODE"}), "racers[0].node node \"Ada\"\nracers[1].node gone (1.1)\n");
  EXPECT_EQ(text({.filter = "grid[99999]"}), "grid[99999] 0\n");
  EXPECT_EQ(text({.filter = "value"}), "laps[0].value 2\n");
  EXPECT_EQ(debugger.state_rows({.filter = "grid"}).size(), StateQuery::most_rows);
}

TEST_F(Tree, EditsWaitForAStepAddUpAndAreRecorded) {
  rig.steps(3);
  const Hash before = rig.runner.hash();
  edit("racers[1].goal", " -2.5 ", 1);
  edit("racers[0].lives", "9");
  edit("grid[5000]", "1e3");
  edit("laps[0].value", "7");
  edit("over", "true");
  EXPECT_EQ(text({.filter = "racers[1].goal"}), "racers[1].goal 1 -2.5 3\n");
  EXPECT_EQ(rig.runner.hash(), before);
  rig.steps(1);
  EXPECT_EQ(app().racers[1].goal, Vec3(1, -2.5f, 3));
  EXPECT_EQ(app().racers[0].lives, 9);
  EXPECT_EQ(app().grid[5000], 1000);
  EXPECT_EQ(app().laps.at("Ada"), 7);
  EXPECT_TRUE(app().over);
  rig.runner.stop_recording();
  Rig replay(race, [&](Config& config) { config.replay = folder / "run"; });
  replay.steps(4);
  EXPECT_EQ(replay.runner.hash(), rig.runner.hash());
}

TEST_F(Tree, RefusesWhatDoesNotSuitAFieldAndChangesNothing) {
  EXPECT_ERROR(edit("racers[0].lives", "300"), "300 does not fit");
  EXPECT_ERROR(edit("racers[0].lives", "-1"), "is not a whole number from 0 up");
  EXPECT_ERROR(edit("grid[1]", "nan"), "is not a finite number");
  EXPECT_FALSE(debugger.state_rows({.filter = "body"}).at(0).values.at(0).number);
  rig.steps(2);
  EXPECT_EQ(app().racers[0].lives, 3);
  rig.runner.step_back();
  EXPECT_ERROR(edit("racers[0].lives", "1"), "take over first");
}

}  // namespace tactus::test::state_tree
