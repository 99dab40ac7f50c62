#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "core/internal/system_calls.h"

namespace tactus {

/// A few threads that share loops with their caller. They start on the first loop that can use them.
class Workers {
 public:
  /// `threads` counts the caller, so 1 starts none, as does any number where the system has no threads.
  explicit Workers(int threads) : threads_(can_start_threads ? threads : 1) {}
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  [[nodiscard]] int threads() const { return threads_; }

  /// Calls `task(index, thread)` for each index below `count`, in no order, and returns when all have. `thread` is
  /// below threads() and picks scratch memory; no result may depend on it. A task's exception is thrown here.
  template <class Task>
  void for_each(std::size_t count, const Task& task) {
    if (threads_ == 1 || count < 2) {
      for (std::size_t i = 0; i < count; ++i) task(i, 0);
      return;
    }
    struct Bound final : Loop {
      explicit Bound(const Task& bound) : task(bound) {}
      void run(std::size_t index, int thread) const override { task(index, thread); }
      const Task& task;
    };
    share(Bound(task), count);
  }

 private:
  struct Loop {
    virtual ~Loop() = default;
    virtual void run(std::size_t index, int thread) const = 0;
  };

  void share(const Loop& loop, std::size_t count);
  void serve(int thread);
  void start_round();
  void sleep_through(std::uint32_t round);
  void take_tasks(int thread);

  int threads_;
  std::vector<std::thread> pool_;
  const Loop* loop_ = nullptr;
  std::int64_t count_ = 0;
  alignas(64) std::atomic<std::int64_t> unclaimed_{0};
  alignas(64) std::atomic<std::int64_t> unfinished_{0};
  alignas(64) std::atomic<std::uint32_t> round_{0};
  std::atomic<bool> stopping_{false};
  std::atomic<int> sleeping_{0};
  std::mutex sleep_mutex_;
  std::condition_variable woken_;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
};

}  // namespace tactus
