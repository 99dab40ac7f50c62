#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/expect.h"
#include "tests/support/files.h"
#include "tests/support/process.h"

// Runs the demos, headless. The target defines DEMO_FOLDER.
namespace tactus::test {

inline const std::filesystem::path source_folder = TACTUS_SOURCE_DIR;

inline Outcome run_demo(const std::string& name, const Arguments& flags) {
  return Process(Arguments{std::string(DEMO_FOLDER "/") + name, "--headless", "--stats", "-"} + flags).finish();
}

inline std::string hash_after(const std::string& name, const Arguments& flags) {
  const Outcome outcome = run_demo(name, flags);
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  return nlohmann::json::parse(outcome.out).at("state_hash");
}

inline std::vector<std::string> demo_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(source_folder / "demos")) {
    if (std::filesystem::exists(entry.path() / "main.cc")) names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

inline const Arguments volley{"--input", source_folder / "demos/playground/volley.txt"};

}  // namespace tactus::test
