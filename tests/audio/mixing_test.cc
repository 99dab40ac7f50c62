// What Config::audio_out writes: 48,000 samples a second of host time, in stereo.

#include <cstring>

#include "tests/support/files.h"
#include "tests/support/rig.h"

namespace tactus::test::mixing {

struct Bang {
  static constexpr std::string_view event_name = "bang";
};
struct Defuse {
  static constexpr std::string_view event_name = "defuse";
};

struct Noop {
  static constexpr std::string_view event_name = "noop";
};

using Span = std::pair<int, int>;  // A first sample and a length.

Sound level(Duration length) { return make_sound(std::vector<float>(length * 48000 / 1s, 0.25f)); }

/// A run at 60 Hz whose Bang events are cues, which the frames sound. The ears are at the origin, facing -Z.
struct Booth {
  explicit Booth(const Rig::Adjust& adjust = {})
      : rig({.setup = [](Scene& scene) { scene.visuals().set_view({.pose = {}}); },
             .event =
                 [this](Event& event) {
                   if (event.is<Bang>() && !defused) event.cue(Bang{});
                   defused = defused || event.is<Defuse>();
                 },
             .view =
                 [this](Frame& frame) {
                   for (const Cue& cue : frame.cues) {
                     def.cue = cue.id;
                     voice = frame.audio.play(sound, def);
                   }
                   if (const auto now = std::exchange(next, {})) now(frame.audio);
                 },
             .state = [this](State& state) { state("defused", defused); }},
            [&](Config& config) {
              config.audio_out = (dir / "out.wav").string();
              config.rollback = config.timeline.emplace(true);
              if (adjust) adjust(config);
            }) {}

  template <class What = Bang>
  void post_at(Duration time) {
    rig.runner.poster().post(What{}, {.time = time});
  }
  void run(Duration length) { rig.frames(static_cast<int>(length / 10ms), 10ms); }
  /// In a frame of no length.
  void now(const std::function<void(Audio&)>& call) {
    next = call;
    rig.frame(0ms);
  }

  /// Ends the run, and reads the file.
  void listen() {
    rig.runner.shutdown();
    const std::string file = read_text(dir / "out.wav");
    samples.resize((file.size() - file.find("data") - 8) / 4);
    std::memcpy(samples.data(), file.data() + file.find("data") + 8, samples.size() * 4);
  }
  /// Where it is not silent.
  std::vector<Span> sounds() {
    listen();
    std::vector<Span> found;
    for (int at = 0; at < std::ssize(samples); ++at) {
      if (std::abs(samples[at][0]) + std::abs(samples[at][1]) < 200) continue;
      if (found.empty() || at > found.back().first + found.back().second + 100) found.emplace_back(at, 0);
      found.back().second = at + 1 - found.back().first;
    }
    return found;
  }
  [[nodiscard]] float heard(Duration time, int ear = 0) const { return samples.at(time * 48000 / 1s).at(ear); }

  TempDir dir;
  Sound sound = level(100ms);
  VoiceDef def;
  VoiceId voice;
  bool defused = false;
  std::function<void(Audio&)> next;
  std::vector<std::array<std::int16_t, 2>> samples;
  Rig rig;
};

/// Starts are exact. An end is a short fade.
void expect_sounds(Booth& booth, const std::vector<Span>& expected) {
  const std::vector<Span> found = booth.sounds();
  ASSERT_EQ(found.size(), expected.size()) << ::testing::PrintToString(found);
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_NEAR(found[i].first, expected[i].first, i == 0 ? 0 : 8);
    EXPECT_NEAR(found[i].second, expected[i].second, 300);
  }
}

