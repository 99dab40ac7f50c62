#include <tactus/core/text.h>

#include <array>
#include <charconv>

#include "core/internal/printable.h"

namespace tactus {
namespace {

template <class... Arguments>
void append_chars(std::string& out, Arguments... arguments) {
  std::array<char, 400> buffer{};
  out.append(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), arguments...).ptr);
}

// The length of the well-formed multi-byte UTF-8 sequence that `text` starts with, or 0.
std::size_t utf8_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (text.size() < length) return 0;
  char32_t point = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    if ((next & 0xC0U) != 0x80) return 0;
    point = point << 6U | (next & 0x3FU);
  }
  const bool overlong = (length == 3 && point < 0x800) || (length == 4 && point < 0x10000);
  const bool surrogate = point >= 0xD800 && point <= 0xDFFF;
  return overlong || surrogate || point > 0x10FFFF ? 0 : length;
}

// Moves the first character of `text` to `out`, as a JSON escape if it is a control character, C0 or C1.
void move_character(std::string_view& text, std::string& out) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = lead < 0x80 ? 1 : utf8_length(text);
  const bool c1 = length == 2 && lead == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
  if (lead == '\n') {
    out += "\\n";
  } else if (lead < 0x20 || lead == 0x7F || c1) {
    const auto code = static_cast<unsigned char>(text[length - 1]);
    out += {'\\', 'u', '0', '0', "0123456789"[code >> 4U], "0123456789abcdef"[code & 15U]};
  } else if (length == 1) {
    out += text[0];
  } else {
    out += length > 0 ? text.substr(0, length) : "\xEF\xBF\xBD";
  }
  text.remove_prefix(std::max<std::size_t>(length, 1));
}

}  // namespace

void detail::append(std::string& out, std::string_view text) { out += text; }
void detail::append(std::string& out, float value) { append_chars(out, value); }
void detail::append(std::string& out, double value) { append_chars(out, value); }
void detail::append(std::string& out, Vec3 value) { out += concat("(", value.x, ", ", value.y, ", ", value.z, ")"); }

std::string fixed(double value, int decimals) {
  std::string out;
  append_chars(out, value, std::chars_format::fixed, glm::clamp(decimals, 0, 30));
  return out;
}

std::string grouped(std::uint64_t count) {
  std::string out = std::to_string(count);
  for (std::size_t at = out.size(); at > 3; at -= 3) out.insert(at - 3, 1, ',');
  return out;
}

std::string in_quotes(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) {
    if (text[0] == '"' || text[0] == '\\') out += '\\';
    move_character(text, out);
  }
  return out += '"';
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    if (text[0] == '\t') {
      out += '\t';
      text.remove_prefix(1);
    } else {
      move_character(text, out);
    }
  }
  return out;
}

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = lead < 0x80 ? 1 : utf8_length(text);
  char32_t character = length == 1 ? lead : lead & (0x7FU >> length);
  for (std::size_t at = 1; at < length; ++at)
    character = character << 6U | (static_cast<unsigned char>(text[at]) & 0x3FU);
  text.remove_prefix(std::max<std::size_t>(length, 1));
  return length == 0 ? U'\uFFFD' : character;
}

}  // namespace tactus
