#include "app/src/watch/watch_folder.h"

#include <tactus/core/error.h>

#include <array>

#include "core/internal/files.h"

namespace tactus {

std::filesystem::path WatchFolder::operator[](WatchFile file) const {
  constexpr std::array names{
      "previous.tactus", "previous.handover", "request", "notice", "quit",   "dismissed", "handed.tactus",
      "handover",        "run.tactus",        "ready",   "live",   "ending", "done"};
  return path_ / names[static_cast<std::size_t>(file)];
}

bool WatchFolder::has(WatchFile file) const {
  std::error_code ignored;
  return std::filesystem::exists((*this)[file], ignored);
}

void WatchFolder::write(WatchFile file, std::string_view content) const {
  if (const std::error_code error = replace_file((*this)[file], content, Outlives::process)) {
    fail("--watch: cannot write ", (*this)[file].string(), ": ", error.message());
  }
}

std::optional<std::string> WatchFolder::read(WatchFile file) const {
  if (!has(file)) return std::nullopt;
  return read_file((*this)[file],
                   {.max_bytes = std::uint64_t{4} << 30U, .context = "--watch: cannot read " + (*this)[file].string()});
}

std::optional<std::string> WatchFolder::take(WatchFile file) const {
  std::optional<std::string> content = read(file);
  if (content) std::filesystem::remove((*this)[file]);
  return content;
}

}  // namespace tactus
