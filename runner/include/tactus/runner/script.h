#pragma once

#include <tactus/scene/input.h>

#include <string>
#include <string_view>
#include <vector>

namespace tactus {

/// Reads an input script: one event a line, such as `0.25 down space`. The result is in order of time. A bad line
/// throws, with `name` and the line's number.
std::vector<TimedInput> parse_script(std::string_view text, std::string_view name = "script");

/// Reads an input script from a file.
std::vector<TimedInput> load_script(const std::string& path);

}  // namespace tactus
