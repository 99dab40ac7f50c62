// The game, played in this process. match_test.cc plays it over the network.

#include "demos/derby/derby.h"
#include "tests/support/expect.h"
#include "tests/support/files.h"

namespace tactus::test::derby_tests {

using namespace derby;

struct Played : Headless<Derby> {
  using Headless::Headless;

  bool reaches(Stage stage) {
    return until([&] { return app().stage() == stage; }, 30'000);
  }
  float speed(std::size_t seat) { return scene().vehicle(app().cars()[seat].node).speed(); }
  void choose(std::initializer_list<Key> keys) {
    for (const Key key : keys) {
      tap(key);
      frames(1, 10ms);
    }
  }
};

TEST(Derby, TheBotsPlayAGameToItsEndAndTheNextBegins) {
  Played game;
  game.runner().pause_when([&](Scene&) { return game.app().stage() == Stage::result; });
  game.steps(120'000);
  ASSERT_EQ(game.app().stage(), Stage::result);
  EXPECT_EQ(game.app().score(game.app().scorer()), Game::goals_to_win);
  ASSERT_TRUE(game.reaches(Stage::play));
  EXPECT_EQ(game.app().score(Team::blue) + game.app().score(Team::orange), 0);
}

TEST(Derby, ASaveFromEachStageGoesOnAsTheGameDid) {
  const TempDir dir;
  Played game({.flags = {{"--play", "true"}}});
  for (const Stage stage : {Stage::play, Stage::goal, Stage::replay, Stage::countdown}) {
    ASSERT_TRUE(game.reaches(stage));
    game.steps(20);
    write_save(dir / "game.save", game.runner().save());
    Played loaded({.check_determinism = true, .load = dir / "game.save"});
    game.steps(100);
    loaded.steps(100);
    EXPECT_EQ(loaded.hash(), game.hash());
  }
}

TEST(Derby, AGoalIsReplayedFromBesideItInSlowMotion) {
  Played game({.flags = {{"--play", "true"}}});
  ASSERT_TRUE(game.reaches(Stage::replay));
  game.steps(2);
  const View early = game.scene().visuals().view();
  EXPECT_FALSE(game.scene().visible(game.app().ball()));
  EXPECT_NEAR(early.pose.position.z, side_of(game.app().scorer()) * (3 - goal_line), 0.01);
  game.steps(398);  // At 0.45 of the speed, the 1.5 s before the goal take 400 steps.
  const Ray sight = game.scene().visuals().ray(game.scene().visuals().window_size() / 2.0f);
  const float beyond =
      (-side_of(game.app().scorer()) * (goal_line + Game::ball_radius) - sight.origin.z) / sight.direction.z;
  EXPECT_GT(beyond, 0);
  EXPECT_LT(std::abs(sight.at(beyond).x), goal_size.x / 2);
}

TEST(Derby, TheMenuStartsASplitScreenAndRebindsAKey) {
  Played game;
  game.choose({Key::down, Key::down, Key::enter, Key::enter, Key::i, Key::up, Key::enter});
  EXPECT_FALSE(game.app().cars()[0].taken) << "the menu's keys stay in the menu";
  game.choose({Key::down, Key::enter});
  ASSERT_TRUE(game.reaches(Stage::play));
  EXPECT_LT(game.scene().visuals().area().size.x, 0.5f);
  game.press(Key::i);
  game.press(Key::down);
  game.steps(60);
  EXPECT_GT(game.speed(0), 5);
  EXPECT_LT(game.speed(1), -5);
  game.choose({Key::escape});
  EXPECT_TRUE(game.runner().paused());

  const TempDir dir;
  write_save(dir / "game.save", game.runner().save());
  Played loaded({.load = dir / "game.save"});
  loaded.steps(2);
  EXPECT_LT(loaded.scene().visuals().area().size.x, 0.5f) << "it goes on split, with no menu";
}

TEST(Derby, ACarOnItsRoofGetsBackOnItsWheels) {
  for (const float roll : {pi, pi / 2}) {
    Played game({.flags = {{"--play", "true"}}});
    const NodeId car = game.app().cars()[0].node;
    game.scene().teleport(car, {0, 1.1f, 20}, rotation_about({0, 0, 1}, roll));
    game.steps(300);
    EXPECT_GT((game.scene().rotation(car) * up).y, 0.95f) << roll;
  }
}

TEST(Derby, ADummyGetsUpOnlyClearOfTheWalls) {
  for (const bool clear : {true, false}) {
    Played game({.flags = {{"--play", "true"}}});
    ASSERT_TRUE(game.reaches(Stage::play));
    for (const Action action : {throttle, steer})
      game.inject(action_at(action, 0.01f, action == steer ? Pad::second : Pad::first));
    const NodeId dummy = game.scene().get("dummy");
    game.scene().teleport(dummy, {0, 0, goal_line + goal_size.z - (clear ? 5 : 0.5f)}, no_rotation);
    game.scene().add_ragdoll(dummy, {.velocity = {1, 0, 0}});
    game.steps(900);
    EXPECT_NE(game.scene().has_ragdoll(dummy), clear);
  }
}

TEST(Derby, ExploringFindsNothingAndItsCheckCanFail) {
  Played game({.flags = {{"--play", "true"}}});
  const Exploration found = game.explore(10'000);
  EXPECT_FALSE(found.failure) << found.script;
  game.scene().teleport(game.app().ball(), {0, 5, 70});
  EXPECT_ERROR(game.steps(1), "nothing leaves the arena, but ball is at");
}

}  // namespace tactus::test::derby_tests
