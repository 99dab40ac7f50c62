#include <unistd.h>

#include "app/src/platform/platform.h"

// Declared here, and not through <mach-o/dyld.h>, so that this file is compiled and linted on Linux too.
extern "C" int _NSGetExecutablePath(char* path, std::uint32_t* size);  // NOLINT

namespace tactus {

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) == 1; }

std::optional<std::int64_t> resident_bytes() { return std::nullopt; }

std::filesystem::path program_path() {
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  std::error_code unknown;
  return _NSGetExecutablePath(path.data(), &size) == 0 ? std::filesystem::canonical(path.data(), unknown) : "";
}

std::filesystem::path system_font() {
  const std::filesystem::path path = "/System/Library/Fonts/Supplemental/Arial.ttf";
  return access(path.c_str(), R_OK) == 0 ? path : "";
}

}  // namespace tactus
