#pragma once

#include <tactus/app/app.h>
#include <tactus/app/hosts.h>

namespace tactus {

class LaunchedRun;

/// Starts the program's run. `dropped` is empty, or a file to play or load in place of what the flags say.
using RunStarter = std::function<std::unique_ptr<LaunchedRun>(const std::string& dropped)>;

/// The hosts that draw. `main` hands them down, so that a program without them links none of their libraries.
struct detail::Graphics {
  decltype(&tactus::open_window) open_window;
  decltype(&tactus::open_offscreen) open_offscreen;
  void (*ensure_ui_context)();
  /// Only in a browser, which calls frames itself and cannot be kept waiting: starts a run that goes on after `main`.
  void (*run_in_page)(RunStarter start) = nullptr;
};

}  // namespace tactus
