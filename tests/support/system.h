#pragma once

#include <gtest/gtest.h>

#include "core/internal/system_calls.h"

namespace tactus::test {

/// Whether there are /dev/full and /proc, and symbolic links for everyone.
#ifdef __linux__
inline constexpr bool on_linux = true;
#else
inline constexpr bool on_linux = false;
#endif

#ifdef _WIN32
inline constexpr const char* null_device = "NUL";
#else
inline constexpr const char* null_device = "/dev/null";
#endif

}  // namespace tactus::test

#define SKIP_UNLESS_LINUX() \
  if (!::tactus::test::on_linux) GTEST_SKIP() << "it needs Linux's devices"
#define SKIP_WITHOUT_THREADS() \
  if (!::tactus::can_start_threads) GTEST_SKIP() << "this system has no threads"
