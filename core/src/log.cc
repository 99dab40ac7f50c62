#include <tactus/core/log.h>
#include <tactus/core/text.h>

#include <cstdio>

#include "core/internal/printable.h"

namespace tactus {

void Log::write(Severity severity, std::string_view message) const {
  // Paths, names and the messages of exceptions are users' text.
  const std::string text = printable(message);
  if (sink_) {
    sink_(severity, text);
    return;
  }
  const char* label = severity == Severity::error ? "error: " : severity == Severity::warning ? "warning: " : "";
  // One write, so that lines from two Runners do not mix.
  const std::string line = concat(label, text, '\n');
  std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace tactus
