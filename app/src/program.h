#pragma once

#include <tactus/runner/callbacks.h>

#include <functional>
#include <span>
#include <string>

#include "app/src/command_line.h"
#include "app/src/graphics.h"

namespace tactus {

/// An app as a command.
struct Program {
  Usage usage{};
  AppFactory make_app{};
  bool debug_build = false;
  const detail::Graphics* graphics = nullptr;
  /// Called once the command line has been accepted, before a window opens or a file is written.
  std::function<void(const RunOptions&, Config&)> prepare{};
};

/// What `tactus::run` does. `arguments` leave out the program's name.
int run_program(const Program& program, std::span<const std::string> arguments);

/// Runs `work`, and returns 0, or logs what it threw and returns the exit status for that. Bad usage points to
/// `command`'s help.
int status_of(std::string_view command, const std::function<void()>& work);

}  // namespace tactus
