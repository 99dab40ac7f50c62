#pragma once

#include <string>

namespace tactus::test {

/// Asks a window to close, as a window manager does when its close button is clicked.
void close_window(const std::string& display_name, unsigned long window);

/// Makes the screen one of that density, as a desktop's settings do, for programs that start later.
void set_dots_an_inch(const std::string& display_name, int dots);

}  // namespace tactus::test
