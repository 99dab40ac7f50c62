#pragma once

#include <tactus/core/log.h>

#include <atomic>
#include <memory>
#include <mutex>

#include "runner/src/tools/mark_book.h"

namespace tactus {

/// Copies a log's lines for the timeline. The log may be copied to other threads, and may outlive this.
class LogTap {
 public:
  /// Replaces `log` with one that also writes here, if `on`.
  LogTap(Log& log, bool on);

  /// Marks `step` with the lines since the last call.
  void drain(StepIndex step, MarkBook& marks) {
    if (lines_ && lines_->any.load(std::memory_order_relaxed)) mark_lines(step, marks);
  }

 private:
  struct Lines {
    std::mutex mutex;
    std::vector<std::string> waiting;
    std::atomic<bool> any = false;
  };

  void mark_lines(StepIndex step, MarkBook& marks);

  std::shared_ptr<Lines> lines_;
};

}  // namespace tactus
