#include "runner/src/save/stored_run.h"
#include "tests/runner/busy_app.h"
#include "tests/support/files.h"
#include "tests/support/system.h"

namespace tactus::test::saves {

/// Writes a save again, with every checksum right, after `change` has had its parts.
Save rewritten(const Save& save, const std::function<void(Portrait&)>& change) {
  const StoredRun run = open_save(save, {});
  Portrait portrait{run.summary, {run.scene.begin(), run.scene.end()}, {run.app.begin(), run.app.end()}, {}};
  MemoryBudget budget = budget_of({});
  unpack_assets(run.assets[0], portrait.assets, budget);
  change(portrait);
  return save_of(portrait);
}

/// An app whose state the test names.
AppFactory with_state(const std::function<void(State&)>& fields) {
  return [=] { return std::make_unique<Hooked>(Hooks{.state = fields}); };
}

TEST(Saves, GoOnWithTheHashesOfARunThatNeverStopped) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Rig straight(busy, [&](Config& config) { config.seed = seed, config.set_flag("--crates", "3"); });
    play(straight, Random(seed).integer(0, 200), seed);
    straight.runner.set_rate(90);
    straight.steps(3);
    Rig loaded(busy);
    play(loaded, 20);
    loaded.runner.poster().post(Nudge{Vec3(9)});
    loaded.runner.load(straight.runner.save());
    EXPECT_EQ(std::tuple(loaded.runner.step(), loaded.runner.time(), loaded.runner.rate(), app_of(loaded).crates),
              std::tuple(straight.runner.step(), straight.runner.time(), 90, 3));
    EXPECT_EQ(play(loaded, 150, 7), play(straight, 150, 7)) << seed;
    EXPECT_EQ(loaded.log(), "");
  }
}

TEST(Saves, TakingOneChangesNoResultAndALoadedRunSavesTheSameBytes) {
  Rig saving(busy), plain(busy), loaded(busy);
  for (int round = 0; round < 10; ++round) {
    ASSERT_EQ(play(saving, 13, round), play(plain, 13, round));
    const Save save = saving.runner.save();
    loaded.runner.load(save);
    ASSERT_EQ(loaded.runner.save().bytes, save.bytes);
  }
}

TEST(Saves, StartARunFromAFileAndSkipTheScriptLinesBeforeIt) {
  const TempDir folder;
  const auto scripted = [](Config& config) {
    config.script = {{100ms, key_down(Key::space)},
                     {110ms, key_up(Key::space)},
                     {400ms, key_down(Key::d)},
                     {500ms, key_down(Key::space)},
                     {900ms, key_up(Key::d)}};
  };
  Rig straight(busy, scripted);
  straight.watched = true;
  straight.steps(30);
  write_save(folder / "half", straight.runner.save());
  straight.steps(40);
  Rig loaded(busy,
             [&](Config& config) { scripted(config), config.load = folder / "half", config.stop_after_steps = 40; });
  loaded.steps(100);
  EXPECT_EQ(loaded.runner.step(), 70);
  EXPECT_EQ(app_of(loaded).pushes, 2);
  EXPECT_EQ(loaded.runner.hash(), straight.runner.hash());
}

TEST(Saves, AKeyThatWasDownComesUpForAUserWhoNoLongerHoldsIt) {
  bool held = false;
  Rig rig(Hooks{.step = [&](Step& step) { held = step.input.held(Key::d); }});
  rig.watched = true;
  rig.runner.inject(key_down(Key::d));
  rig.steps(2);
  const Save save = rig.runner.save();
  rig.runner.inject(key_up(Key::d));
  rig.steps(2);
  rig.runner.load(save);
  rig.steps(1);
  EXPECT_FALSE(held);
}

