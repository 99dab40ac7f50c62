#include "runner/src/tools/log_tap.h"

namespace tactus {

LogTap::LogTap(Log& log, bool on) {
  if (!on) return;
  lines_ = std::make_shared<Lines>();
  log = Log([onward = log, lines = lines_](Severity severity, std::string_view line) {
    constexpr std::size_t most_waiting = 64;
    {
      const std::lock_guard lock(lines->mutex);
      if (lines->waiting.size() < most_waiting) lines->waiting.emplace_back(line);
      lines->any = true;
    }
    severity == Severity::error     ? onward.error(line)
    : severity == Severity::warning ? onward.warn(line)
                                    : onward.info(line);
  });
}

void LogTap::mark_lines(StepIndex step, MarkBook& marks) {
  const std::lock_guard lock(lines_->mutex);
  for (const std::string& line : lines_->waiting) marks.add(step, TimelineMark::Kind::log, line);
  lines_->waiting.clear();
  lines_->any = false;
}

}  // namespace tactus
