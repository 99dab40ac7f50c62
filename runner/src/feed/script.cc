#include <tactus/core/error.h>
#include <tactus/runner/script.h>

#include <algorithm>
#include <array>

#include "core/internal/decimal.h"
#include "core/internal/files.h"
#include "runner/src/recording/input_words.h"

namespace tactus {
namespace {

using Words = std::vector<std::string>;

// Windows tools save text as UTF-16. Every word of a script is ASCII, so anything else can stand as a question mark.
std::string narrowed(std::string_view text) {
  const bool little = text.starts_with("\xFF\xFE");
  if (!little && !text.starts_with("\xFE\xFF")) return std::string(text);
  std::string narrow;
  for (std::size_t at = 2; at + 1 < text.size(); at += 2) {
    const char low = text[little ? at : at + 1];
    const char high = text[little ? at + 1 : at];
    narrow += high == 0 && static_cast<unsigned char>(low) < 0x80 ? low : '?';
  }
  return narrow;
}

// In lower case, and without the comment.
Words words_of(std::string_view line) {
  constexpr std::array<std::string_view, 4> gaps{" ", "\t", "\xC2\xA0", "\xEF\xBB\xBF"};
  line = line.substr(0, line.find('#'));
  Words words(1);
  while (!line.empty()) {
    const auto gap = std::find_if(gaps.begin(), gaps.end(), [&](std::string_view g) { return line.starts_with(g); });
    if (gap == gaps.end()) {
      words.back() += line[0] >= 'A' && line[0] <= 'Z' ? static_cast<char>(line[0] - 'A' + 'a') : line[0];
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
    line.remove_prefix(gap == gaps.end() ? 1 : gap->size());
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string excerpt(std::string_view word) { return in_quotes(word.substr(0, 40)); }

void expect_arguments(const Words& words, std::size_t least, std::size_t most, std::string_view example) {
  if (words.size() < 2 + least || words.size() > 2 + most) fail(words[1], " is written as in \"", example, '"');
}

float number_of(std::string_view word) {
  const std::optional<float> number = parse_float(word);
  if (!number) fail(excerpt(word), " is not a number");
  return *number;
}

Pad pad_of(const Words& words, std::size_t at) {
  if (at >= words.size()) return Pad::first;
  const std::optional<int> number = parse_number<int>(words[at]);
  if (!number || *number < 1 || *number > 4) fail(excerpt(words[at]), " is not a gamepad; they are 1 to 4");
  return static_cast<Pad>(*number - 1);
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

InputEvent event_of(const Words& words) {
  const std::string_view action = words.size() > 1 ? words[1] : std::string_view();
  if (action == "down") return key_down(key_of(words));
  if (action == "up") return key_up(key_of(words));
  if (action == "cursor") return cursor_at(pair_of(words));
  if (action == "motion") return mouse_motion(pair_of(words));
  if (action == "axis") return axis_of(words);
  if (action == "wheel") {
    expect_arguments(words, 1, 2, "0.25 wheel -1");
    return wheel_turn(words.size() == 3 ? Vec2(0, number_of(words[2])) : pair_of(words));
  }
  fail("after the time comes down, up, cursor, motion, wheel or axis",
       action.empty() ? "" : ", not " + excerpt(action));
}

}  // namespace

std::vector<TimedInput> parse_script(std::string_view text, std::string_view name) {
  const std::string narrow = narrowed(text);
  std::string_view rest = narrow;
  if (rest.ends_with('\x1A')) rest.remove_suffix(1);  // The end-of-file mark of old Windows tools.
  std::vector<TimedInput> script;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(line.size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
    const Words words = words_of(line);
    if (words.empty()) continue;
    try {
      const std::optional<Duration> time = parse_duration(words[0], std::chrono::seconds(1));
      if (!time) fail(excerpt(words[0]), " is not a time; a line starts with seconds from 0 up, such as 0.25");
      script.push_back({*time, event_of(words)});
    } catch (const Error& error) {
      fail(name, ": line ", number, ": ", error.what());
    }
  }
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
