#include <tactus/core/error.h>

#include <utility>
#include <vector>

#include "app/command/commands.h"
#include "app/src/files/output_file.h"
#include "app/src/platform/platform.h"
#include "core/internal/printable.h"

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

/// `text` as one word for a POSIX shell, which expands nothing between single quotes.
std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char letter : printable(text)) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return word + '\'';
}

/// What makes CMake find the Tactus that this command came with.
std::string prefix_option() {
  const std::filesystem::path prefix = program_path().parent_path().parent_path();
  std::error_code error;
  const bool installed = std::filesystem::exists(prefix / "include/tactus/tactus.h", error);
  return concat(" -DCMAKE_PREFIX_PATH=", installed ? shell_word(prefix.string()) : "WHERE_TACTUS_IS_INSTALLED");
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
  return concat("Wrote a starter project. Next:\n  cd ", shell_word(folder.string()),
                "\n  cmake -B build -DCMAKE_BUILD_TYPE=Debug", prefix_option(), "\n  cmake --build build && build/",
                name, "\n  ctest --test-dir build\n");
}

}  // namespace tactus
