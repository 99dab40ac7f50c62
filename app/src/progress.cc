#include "app/src/progress.h"

#include <cstdio>

#include "app/src/platform/platform.h"

namespace tactus {

constexpr std::chrono::seconds between_log_lines(10);

Progress::Progress(std::optional<Log> log)
    : on_terminal_(errors_go_to_terminal()),
      log_(std::move(log)),
      next_(std::chrono::steady_clock::now() + std::chrono::seconds(1)) {}

Progress::~Progress() {
  if (shown_) show("");
}

bool Progress::due() const { return (on_terminal_ || log_) && std::chrono::steady_clock::now() >= next_; }

void Progress::show(std::string_view text) {
  if (!on_terminal_) {
    next_ = std::chrono::steady_clock::now() + between_log_lines;
    if (log_) log_->info(text);
    return;
  }
  // The cursor goes back to the start of the line, so that a log message takes the line's place.
  std::fprintf(stderr, "%.*s\033[K\r", static_cast<int>(text.size()), text.data());
  shown_ = true;
  next_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
}

}  // namespace tactus
