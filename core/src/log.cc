#include <tactus/core/log.h>
#include <tactus/core/text.h>

#include <cstdio>

namespace tactus {

void Log::write(Severity severity, std::string_view message) const {
  if (sink_) {
    sink_(severity, message);
    return;
  }
  const char* label = severity == Severity::error ? "error: " : severity == Severity::warning ? "warning: " : "";
  // One write, so that lines from two Runners do not mix.
  const std::string line = concat(label, message, '\n');
  std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace tactus
