#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "core/internal/system_calls.h"

namespace tactus {

/// What read_file accepts, and how it words a refusal.
struct FileRules {
  std::uint64_t max_bytes = 0;
  std::string_view limit_name{};  ///< The setting that raises `max_bytes`, if there is one.
  std::string context{};          ///< What an error starts with, such as "a.png: cannot be read". The cause follows.
  bool allow_streams = false;     ///< Pipes and devices, which may keep the caller waiting.
};

/// All of a file. A regular file over the limit is refused before any of it is read.
std::string read_file(const std::filesystem::path& path, const FileRules& rules);

/// What a file that has been written is sure to come through.
enum class Outlives { process, power_cut };

/// Whole or not at all: after an error, what was there is still there. A device or a pipe is written to instead.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& path, std::string_view content,
                                           Outlives outlives);
/// Whether the draft that `replace_file` needs can be made. It leaves nothing behind.
[[nodiscard]] std::error_code try_beside(const std::filesystem::path& path);
/// Writes and flushes.
[[nodiscard]] std::error_code write_all(std::FILE* file, std::string_view content);

/// Where a link points, so that the link itself survives.
std::filesystem::path followed(const std::filesystem::path& path);

/// A file that is written as a run goes, and by one writer at a time. Every call throws an Error that starts with
/// `context` if it fails.
class LockedFile {
 public:
  /// Empties the file, unless another LockedFile has it, in this process or any other.
  LockedFile(const std::filesystem::path& path, std::string context);

  /// Whether it is a file on a disk, and not a pipe or a device.
  [[nodiscard]] bool regular() const { return !is_stream(path_); }
  /// When this returns the system has the bytes, so they outlive the process.
  void append(std::span<const std::byte> bytes);
  /// Whenever the process ends, the path has either all that it had, or all of these. Only for a regular file.
  void replace(std::span<const std::byte> bytes);
  void close();

 private:
  [[nodiscard]] FileHandle open(const std::filesystem::path& path) const;
  void check(std::error_code error) const;

  std::string context_;
  FileHandle file_;
  std::filesystem::path path_;
};

}  // namespace tactus
