#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <string_view>

namespace tactus::test {

/// The folder of optional public test files, beside the checkout.
inline std::filesystem::path public_data() { return std::filesystem::path(TACTUS_SOURCE_DIR) / "../shared/data"; }

inline std::string read_text(const std::filesystem::path& path) {
  std::ifstream in(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), std::istreambuf_iterator<char>()};
}

/// Tests give paths where the API takes text. Outside Windows, any path converts so.
#ifdef _WIN32
struct Path : std::filesystem::path {
  Path(std::filesystem::path plain) : std::filesystem::path(std::move(plain)) {}
  operator std::string() const { return string(); }
};
#else
using Path = std::filesystem::path;
#endif

/// An empty folder that is removed with everything in it.
class TempDir {
 public:
  TempDir() {
    do {
      path_ = std::filesystem::temp_directory_path() / ("tactus-test-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(path_));
  }
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  Path operator/(std::string_view name) const { return path_ / name; }

  Path write(std::string_view name, std::string_view content) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace tactus::test

/// Skips the test where the optional public test files are absent.
#define SKIP_WITHOUT_PUBLIC_DATA()                             \
  if (!std::filesystem::exists(::tactus::test::public_data())) \
  GTEST_SKIP() << "the optional public test files are not in ../shared/data"
