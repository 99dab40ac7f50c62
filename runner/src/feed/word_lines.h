#pragma once

#include <tactus/scene/key.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// Text that people type as lines of words: input scripts and bindings.
namespace tactus {

using Words = std::vector<std::string>;

/// Calls `visit` for each line that has any words, which are in lower case and without the comment. What that throws
/// gets `name` and the line's number in front.
void for_each_line(std::string_view text, std::string_view name, const std::function<void(const Words&)>& visit);

/// A word as a message quotes it.
std::string excerpt(std::string_view word);
/// These throw unless it is one. With no word at that place, the gamepad or player is the first.
float number_of(std::string_view word);
Pad pad_of(const Words& words, std::size_t at);

}  // namespace tactus
