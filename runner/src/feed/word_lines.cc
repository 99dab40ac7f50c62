#include "runner/src/feed/word_lines.h"

#include <tactus/core/error.h>

#include <algorithm>
#include <array>

#include "core/internal/decimal.h"

namespace tactus {
namespace {

// Windows tools save text as UTF-16. Every word is ASCII, so anything else can stand as a question mark.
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

}  // namespace

void for_each_line(std::string_view text, std::string_view name, const std::function<void(const Words&)>& visit) {
  const std::string narrow = narrowed(text);
  std::string_view rest = narrow;
  if (rest.ends_with('\x1A')) rest.remove_suffix(1);  // The end-of-file mark of old Windows tools.
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(line.size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
    const Words words = words_of(line);
    try {
      if (!words.empty()) visit(words);
    } catch (const Error& error) {
      fail(name, ": line ", number, ": ", error.what());
    }
  }
}

std::string excerpt(std::string_view word) { return in_quotes(word.substr(0, 40)); }

float number_of(std::string_view word) {
  const std::optional<float> number = parse_float(word);
  if (!number) fail(excerpt(word), " is not a number");
  return *number;
}

Pad pad_of(const Words& words, std::size_t at) {
  if (at >= words.size()) return Pad::first;
  const std::optional<int> number = parse_number<int>(words[at]);
  if (!number || *number < 1 || *number > 4) fail(excerpt(words[at]), " is not a gamepad or a player; they are 1 to 4");
  return static_cast<Pad>(*number - 1);
}

}  // namespace tactus
