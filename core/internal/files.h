#pragma once

#include <cstdint>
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

}  // namespace tactus
