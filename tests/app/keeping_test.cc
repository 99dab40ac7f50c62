// Saves, the end of a run and baked animations, from the command line.

#include "tests/app/sandbox.h"

namespace tactus::test::keeping {

class Keeping : public Sandbox {
 protected:
  Outcome tactus(const Arguments& arguments) { return run(Arguments{TACTUS_COMMAND} + arguments); }
  Json info(const std::string& file) { return Json::parse(tactus({"info", file, "--json"}).out); }
};

TEST_F(Keeping, ASaveCarriesOnInANewProcessWithItsFlagsAndTheRestOfItsScript) {
  dir.write("keys.txt", "0.1 down space\n0.6 up space\n0.7 down space\n");
  const Arguments start{"--height", "7", "--rate", "100", "--input", "keys.txt"};
  const Json straight = stats_of(start + Arguments{"--steps", "90"});
  const Json half = stats_of(start + Arguments{"--steps", "40", "--save", "a.save"});
  EXPECT_EQ(info("a.save")["kind"], "save");
  EXPECT_EQ(info("a.save")["state_hash"], half["state_hash"]);
  EXPECT_EQ(info("a.save")["flags"]["--height"], "7");
  stats_of({"--load", "a.save", "--save", "a.save", "--input", "keys.txt", "--steps", "20"});
  const Json rest = stats_of({"--load", "a.save", "--input", "keys.txt", "--steps", "30", "--save", "b.save"});
  EXPECT_EQ(rest["step"], 90);
  EXPECT_EQ(rest["state_hash"], straight["state_hash"]);

  EXPECT_EQ(tactus({"diff", "b.save", "b.save"}).status, 0);
  const Outcome different = tactus({"diff", "a.save", "b.save"});
  EXPECT_EQ(std::pair(different.status, different.out), std::pair(3, std::string("clock.step: 60 vs 90\n")));
}

TEST_F(Keeping, BadFlagsAndFilesAreOneMessageAndWriteNothing) {
  stats_of({"--steps", "1", "--save", "s", "--record", "r"});
  const std::string save = read_text(dir / "s");
  dir.write("cut", save.substr(0, save.size() / 2));
  EXPECT_TRUE(refused(headless({"--load", "cut", "--save", "s", "--record", "r"}), 1, "cut: the save is cut off"));
  EXPECT_TRUE(refused(headless({"--load", "none"}), 1, "none: cannot read the save: there is no such file"));
  EXPECT_TRUE(refused(headless({"--load", "r"}), 1, "this is a recording, not a save"));
  EXPECT_TRUE(refused(headless({"--replay", "s"}), 1, "this is a save, not a recording"));
  EXPECT_TRUE(refused(headless({"--save", "no/s"}), 1, "--save: cannot write"));
  EXPECT_TRUE(refused(headless({"--load", "s", "--replay", "r"}), 2, "give one"));
  EXPECT_TRUE(refused(headless({"--load", "s", "--record", "s"}), 2, "both name"));
  EXPECT_TRUE(refused(headless({"--seek", "3"}), 2, "--seek goes with --replay"));
  EXPECT_TRUE(refused(headless({"--replay", "r", "--seek", "3"}), 2, "it goes from 0 to 1"));
  EXPECT_TRUE(refused(headless({"--record-last", "3"}), 2, "--record-last goes with --record"));
  for (const char* bad : {"0", "-1", "soon", "1e9"}) {
    EXPECT_TRUE(refused(headless({"--record", "r", "--record-last", bad}), 2, "--record-last takes seconds"));
  }
  EXPECT_TRUE(refused(headless({"--bake", "run.gltf"}), 2, "a .glb file"));
  EXPECT_TRUE(refused(tactus({"diff", "s", "r"}), 1, "r: this is a recording"));
  EXPECT_TRUE(contains(headless({"--fail-in", "step", "--save", "s"}).errors, "the run failed, so it is not saved"));
  EXPECT_EQ(read_text(dir / "s"), save);
  EXPECT_EQ(files(), (Arguments{"cut", "r", "s"}));
}

TEST_F(Keeping, TheLastSecondsPlayAfterAnExceptionAFaultOrAKill) {
  const Arguments keep{"--record", "last", "--record-last", "0.5"};
  EXPECT_EQ(headless(Arguments{"--fail-in", "step", "--record", "last", "--record-last", "0.02"}).status, 1);
  EXPECT_GT(info("last")["first_step"], 0);
  EXPECT_TRUE(contains(headless({"--replay", "last"}).errors, "at step 5: the probe gave up"));

  for (const int signal : {SIGKILL, SIGSEGV}) {
    Process process(Arguments{PROBE, "--headless", "--report"} + keep, dir.path());
    for (int frame = 0; frame < 400; ++frame) process.line();
    EXPECT_TRUE(refused(headless(keep), 1, "another run is recording to it"));
    process.signal(signal);
    process.finish();
    const Json kept = info("last");
    EXPECT_EQ(kept["complete"], false);
    EXPECT_GE(kept["steps"], 60);
    EXPECT_LE(kept["steps"], 120);
    EXPECT_EQ(headless({"--replay", "last", "--stats", "s.json"}).status, 0);
    EXPECT_GE(json_in("s.json")["step"], 399);
  }
}

TEST_F(Keeping, TactusRunCarriesOnAnyAppsSave) {
  stats_of({"--steps", "30", "--save", "s"});
  stats_of({"--steps", "200", "--dump", "own.json"});
  const Outcome viewed = tactus({"run", "s", "--headless", "--steps", "170", "--dump", "viewed.json", "--record", "r"});
  EXPECT_EQ(std::pair(viewed.status, viewed.errors), std::pair(0, std::string()));
  EXPECT_EQ(json_in("viewed.json")["nodes"], json_in("own.json")["nodes"]);
  EXPECT_EQ(tactus({"run", "s", "--headless", "--replay", "r"}).status, 0);
  EXPECT_TRUE(refused(tactus({"run", "s", "--headless", "--drop", "2"}), 2, "for a glTF file, not for a save"));
}

TEST_F(Keeping, TactusRunReplaysWithARenamedModelAndNamesAChangedOne) {
  const std::string model = read_text(TACTUS_SOURCE_DIR "/demos/scenes/fairground.gltf");
  dir.write("fair.gltf", model);
  dir.write("elsewhere/renamed.gltf", model);
  Json changed = Json::parse(model);
  changed["nodes"][0]["name"] = "another";
  dir.write("changed/fair.gltf", changed.dump());
  for (const Arguments& how : {Arguments{}, Arguments{"--drop", "2"}}) {
    ASSERT_EQ(tactus(Arguments{"run", "fair.gltf", "--headless", "--steps", "20", "--record", "r"} + how).status, 0);
    EXPECT_EQ(tactus({"run", "elsewhere/renamed.gltf", "--headless", "--replay", "r"}).status, 0);
    EXPECT_TRUE(refused(tactus({"run", "changed/fair.gltf", "--headless", "--replay", "r"}), 3,
                        "changed/fair.gltf: this is not the model that r was recorded with"));
  }
}

TEST_F(Keeping, ABakedRunPutsTheBallWhereItWas) {
  stats_of({"--steps", "100", "--bake", "run.glb", "--dump", "own.json"});
  ASSERT_EQ(tactus({"run", "run.glb", "--headless", "--steps", "100", "--dump", "baked.json"}).status, 0);
  const Json ball = json_in("own.json")["nodes"][1];
  const Json baked = json_in("baked.json")["nodes"];
  const auto same = std::ranges::find_if(baked, [&](const Json& node) { return node["name"] == ball["name"]; });
  ASSERT_NE(same, baked.end());
  EXPECT_NEAR((*same)["position"][1], ball["position"][1], 1e-3);
}

TEST_F(Keeping, FilesNameTheirEngineAndASaveCanGoOnUnderTheOther) {
  EXPECT_EQ(stats_of({"--steps", "20", "--save", "own.save"})["engine"], "tactus");
  const Json made = stats_of({"--steps", "20", "--engine", "bullet", "--save", "b.save", "--record", "b.tactus"});
  EXPECT_EQ(made["engine"], "bullet");
  for (const char* file : {"b.save", "b.tactus"}) EXPECT_EQ(info(file)["engine"], "bullet");
  EXPECT_EQ(tactus({"diff", "own.save", "b.save"}).out, "the engines differ: tactus vs bullet\n");

  const auto expect = [&](const Arguments& flags, const char* engine, const char* warning) {
    const Outcome outcome = run(Arguments{PROBE, "--headless", "--stats", "-"} + flags);
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(Json::parse(outcome.out)["engine"], engine);
    EXPECT_TRUE(contains(outcome.errors, warning));
  };
  expect({"--load", "b.save", "--steps", "5"}, "bullet", "will not go on bit for bit");
  expect({"--load", "b.save", "--steps", "5", "--engine", "tactus"}, "tactus", "saved with the engine bullet");
  expect({"--load", "own.save", "--steps", "5", "--engine", "bullet"}, "bullet", "will not go on bit for bit");
  expect({"--replay", "b.tactus", "--engine", "tactus"}, "bullet", "recorded with --engine bullet");
}

TEST_F(Keeping, BulletRefusesTheDeterminismCheckAndLeavesFilesAlone) {
  stats_of({"--steps", "20", "--engine", "bullet", "--record", "b.tactus"});
  for (const Arguments& flags : {Arguments{"--engine", "bullet", "--record", "b.tactus"}, {"--replay", "b.tactus"}}) {
    const Outcome outcome = run(Arguments{PROBE, "--headless", "--steps", "5", "--check-determinism"} + flags);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.errors, "use --engine tactus, or compare two runs with --record and --replay"));
  }
  EXPECT_EQ(info("b.tactus")["steps"], 20);
  EXPECT_TRUE(contains(run({PROBE, "--headless", "--engine", "jolt"}).errors, "--engine takes tactus or bullet"));
}

}  // namespace tactus::test::keeping
