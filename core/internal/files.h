#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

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

/// A device or a pipe.
bool is_stream(const std::filesystem::path& path);
/// Where a link points, so that the link itself survives.
std::filesystem::path followed(const std::filesystem::path& path);

}  // namespace tactus
