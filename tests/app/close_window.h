#pragma once

#include <string>

namespace tactus::test {

/// Asks a window to close, as a window manager does when its close button is clicked.
void close_window(const std::string& display_name, unsigned long window);

}  // namespace tactus::test
