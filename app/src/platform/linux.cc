#include "app/src/platform/platform.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cinttypes>
#include <csignal>
#include <cstdio>

namespace tactus {
namespace {

// A signal belongs to the process, so this is the one variable that does too.
std::atomic<bool> stop_signalled{false};

void note_stop(int signal) {
  stop_signalled = true;
  std::signal(signal, SIG_DFL);
}

}  // namespace

StopSignals::StopSignals()
    : old_interrupt_(std::signal(SIGINT, note_stop)),
      old_terminate_(std::signal(SIGTERM, note_stop)),
      old_pipe_(std::signal(SIGPIPE, SIG_IGN)) {}

StopSignals::~StopSignals() {
  std::signal(SIGINT, old_interrupt_);
  std::signal(SIGTERM, old_terminate_);
  std::signal(SIGPIPE, old_pipe_);
  stop_signalled = false;
}

bool StopSignals::received() const { return stop_signalled; }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) == 1; }

bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

std::optional<std::int64_t> resident_bytes() {
  const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (file < 0) return std::nullopt;
  std::array<char, 128> text{};
  const bool was_read = read(file, text.data(), text.size() - 1) > 0;
  close(file);
  std::int64_t pages = 0;
  if (!was_read || std::sscanf(text.data(), "%*d %" SCNd64, &pages) != 1) return std::nullopt;
  return pages * sysconf(_SC_PAGESIZE);
}

std::filesystem::path program_path() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

std::filesystem::path system_font() {
  for (const char* name : {"truetype/dejavu/DejaVuSans.ttf", "dejavu-sans-fonts/DejaVuSans.ttf", "TTF/DejaVuSans.ttf",
                           "truetype/noto/NotoSans-Regular.ttf", "truetype/liberation/LiberationSans-Regular.ttf"}) {
    std::filesystem::path path = std::filesystem::path("/usr/share/fonts") / name;
    if (access(path.c_str(), R_OK) == 0) return path;
  }
  return {};
}

}  // namespace tactus
