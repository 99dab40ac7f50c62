#pragma once

#include <tactus/core/math.h>
#include <tactus/core/text.h>

#include <stdexcept>
#include <string_view>

namespace tactus {

/// What Tactus throws. The message names the thing, the cause and the way out. A program exits with status 1.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A bad flag or setting. A program exits with status 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// Two runs that should have been the same were not. A program exits with status 3.
class Divergence : public Error {
 public:
  using Error::Error;
};

/// A Step::check found its condition false. A program exits with status 4.
class FailedCheck : public Error {
 public:
  using Error::Error;
};

/// Throws an Error whose message is `parts`, joined.
template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Error(concat(parts...));
}

}  // namespace tactus
