#pragma once

#include "runner/src/frame/pacer.h"
#include "runner/src/frame/run_status.h"

namespace tactus::detail {

/// Runs commands at once between frames, and holds those given during one until just before the next steps.
class CommandQueue {
 public:
  /// While one lives, commands wait and no other frame can start.
  class Hold {
   public:
    explicit Hold(CommandQueue& queue) : queue_(queue) {
      if (std::exchange(queue.held_, true)) fail("a Runner cannot start a frame or draw from inside its own frame");
    }
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold() { queue_.held_ = false; }

   private:
    CommandQueue& queue_;
  };

  CommandQueue(Pacer& pacer, RunStatus& status) : pacer_(pacer), status_(status) {}

  [[nodiscard]] bool held() const { return held_; }
  [[nodiscard]] bool empty() const { return waiting_.empty(); }

  void give(std::function<void()> command) {
    if (status_.failed()) fail("this run has ended with an error, and takes no more commands");
    if (held_) return waiting_.push_back(std::move(command));
    const Hold hold(*this);
    status_.guard([&] { pacer_.off_the_clock(command); });
  }

  void run_waiting() {
    for (const auto& command : std::exchange(waiting_, {})) pacer_.off_the_clock(command);
  }

 private:
  Pacer& pacer_;
  RunStatus& status_;
  std::vector<std::function<void()>> waiting_;
  bool held_ = false;
};

}  // namespace tactus::detail