TEST(Mixing, ABangIsAtItsOwnSampleOnceWhateverTheFrames) {
  for (const Duration frame : {4ms, 25ms, 100ms}) {
    Booth booth;
    booth.post_at(512'500us);
    booth.rig.frames(static_cast<int>(1s / frame), frame);
    expect_sounds(booth, {{24'600, 4800}});
    EXPECT_EQ(booth.samples.size(), 48'000U);
    EXPECT_EQ(load_sound(booth.dir / "out.wav").duration(), 1s);
  }
}

TEST(Mixing, ABangIsOnItsSideAndFallsOffWithDistance) {
  const auto ears = [](Vec3 at) {
    Booth booth;
    booth.def = {.at = at, .reach = 5};
    booth.post_at(100ms);
    booth.run(300ms);
    expect_sounds(booth, {{4800, 4800}});
    return Vec2(booth.heard(150ms, 0), booth.heard(150ms, 1));
  };
  const Vec2 right = ears({4, 0, 0}), left = ears({-4, 0, 0}), ahead = ears({0, 0, -4});
  EXPECT_GT(right.y, 5 * std::abs(right.x));
  EXPECT_GT(left.x, 5 * std::abs(left.y));
  EXPECT_NEAR(ahead.x, ahead.y, 3);
  EXPECT_NEAR(ears({0, 0, -20}).x, ahead.x / 4, 5);
}

TEST(Mixing, ARollbackThroughABangDoesNotSoundItAgain) {
  Booth booth;
  booth.def.at = {4, 0, 0};
  booth.post_at(200ms);
  booth.run(260ms);
  booth.post_at<Defuse>(210ms);
  booth.run(100ms);
  booth.post_at<Noop>(50ms);
  booth.run(500ms);
  EXPECT_EQ(booth.rig.runner.stats().rollbacks, 2);
  expect_sounds(booth, {{9600, 4800}});
  EXPECT_GT(booth.heard(250ms, 1), 5 * std::abs(booth.heard(250ms, 0)));
}

TEST(Mixing, ABangThatARollbackBringsIsAtItsOwnSampleAndOneThatItUndoesIsGone) {
  Booth late;
  late.run(500ms);
  late.post_at(200ms);
  late.run(2s);
  expect_sounds(late, {{9600, 4800}});

  Booth undone;
  undone.post_at(200ms);
  undone.run(250ms);
  undone.post_at<Defuse>(100ms);
  undone.run(2s);
  expect_sounds(undone, {});
}

TEST(Mixing, SoundsPauseWithTheRunUnlessTheyDoNotFollowTime) {
  for (const bool follows : {true, false}) {
    Booth booth;
    booth.sound = level(400ms);
    booth.def.follows_time = follows;
    booth.post_at(100ms);
    booth.run(200ms);
    booth.rig.runner.pause();
    booth.run(500ms);
    booth.rig.runner.resume();
    booth.run(500ms);
    expect_sounds(booth,
                  follows ? std::vector<Span>{{4800, 4800}, {33'600, 14'400}} : std::vector<Span>{{4800, 19'200}});
  }
}

TEST(Mixing, TimeScaleAndPitchStretchASound) {
  Booth slow([](Config& config) { config.time_scale = 0.25; });
  slow.def.pitch = 2;
  slow.post_at(100ms);
  slow.run(1s);
  const std::vector<Span> found = slow.sounds();
  ASSERT_EQ(found.size(), 1U);
  EXPECT_NEAR(found[0].first, 19'200, 8);
  EXPECT_NEAR(found[0].second, 9600, 300);
}

TEST(Mixing, GoingBackEndsASoundThatHasNotHappenedAndItComesAgain) {
  Booth booth;
  booth.sound = level(300ms);
  booth.post_at(200ms);
  booth.run(300ms);
  booth.rig.runner.seek(6);
  booth.run(200ms);
  booth.rig.runner.resume();
  booth.run(600ms);
  expect_sounds(booth, {{9600, 4800}, {28'800, 14'400}});
}

TEST(Mixing, ALoopGoesOnAtItsGroupsVolumeUntilItIsStopped) {
  Booth booth;
  booth.def = {.loop = true, .group = SoundGroup::music};
  booth.post_at(100ms);
  booth.run(500ms);
  booth.now([](Audio& audio) { audio.set_volume(SoundGroup::effects, 0); });
  booth.run(100ms);
  booth.now([](Audio& audio) { audio.set_volume(SoundGroup::music, 0.5f); });
  booth.run(200ms);
  booth.now([&](Audio& audio) { audio.stop(booth.voice); });
  booth.run(200ms);
  expect_sounds(booth, {{4800, 33'600}});
  EXPECT_NEAR(booth.heard(550ms), booth.heard(150ms), 3);
  EXPECT_NEAR(booth.heard(750ms), booth.heard(150ms) / 2, 3);
}

TEST(Mixing, AStreamSoundsAsTheWholeFileDoesAcrossItsLoop) {
  std::array<Booth, 2> booths;
  for (Booth& booth : booths) {
    booth.sound = load_sound(TACTUS_SOURCE_DIR "/demos/derby/assets/splash.ogg", {.stream = &booth == booths.data()});
    booth.def.loop = true;
    booth.post_at(0ms);
    booth.run(2s);
    ASSERT_FALSE(booth.sounds().empty());
  }
  int furthest = 0;
  for (std::size_t at = 0; at < booths[0].samples.size(); ++at) {
    furthest = std::max(furthest, std::abs(booths[0].samples[at][0] - booths[1].samples.at(at)[0]));
  }
  EXPECT_LE(furthest, 3);
}

TEST(Voices, BehaveAlikeWithNoOutputAndRefuseBadValues) {
  Booth booth([](Config& config) { config.audio_out.clear(); });
  booth.now([&](Audio& audio) { booth.voice = audio.play(booth.sound); });
  booth.run(60ms);
  booth.now([&](Audio& audio) {
    EXPECT_NEAR(to_seconds(audio.time(booth.voice)), 0.06, 1e-6);
    EXPECT_ERROR(audio.play({}), "sound");
    EXPECT_ERROR(audio.play(booth.sound, {.pitch = 0}), "pitch");
    EXPECT_ERROR(audio.set_volume(booth.voice, NAN), "volume");
  });
  booth.run(60ms);
  booth.now([&](Audio& audio) {
    EXPECT_FALSE(audio.playing(booth.voice));
    const VoiceId tune = audio.play(booth.sound, {.loop = true});
    for (int i = 0; i < 300; ++i) audio.play(booth.sound);
    EXPECT_TRUE(audio.playing(tune));
  });
  EXPECT_FALSE(booth.next);
}

// OpenAL Soft reads this once, at its first call. It leaves no driver for a device.
const bool has_no_device = setenv("ALSOFT_DRIVERS", "none", 1) == 0;

TEST(Voices, WithNoDeviceWarnOnceAndPlayOnSilent) {
  struct Attended : Host {
    [[nodiscard]] bool interactive() const override { return true; }
  };
  ASSERT_TRUE(has_no_device);
  std::vector<std::string> warnings;
  const auto view = [](Frame& frame) { EXPECT_TRUE(frame.audio.playing(frame.audio.play(level(1s)))); };
  Launch launch([&] { return std::make_unique<Hooked>(Hooks{.view = view}); });
  launch.config.log = Log([&](Severity, std::string_view text) { warnings.emplace_back(text); });
  Attended host;
  VirtualClock clock;
  Runner runner(std::move(launch), host, clock);
  for (int frame = 0; frame < 3; ++frame) EXPECT_TRUE(runner.frame());
  EXPECT_EQ(warnings, std::vector<std::string>{"there is no sound device, so the app is silent"});
}

}  // namespace tactus::test::mixing
