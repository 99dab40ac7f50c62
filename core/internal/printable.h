#pragma once

#include <string>
#include <string_view>

namespace tactus {

/// `text` as one line that cannot drive a terminal: control characters but the tab are escaped as in_quotes does, and
/// bytes that are not UTF-8 become U+FFFD.
std::string printable(std::string_view text);

}  // namespace tactus
