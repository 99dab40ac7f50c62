#include <tactus/core/error.h>
#include <tactus/runner/script.h>

#include <algorithm>

#include "core/internal/decimal.h"
#include "core/internal/files.h"
#include "runner/src/feed/word_lines.h"
#include "runner/src/recording/input_words.h"

namespace tactus {
namespace {

void expect_arguments(const Words& words, std::size_t least, std::size_t most, std::string_view example) {
  if (words.size() < 2 + least || words.size() > 2 + most) fail(words[1], " is written as in \"", example, '"');
}

Key key_of(const Words& words) {
  const std::optional<Key> key = key_named(words.size() > 2 ? words[2] : std::string_view());
  const bool is_pad = key >= Key::pad_a;
  expect_arguments(words, 1, is_pad ? 2 : 1, concat("0.25 ", words[1], " space"));
  if (!key) fail("there is no key ", excerpt(words[2]), "; keys have names such as a, space, left and mouse_left");
  return is_pad ? on_pad(*key, pad_of(words, 3)) : *key;
}

Vec2 pair_of(const Words& words) {
  expect_arguments(words, 2, 2, concat("0.25 ", words[1], " 640 360"));
  const float x = number_of(words[2]);
  return {x, number_of(words[3])};
}

InputEvent axis_of(const Words& words) {
  const auto& names = pad_axis_names;
  expect_arguments(words, 2, 3, "0.25 axis left_x 0.5");
  const auto name = std::find(names.begin(), names.end(), words[2]);
  if (name == names.end())
    fail("there is no axis ", excerpt(words[2]), "; axes have names such as left_x and right_trigger");
  const float value = number_of(words[3]);
  if (std::abs(value) > 1) fail("an axis goes from -1 to 1, not to ", value);
  return pad_axis(static_cast<PadAxis>(name - names.begin()), value, pad_of(words, 4));
}

InputEvent action_of(const Words& words) {
  expect_arguments(words, 2, 3, "0.25 action jump 1");
  const float value = number_of(words[3]);
  if (std::abs(value) > 1) fail("an action goes from -1 to 1, not to ", value);
  return action_at(Action(words[2]), value, pad_of(words, 4));
}

InputEvent event_of(const Words& words) {
  const std::string_view action = words.size() > 1 ? words[1] : std::string_view();
  if (action == "down") return key_down(key_of(words));
  if (action == "up") return key_up(key_of(words));
  if (action == "cursor") return cursor_at(pair_of(words));
  if (action == "motion") return mouse_motion(pair_of(words));
  if (action == "axis") return axis_of(words);
  if (action == "action") return action_of(words);
  if (action == "wheel") {
    expect_arguments(words, 1, 2, "0.25 wheel -1");
    return wheel_turn(words.size() == 3 ? Vec2(0, number_of(words[2])) : pair_of(words));
  }
  fail("after the time comes down, up, cursor, motion, wheel, axis or action",
       action.empty() ? "" : ", not " + excerpt(action));
}

}  // namespace

std::vector<TimedInput> parse_script(std::string_view text, std::string_view name) {
  std::vector<TimedInput> script;
  for_each_line(text, name, [&](const Words& words) {
    const std::optional<Duration> time = parse_duration(words[0], std::chrono::seconds(1));
    if (!time) fail(excerpt(words[0]), " is not a time; a line starts with seconds from 0 up, such as 0.25");
    script.push_back({*time, event_of(words)});
  });
  std::stable_sort(script.begin(), script.end(),
                   [](const TimedInput& a, const TimedInput& b) { return a.time < b.time; });
  return script;
}

std::vector<TimedInput> load_script(const std::string& path) {
  const FileRules rules{
      .max_bytes = 1U << 28U, .context = path + ": cannot read the input script", .allow_streams = true};
  return parse_script(read_file(path, rules), path);
}

}  // namespace tactus
