#pragma once

#include <gtest/gtest.h>
#include <tactus/render/image.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/support/expect.h"
#include "tests/support/files.h"
#include "tests/support/process.h"

namespace tactus::test {

using Json = nlohmann::json;

/// A test that runs programs in an empty folder.
class Sandbox : public ::testing::Test {
 protected:
  Outcome run(const Arguments& command, const Arguments& environment = {}) {
    return Process(command, dir.path(), environment).finish();
  }
  Outcome headless(const Arguments& flags) { return run(Arguments{PROBE, "--headless"} + flags); }

  /// What `--stats` says after a run that must succeed.
  Json stats_of(const Arguments& flags) {
    const Outcome outcome = headless(flags + Arguments{"--stats", "-"});
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return Json::parse(outcome.out);
  }

  Json json_in(std::string_view name) { return Json::parse(read_text(dir / name)); }

  /// The names in the folder, hidden ones included, in order.
  Arguments files(std::string_view folder = ".") {
    Arguments names;
    for (const auto& entry : std::filesystem::directory_iterator(dir / folder))
      names.push_back(entry.path().filename());
    std::sort(names.begin(), names.end());
    return names;
  }

  TempDir dir;
};

/// Whether a program ended with `status` and one message, which holds `part`.
inline ::testing::AssertionResult refused(const Outcome& outcome, int status, std::string_view part) {
  if (outcome.status == status && std::count(outcome.errors.begin(), outcome.errors.end(), '\n') == 1) {
    return contains(outcome.errors, part);
  }
  return ::testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.errors;
}

/// How many of a picture's pixels pass `test`.
template <class Test>
std::ptrdiff_t count_pixels(const Image& picture, Test test) {
  return std::count_if(picture.pixels().begin(), picture.pixels().end(), test);
}

/// Whether the overlay's dark panel is at the top right, where there would be sky or lit floor.
inline bool shows_overlay(const Image& picture) {
  const Rgba8 pixel = picture.at(picture.size().width - 40, 55);
  return pixel.r < 45 && pixel.g < 50 && pixel.b < 60;
}

}  // namespace tactus::test
