#include "core/internal/workers.h"

#include <tactus/core/error.h>

#include <algorithm>
#include <chrono>

#include "tests/support/expect.h"

namespace tactus {
namespace {

TEST(Workers, RunEveryTaskOnceWithAnyNumberOfThreads) {
  for (const int threads : {1, 2, 5}) {
    Workers workers(threads);
    for (std::size_t count = 0; count < 200; ++count) {
      std::vector<int> runs(count);
      workers.for_each(count, [&](std::size_t index, int thread) { runs[index] += thread < threads ? 1 : 100; });
      ASSERT_EQ(static_cast<std::size_t>(std::count(runs.begin(), runs.end(), 1)), count);
    }
  }
}

TEST(Workers, EndWhetherTheirThreadsAreAwakeAsleepOrDozingOff) {
  std::atomic<int> runs = 0;
  for (std::chrono::microseconds idle{0}; idle.count() < 1000; idle += std::chrono::microseconds(5)) {
    Workers workers(3);
    workers.for_each(4, [&](std::size_t /*index*/, int /*thread*/) { ++runs; });
    std::this_thread::sleep_for(idle);
  }
  EXPECT_EQ(runs, 800);
}

TEST(Workers, HandATasksExceptionToTheCaller) {
  Workers workers(3);
  const auto task = [](std::size_t index, int /*thread*/) {
    if (index == 17) fail("task 17 broke");
  };
  EXPECT_ERROR(workers.for_each(50, task), "task 17 broke");
  EXPECT_NO_THROW(workers.for_each(10, task));
}

}  // namespace
}  // namespace tactus