TEST(Saves, LoadedInAFrameTakeEffectBeforeItsStepsAndTheTimelineStartsThere) {
  std::optional<Save> save;
  int setups = 0, shutdowns = 0, count = 0;
  const Hooks hooks{.setup = [&](Scene&) { ++setups, count = 0; },
                    .update =
                        [&](Frame& frame) {
                          if (frame.runner.step() == 5 && !save) save = frame.runner.save();
                          if (frame.runner.step() != 50) return;
                          frame.runner.load(save.value());
                          EXPECT_EQ(count, 50);
                        },
                    .step = [&](Step&) { ++count; },
                    .state = [&](State& state) { state("count", count); },
                    .shutdown = [&] { ++shutdowns; }};
  Rig rig(hooks, [](Config& config) { config.debug_tools = true; });
  rig.steps(53);
  EXPECT_EQ(std::tuple(rig.runner.step(), count, setups, shutdowns), std::tuple(8, 8, 2, 1));
  EXPECT_EQ(rig.runner.timeline().first, 5);
  rig.runner.seek(6);
  EXPECT_EQ(count, 6);
}

TEST(Saves, WithRollbackTakeLateEventsForTheStepsBeforeThem) {
  const auto rolling = [](Config& config) { config.rollback = true; };
  Rig straight(busy, rolling), loaded(busy, rolling), without(busy);
  play(straight, 203);
  straight.steps(2);  // For the last of its posts.
  const Save save = straight.runner.save();
  without.runner.load(save);
  EXPECT_EQ(without.runner.hash(), straight.runner.hash());
  loaded.runner.load(save);
  EXPECT_EQ(app_of(loaded).first_runs, 0);
  for (Rig* rig : {&straight, &loaded})
    rig->runner.poster().post(Nudge{Vec3(2)}, {.time = rig->runner.next_step_time() - 1s});
  EXPECT_EQ(play(loaded, 50), play(straight, 50));
  EXPECT_EQ(std::pair(loaded.runner.stats().rollbacks, loaded.runner.stats().refused_events),
            std::pair(StepIndex{1}, StepIndex{0}));
}

TEST(Saves, WithRollbackStillLoadExactlyIntoAnAppWhoseStepsHaveChanged) {
  const auto counting = [](int by) {
    const auto count = std::make_shared<int>(0);
    return Hooks{.configure = [](Config& config) { config.rollback = true; },
                 .step = [=](Step&) { *count += by; },
                 .state = [=](State& state) { state("count", *count); }};
  };
  Rig old(counting(1)), changed(counting(2));
  old.steps(100);
  changed.runner.load(old.runner.save());
  EXPECT_EQ(changed.runner.hash(), old.runner.hash());
  EXPECT_EQ(changed.runner.timeline().keyframes, 1U);
}

TEST(Saves, AStepCannotSaveOrLoad) {
  Runner* runner = nullptr;
  Rig rig(Hooks{.step = [&](Step&) { static_cast<void>(runner->save()); }});
  runner = &rig.runner;
  EXPECT_ERROR(rig.steps(1), "Runner::save depends on frames");
  EXPECT_ERROR(static_cast<void>(runner->save()), "has ended with an error");
}

TEST(Saves, ANewFieldKeepsItsValueARemovedOneWarnsAndAChangedOneIsAnError) {
  int score = 12, lives = 2;
  const Save old = Rig(with_state([&](State& state) { state("score", score), state("lives", lives); })).runner.save();

  score = 0;
  std::vector<int> medals{4};
  Rig newer(with_state([&](State& state) { state("medals", medals), state("score", score); }));
  newer.runner.load(old);
  EXPECT_EQ(std::pair(score, medals), std::pair(12, std::vector{4}));
  EXPECT_EQ(newer.log(), "the save: the app no longer has the field \"lives\", which is skipped\n");

  score = 1;
  float fraction = 0;
  Rig changed(with_state([&](State& state) { state("score", score), state("lives", fraction); }));
  changed.steps(3);
  EXPECT_ERROR(changed.runner.load(old),
               "the save: the field \"lives\" was saved as a whole number, and is now a float");
  EXPECT_EQ(std::pair(score, changed.runner.step()), std::pair(1, StepIndex{3}));
}

