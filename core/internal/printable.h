#pragma once

#include <string>
#include <string_view>

namespace tactus {

/// `text` as one line that cannot drive a terminal: control characters but the tab are escaped as in_quotes does, and
/// bytes that are not UTF-8 become U+FFFD.
std::string printable(std::string_view text);

/// Removes the first character from UTF-8 text that is not empty, and returns it. A byte that is not UTF-8 is U+FFFD.
char32_t take_character(std::string_view& text);

}  // namespace tactus
