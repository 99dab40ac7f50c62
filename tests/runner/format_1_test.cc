#include "runner/src/recording/format_1.h"

#include "runner/src/recording/recording_file.h"
#include "tests/runner/busy_app.h"
#include "tests/support/files.h"

// The bytes here are worked out from docs/recordings.md, and never change.
namespace tactus::test {
namespace {

Bytes bytes_of(std::string hex) {
  std::erase(hex, ' ');
  Bytes bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2)
    bytes.push_back(static_cast<std::byte>(std::stoi(hex.substr(at, 2), nullptr, 16)));
  return bytes;
}

template <class Payload>
std::vector<StateField> fields_of(Payload payload) {
  return list_state([&](State& state) { state("payload", payload); });
}
std::vector<StateField> fields_of(const View& view) { return fields_of(std::pair(view.pose, view.camera)); }
std::vector<StateField> fields_of(const RecordedHashes& hashes) {
  return fields_of(std::pair(hashes.whole, hashes.parts));
}

template <class Payload, class Decode>
void expect_stored_as(const Payload& payload, const Decode& decode, const std::string& hex) {
  EXPECT_EQ(first_difference(fields_of(decode(bytes_of(hex))), fields_of(payload)), std::nullopt);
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
  expect_stored_as(RunSettings{1, "ab", 300, 120, 8, 0.5, 3ns, physics, {{"--x", "y"}}}, format_1::decode_header,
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
    EXPECT_EQ(std::get<InputEvent>(format_1::decode_step(bytes_of("01 0a 04 09 00" + hex)).at(0).what), event);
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

// Of the app "Busy" at 60 Hz: five steps, a nudge in the third, a branch back over the last, a restart and two more.
std::string small_file() {
  const std::string physics =
      "00000000 0ae81cc1 00000000 10 01 cdcc4c3d cdcc4c3d 0000003f 0000803f 01"
      "0050c3c7 0050c3c7 0050c3c7 0050c347 0050c347 0050c347";
  Bytes file = bytes_of("89 544143545553 0a 01000000");
  const auto add = [&](RecordType type, const std::string& hex) { append_record(file, type, bytes_of(hex)); };
  const auto add_hashes = [&] { add(RecordType::hashes, "00 00 00 00 00 00 00 00"); };
  const auto add_step = [&](const std::string& hex) {
    add(RecordType::step, hex);
    add_hashes();
  };
  add(RecordType::header, "02 0442757379 00 78 10 000000000000f03f 00" + physics + "00");
  add_hashes();
  for (int step = 0; step < 5; ++step)
    add_step(step == 2 ? "01 00 06 00 01 056e75646765 0c 000000000000803f00000000" : "00");
  add(RecordType::branch, "08");
  add(RecordType::restart, "");
  add_hashes();
  add_step("00");
  add_step("00");
  add(RecordType::end, "");
  Hash chain{};
  seal(std::span(file).subspan(recording_lead_bytes), chain, RecordingFormat::first);
  return {reinterpret_cast<const char*>(file.data()), file.size()};
}

TEST(Format1, PlaysWholeCanBeSoughtAndIsRecordedAgainAsFormat2) {
  const TempDir folder;
  const std::string old = folder.write("old", small_file());
  const RecordingInfo info = describe_recording(old);
  EXPECT_EQ(std::tuple(info.format, info.steps, info.events, info.commands, info.complete),
            std::tuple(1, 6, 1, 1, true));

  Rig rig(busy, [&](Config& config) { config.replay = old, config.record = folder / "again"; });
  rig.steps(3);
  EXPECT_EQ(app_of(rig).pushes, 1);
  const Hash at_three = rig.runner.hash();
  rig.steps(100);
  rig.runner.shutdown();
  EXPECT_EQ(std::pair(rig.runner.status(), rig.runner.step()), std::pair(0, StepIndex{2}));
  EXPECT_EQ(describe_recording(folder / "again").format, 2);
  EXPECT_EQ(diff_recordings(old, folder / "again", rig.runner.config().log), std::nullopt);
  EXPECT_EQ(Rig(busy, [&](Config& config) { config.replay = old, config.seek = 3; }).runner.hash(), at_three);
  EXPECT_EQ(Rig(busy, [&](Config& config) { config.replay = old, config.seek = 6; }).runner.hash(), rig.runner.hash());
}

TEST(Format1, CutAnywhereOrEndingInZerosIsAWarningAndDamagedAnywhereAnError) {
  std::string bytes = small_file();
  const Log quiet([](Severity, std::string_view) {});
  constexpr std::size_t after_header = 100;
  for (std::size_t size = after_header; size < bytes.size(); ++size) {
    const Recording cut(bytes.substr(0, size), "r", quiet);
    EXPECT_FALSE(cut.complete());
    EXPECT_EQ(Recording(bytes.substr(0, size) + std::string(100, '\0'), "r", quiet).takes().back().end,
              cut.takes().back().end);
  }
  for (std::size_t at = recording_lead_bytes; at < bytes.size(); ++at) {
    bytes[at] ^= 0x10;
    EXPECT_ERROR(Recording(bytes, "r", quiet), "r: the recording is damaged at byte") << at;
    bytes[at] ^= 0x10;
  }
}

}  // namespace
}  // namespace tactus::test