TEST(Saves, OfAnEarlierSimulationVersionLoadWithAWarningAndOfALaterOneDoNot) {
  Rig rig(busy);
  const Hash hash = play(rig, 40).back();
  const auto of_version = [&](int version) {
    return rewritten(rig.runner.save(),
                     [=](Portrait& portrait) { portrait.summary.settings.simulation_version = version; });
  };
  Rig other(busy);
  EXPECT_ERROR(other.runner.load(of_version(simulation_version + 1)), "open it with a newer Tactus");
  other.runner.load(of_version(simulation_version - 1));
  EXPECT_EQ(other.runner.hash(), hash);
  EXPECT_TRUE(contains(other.log(), "may go differently"));
}

TEST(Saves, DamagedCutOffNewerOrAnotherAppsAreRefusedByNameAndChangeNothing) {
  Rig rig(busy), twin(busy);
  play(rig, 20);
  play(twin, 20);
  Save save = rig.runner.save();
  save.name = "slot 1";
  for (std::size_t at = 0; at < save.bytes.size(); ++at) {
    const Save cut{{save.bytes.begin(), save.bytes.begin() + static_cast<std::ptrdiff_t>(at)}, save.name};
    EXPECT_ERROR(rig.runner.load(cut), at == 0 ? "slot 1: this is not a Tactus save" : "slot 1: the save is cut off");
    save.bytes[at] ^= std::byte{0x10};
    EXPECT_ERROR(rig.runner.load(save),
                 at < 8 ? "not a Tactus save" : (at < 12 ? "newer Tactus" : "slot 1: the save is damaged"));
    save.bytes[at] ^= std::byte{0x10};
  }
  EXPECT_ERROR(rig.runner.load(Rig().runner.save()), "saved by the app \"Hooked\", not by \"Busy\"");
  EXPECT_EQ(play(rig, 30), play(twin, 30));
}

// With the checksums made right, as a stranger could.
TEST(Saves, AnyChangeToTheirValuesIsRefusedOrGivesASimulationThatRuns) {
  Rig rig(busy);
  play(rig, 60);
  const Save save = rig.runner.save();
  MemoryBudget budget = budget_of({});
  const Bytes scene = unpack(open_save(save, {}).scene, budget);
  Random random(4);
  int refused = 0;
  for (int trial = 0; trial < 400; ++trial) {
    Bytes changed = scene;
    const int at = random.integer(0, static_cast<int>(scene.size()) - 1);
    changed[at] = static_cast<std::byte>(random.chance(0.3f) ? 0xFF : random.bits());
    const Hash before = rig.runner.hash();
    try {
      rig.runner.load(rewritten(save, [&](Portrait& portrait) { portrait.scene = pack(changed); }));
    } catch (const Error&) {
      ASSERT_EQ(rig.runner.hash(), before);
      ++refused;
    }
  }
  EXPECT_GT(refused, 50);
  EXPECT_LT(refused, 400);
}

