#include <tactus/core/error.h>

#include <utility>
#include <vector>

#include "app/command/commands.h"
#include "app/src/output_file.h"

namespace tactus {
namespace {

struct StarterFile {
  std::string_view name;
  std::string_view text;
};

std::vector<StarterFile> starter_files() {
  return {
#include "starter_files.inc"
  };
}

/// The folder's name, as one that CMake accepts for a target.
std::string target_name(const std::filesystem::path& folder) {
  const std::filesystem::path whole = (std::filesystem::absolute(folder) / "").lexically_normal().parent_path();
  std::string name = plain_name(whole.filename().string());
  for (const char* reserved : {"all", "clean", "help", "install", "package", "preinstall", "test"}) {
    if (name == reserved) return name + "_app";
  }
  return name;
}

std::string with_name(std::string text, std::string_view name) {
  constexpr std::string_view mark = "%NAME%";
  for (std::size_t at = text.find(mark); at != text.npos; at = text.find(mark, at)) text.replace(at, mark.size(), name);
  return text;
}

}  // namespace

std::string write_starter(const std::filesystem::path& folder) {
  std::error_code error;
  for (const StarterFile& file : starter_files()) {
    const std::filesystem::path path = folder / file.name;
    if (std::filesystem::exists(std::filesystem::symlink_status(path, error))) {
      fail(in_quotes(path.string()), " exists, and tactus new never overwrites. Choose another folder");
    }
  }
  std::filesystem::create_directories(folder, error);
  if (error) fail("cannot make the folder ", in_quotes(folder.string()), ": ", error.message());

  const std::string name = target_name(folder);
  for (const StarterFile& file : starter_files()) {
    OutputFile("tactus new", folder / file.name).write(with_name(std::string(file.text), name));
  }
  return concat(
      "Wrote a starter project. Next:\n  cd ", in_quotes(folder.string()),
      "\n  cmake -B build -DCMAKE_BUILD_TYPE=Debug && cmake --build build\n  build/", name,
      "\n  ctest --test-dir build\nIf CMake does not find Tactus, add -DCMAKE_PREFIX_PATH=WHERE_IT_IS_INSTALLED.\n");
}

}  // namespace tactus
