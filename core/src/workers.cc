#include "core/internal/workers.h"

#include <utility>

namespace tactus {
namespace {

// A step's loops follow each other within microseconds, which is less than waking a sleeping thread takes.
constexpr int yields_before_sleep = 400;

}  // namespace

Workers::~Workers() {
  stopping_ = true;
  start_round();
  for (std::thread& thread : pool_) thread.join();
}

void Workers::share(const Loop& loop, std::size_t count) {
  while (static_cast<int>(pool_.size()) + 1 < threads_) {
    pool_.emplace_back([this, thread = static_cast<int>(pool_.size()) + 1] { serve(thread); });
  }
  loop_ = &loop;
  count_ = static_cast<std::int64_t>(count);
  unfinished_ = count_;
  unclaimed_ = count_;
  start_round();
  take_tasks(0);
  // Only claimed tasks are waited for, so a thread that the system has not scheduled yet holds nobody up.
  while (unfinished_ != 0) std::this_thread::yield();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::serve(int thread) {
  for (;;) {
    const std::uint32_t seen = round_;
    if (stopping_) return;
    take_tasks(thread);
    for (int i = 0; i < yields_before_sleep && round_ == seen; ++i) std::this_thread::yield();
    if (round_ == seen) sleep_through(seen);
  }
}

void Workers::start_round() {
  ++round_;
  if (sleeping_ == 0) return;
  const std::lock_guard lock(sleep_mutex_);
  woken_.notify_all();
}

// Not atomic::wait: where there is no futex, as on Windows, that of libstdc++ 12 can miss its notification.
void Workers::sleep_through(std::uint32_t round) {
  std::unique_lock lock(sleep_mutex_);
  ++sleeping_;
  woken_.wait(lock, [&] { return round_ != round; });
  --sleeping_;
}

void Workers::take_tasks(int thread) {
  for (std::int64_t left = unclaimed_--; left > 0; left = unclaimed_--) {
    try {
      loop_->run(static_cast<std::size_t>(count_ - left), thread);
    } catch (...) {
      const std::lock_guard lock(failure_mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
    --unfinished_;
  }
}

}  // namespace tactus
