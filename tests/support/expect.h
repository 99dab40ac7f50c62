#pragma once

#include <gtest/gtest.h>
#include <tactus/core/math.h>
#include <tactus/core/text.h>

#include <exception>
#include <string>
#include <string_view>

namespace tactus::test {

inline ::testing::AssertionResult contains(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << '"' << text << "\" does not contain \"" << part << '"';
}

inline ::testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance) {
  if (glm::distance(actual, expected) <= tolerance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << concat(actual, " is not within ", tolerance, " of ", expected);
}

/// The message of the exception that `action` throws.
template <class Action>
std::string error_of(Action&& action) {
  try {
    action();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

}  // namespace tactus::test

/// Expects `statement` to throw with `part` in its message.
#define EXPECT_ERROR(statement, part) \
  EXPECT_TRUE(::tactus::test::contains(::tactus::test::error_of([&] { statement; }), part))

/// Expects two points to be at most `tolerance` apart.
#define EXPECT_CLOSE(actual, expected, tolerance) EXPECT_TRUE(::tactus::test::near(actual, expected, tolerance))