TEST(Saves, LimitsBoundTheFileAndWhatItDecompressesTo) {
  std::vector<std::uint8_t> zeros(20'000'000);
  const AppFactory app = with_state([&](State& state) { state("zeros", zeros); });
  const Save save = Rig(app).runner.save();
  ASSERT_LT(save.bytes.size(), 10'000U);
  zeros.clear();
  Rig little_memory(app, [](Config& config) { config.save_limits.memory_bytes = 1'000'000; });
  EXPECT_ERROR(little_memory.runner.load(save), "1,000,000 bytes of memory (SaveLimits::memory_bytes)");
  EXPECT_TRUE(zeros.empty());
  const TempDir folder;
  write_save(folder / "big", save);
  EXPECT_ERROR(read_save(folder / "big", {.file_bytes = 100}), "the limit is 100 (SaveLimits::file_bytes)");
}

TEST(Saves, ReplaceTheirFileWholeOrNotAtAll) {
  const TempDir folder;
  Rig rig(busy);
  write_save(folder / "slot", rig.runner.save());
  std::error_code no_links;
  std::filesystem::create_hard_link(folder / "slot", folder / "before", no_links);
  if (no_links && !on_linux) GTEST_SKIP() << "this system has no hard links";
  rig.steps(5);
  write_save(folder / "slot", rig.runner.save());
  EXPECT_EQ(describe_save(read_save(folder / "slot")).step, 5);
  EXPECT_EQ(describe_save(read_save(folder / "before")).step, 0) << "it was written in place";
  EXPECT_ERROR(write_save(folder / "slot", Save{}), "not written");
  EXPECT_ERROR(write_save(folder / "no/slot", rig.runner.save()), "no/slot: cannot write the save: No such file");
  if (on_linux) {
    EXPECT_ERROR(write_save("/dev/full", rig.runner.save()), "No space left");
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

Material noisy_material(std::uint64_t seed) {
  Random random(seed);
  std::vector<Rgba8> pixels(std::size_t{128} * 128);
  for (Rgba8& pixel : pixels) pixel = std::bit_cast<Rgba8>(static_cast<std::uint32_t>(random.bits()));
  return material({.color_texture = {make_image({128, 128}, pixels)}});
}

constexpr std::size_t noisy_image_bytes = std::size_t{128} * 128 * 4;

TEST(Saves, HoldEachAssetOnceAndMayLeaveOutWhatSetupMakes) {
  const auto gallery = [](std::uint64_t seed) {
    return Hooks{.setup =
                     [=](Scene& scene) {
                       for (int i = 0; i < 20; ++i) scene.add({.mesh = box(Vec3(1)), .material = noisy_material(seed)});
                     },
                 .step = [](Step& step) { step.scene.add({.name = "late", .material = noisy_material(99)}); }};
  };
  Rig whole(gallery(1)), lean(gallery(1), [](Config&config) { config.saves_hold_setup_assets = false; });
  whole.steps(3);
  lean.steps(3);
  EXPECT_EQ(whole.runner.save().bytes.size() / noisy_image_bytes, 2U);
  EXPECT_EQ(lean.runner.save().bytes.size() / noisy_image_bytes, 1U);

  Rig same(gallery(1)), repainted(gallery(2));
  same.runner.load(lean.runner.save());
  EXPECT_EQ(same.runner.hash(), whole.runner.hash());
  EXPECT_ERROR(repainted.runner.load(lean.runner.save()), "the file leaves out what its app's setup made");
  repainted.runner.load(whole.runner.save());
  EXPECT_EQ(repainted.runner.hash(), whole.runner.hash());
}

TEST(Saves, AreDescribedAndComparedWithoutTheirApp) {
  const auto noted = [](Config& config) { config.notes = {{"version", "1.2"}}; };
  Rig a(busy, noted), b(busy, noted);
  for (Rig* rig : {&a, &b}) rig->steps(10);
  const SaveInfo info = describe_save(a.runner.save());
  EXPECT_EQ(std::tuple(info.app, info.step, info.time, info.hash, info.nodes, info.bodies),
            std::tuple("Busy", 10, a.runner.time(), a.runner.hash(), 4, 4));
  EXPECT_EQ(info.notes, a.runner.config().notes);
  b.scene().visuals().orbit({.yaw = 2});
  EXPECT_EQ(diff_saves(a.runner.save(), b.runner.save()), std::nullopt);
  a.scene().teleport(a.scene().find("ball"), {0, 2, 0});
  b.scene().teleport(b.scene().find("ball"), {0, 2.5f, 0});
  EXPECT_EQ(diff_saves(a.runner.save(), b.runner.save()), "nodes[1] \"ball\" position[1]: 2 vs 2.5");
  app_of(b).pushes = 4;
  EXPECT_EQ(diff_saves(a.runner.save(), b.runner.save()), "app.pushes: 0 vs 4");
  b.steps(1);
  EXPECT_EQ(diff_saves(a.runner.save(), b.runner.save()), "clock.step: 10 vs 11");
}

}  // namespace tactus::test::saves
