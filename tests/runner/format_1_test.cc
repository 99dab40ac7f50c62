#include "runner/src/recording/format_1.h"

#include "runner/src/recording/recorder.h"
#include "runner/src/recording/recording_file.h"
#include "tests/runner/busy_app.h"
#include "tests/support/files.h"

// The bytes here are worked out from docs/recordings.md, and never change.
namespace tactus::test {
namespace {

template <class Payload>
std::string hex_of(const Payload& payload) {
  Bytes bytes;
  format_1::encode(payload, bytes);
  std::string hex;
  for (const std::byte byte : bytes) hex += to_string(Hash{std::to_integer<std::uint64_t>(byte)}).substr(14);
  return hex;
}

template <class Payload, class Decode>
void expect_stored_as(const Payload& payload, const Decode& decode, std::string hex) {
  std::erase(hex, ' ');
  EXPECT_EQ(hex_of(payload), hex);
  Bytes bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2)
    bytes.push_back(static_cast<std::byte>(std::stoi(hex.substr(at, 2), nullptr, 16)));
  EXPECT_EQ(hex_of(decode(bytes)), hex);
}

TEST(Format1, AHeaderHasTheseBytes) {
  const PhysicsSettings physics{.gravity = {1, -2, 4},
                                .iterations = 7,
                                .sleeping = false,
                                .sleep_speed = 0.5f,
                                .sleep_spin = 0.25f,
                                .sleep_time = 8,
                                .bounce_speed = 16,
                                .chains = true,
                                .bounds = {{-1, -2, -4}, {2, 4, 8}}};
  expect_stored_as(RecordingHeader{1, "ab", 300, 120, 8, 0.5, 3ns, physics, {{"--x", "y"}}}, format_1::decode_header,
                   "02 026162 ac02 f001 10 000000000000e03f 06"
                   "0000803f 000000c0 00008040 0e 00 0000003f 0000803e 00000041 00008041 01"
                   "000080bf 000000c0 000080c0 00000040 00008040 00000041"
                   "01 032d2d78 0179");
}

TEST(Format1, AViewHasTheseBytes) {
  const View view{
      .pose = {{1, 2, 4}, Quat(1, 0.5f, 0.25f, -1)},
      .camera = {.projection = Projection::orthographic, .fov = 1, .height = 2, .near_plane = 4, .far_plane = 8}};
  expect_stored_as(view, format_1::decode_view,
                   "0000803f 00000040 00008040 0000003f 0000803e 000080bf 0000803f"
                   "02 0000803f 00000040 00008040 00000041");
}

TEST(Format1, EveryKindOfArrivalHasTheseBytes) {
  const auto expect_input = [](const InputEvent& event, const std::string& hex) {
    expect_stored_as(Arrivals{{5ns, Source::window, 9, event}}, format_1::decode_step, "01 0a 04 09 00" + hex);
    Bytes bytes;
    format_1::encode(Arrivals{{.what = event}}, bytes);
    EXPECT_EQ(std::get<InputEvent>(format_1::decode_step(bytes).at(0).what), event);
  };
  expect_input(key_down(Key::space), "00 40");
  expect_input(key_up(Key::a), "02 8201");
  expect_input(cursor_at({1, 2}), "04 0000803f 00000040");
  expect_input(mouse_motion({2, 1}), "06 00000040 0000803f");
  expect_input(wheel_turn({0, -1}), "08 00000000 000080bf");
  expect_input(pad_axis(PadAxis::right_x, 0.5f, Pad::second), "0a 0000003f 00000000 04 02");
  expect_input(focus_lost(), "0c");
  expect_input({.kind = InputEvent::Kind::taps, .key = Key::space, .count = 3}, "0e 40 06");
  expect_stored_as(Arrivals{{-1ns, Source::simulation, 0, RateChange{60}},
                            {0ns, Source::app, 200, FieldEdit{{"g", "v"}}},
                            {64ns, sender(1), 1, EventData{"e", "fg"}}},
                   format_1::decode_step, "03  01 00 00 03 78  00 06 c801 02 0167 0176  8001 0a 01 01 0165 026667");
  expect_stored_as(Arrivals{}, format_1::decode_step, "00");
}

TEST(Format1, HashesCommandsAndBranchesHaveTheseBytes) {
  expect_stored_as(RecordedHashes{Hash{~std::uint64_t{1}}, {1, 2, 3, 4, 5, 6, 65535}}, format_1::decode_hashes,
                   "03 01 02 03 04 05 06 ffff03");
  expect_stored_as(RecordedCommand{Command::take_over, 100, 2}, format_1::decode_command, "0e c801 0000000000000040");
  expect_stored_as(StepIndex{64}, format_1::decode_branch, "8001");
}

// Writes the takes of a recording again, as another simulation version would have: with other hashes.
void restamp(const std::string& from, const std::string& to, int version) {
  Recording recording = load_recording(from, {});
  recording.header.simulation_version = version;
  Recorder recorder(to, recording.header);
  for (Take& take : recording.takes) {
    if (take.start != TakeStart::launch) recorder.begin_take(take.start);
    recorder.add_hashes({});
    for (StepIndex step = 0; step < take.steps; ++step) {
      recorder.begin_step(take.arrivals[step], {});
      recorder.add_hashes({});
    }
  }
  recorder.finish();
}

TEST(Format1, ARecordingOfAnotherSimulationVersionPlaysWholeAndDiffsByItsInputs) {
  const TempDir folder;
  Hash end{};
  {
    Rig rig(busy, [&](Config& config) { config.record = folder / "now", config.seed = 5; });
    play(rig, 30, 1);
    rig.runner.set_rate(90);
    rig.runner.restart();
    play(rig, 30, 2);
    rig.runner.reset();
    end = play(rig, 30, 3).back();
  }
  restamp(folder / "now", folder / "same", simulation_version);
  EXPECT_THROW(Rig(busy, [&](Config& config) { config.replay = folder / "same"; }), Divergence);

  restamp(folder / "now", folder / "old", simulation_version - 1);
  Rig rig(busy, [&](Config& config) { config.replay = folder / "old", config.record = folder / "again"; });
  rig.steps(100);
  rig.runner.shutdown();
  EXPECT_EQ(rig.runner.status(), 0);
  EXPECT_EQ(rig.runner.hash(), end);
  EXPECT_TRUE(contains(rig.log(), "its hashes no longer apply"));
  EXPECT_EQ(describe_recording(folder / "old").steps, 90);
  EXPECT_EQ(diff_recordings(folder / "old", folder / "now", rig.runner.config().log), std::nullopt);
  EXPECT_TRUE(contains(rig.log(), "only their inputs are compared"));
  EXPECT_EQ(describe_recording(folder / "again").simulation_version, simulation_version);
  EXPECT_EQ(diff_recordings(folder / "again", folder / "now"), std::nullopt);
}

}  // namespace
}  // namespace tactus::test
