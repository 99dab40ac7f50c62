#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "app/src/platform/platform.h"

namespace tactus {
namespace {

// A signal belongs to the process, so these are the only variables that do too.
std::atomic<bool> stop_signalled{false};
std::array<std::pair<int, void (*)(int)>, 4> old_handlers{{{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}, {SIGPIPE, {}}}};

void note_stop(int signal) {
  stop_signalled = true;
  // A terminal that closes may say so twice.
  if (signal != SIGHUP) std::signal(signal, SIG_DFL);
}

}  // namespace

std::vector<std::string> start_program(int argc, const char* const* argv) { return {argv, argv + argc}; }

StopSignals::StopSignals() {
  for (auto& [signal, old] : old_handlers) {
    old = std::signal(signal, signal == SIGPIPE ? SIG_IGN : note_stop);
    if (signal == SIGHUP && old == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Under nohup.
  }
}

StopSignals::~StopSignals() {
  for (const auto& [signal, old] : old_handlers) std::signal(signal, old);
  stop_signalled = false;
}

bool StopSignals::received() const { return stop_signalled; }

bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

void sleep_for(Duration time) { std::this_thread::sleep_for(time); }

std::optional<std::string> take_environment_variable(const char* name) {
  const char* found = std::getenv(name);
  if (found == nullptr) return std::nullopt;
  std::string value = found;
  unsetenv(name);
  return value;
}

}  // namespace tactus
