#include "core/internal/files.h"

#include <tactus/core/error.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace tactus {
namespace {

namespace fs = std::filesystem;

template <class... Parts>
[[noreturn]] void refuse(const FileRules& rules, const Parts&... cause) {
  fail(rules.context, rules.context.empty() ? "" : ": ", cause...);
}

[[noreturn]] void refuse_size(const FileRules& rules, std::string_view size) {
  refuse(rules, "it has ", size, " bytes and the limit is ", grouped(rules.max_bytes),
         rules.limit_name.empty() ? "" : concat(" (", rules.limit_name, ")"));
}

// Zero for a stream, whose size is known only at its end.
std::uint64_t checked_size(const fs::path& path, const FileRules& rules) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) refuse(rules, "there is no such file");
  if (error) refuse(rules, "it cannot be opened: ", error.message());
  if (fs::is_directory(status)) refuse(rules, "it is a folder, not a file");
  if (!fs::is_regular_file(status)) {
    if (!rules.allow_streams) refuse(rules, "it is not a regular file");
    return 0;
  }
  const std::uint64_t size = fs::file_size(path, error);
  if (error) refuse(rules, "it cannot be opened: ", error.message());
  if (size > rules.max_bytes) refuse_size(rules, grouped(size));
  if (size > std::string().max_size())
    refuse(rules, "its ", grouped(size), " bytes do not fit in this system's memory");
  return size;
}

}  // namespace

std::string read_file(const fs::path& path, const FileRules& rules) {
  std::string content;
  content.reserve(checked_size(path, rules));
  std::ifstream in(path, std::ios::binary);
  if (!in) refuse(rules, "it cannot be opened: ", std::generic_category().message(errno));
  std::array<char, 65536> block;
  while (in.read(block.data(), block.size()), in.gcount() > 0) {
    const auto got = static_cast<std::size_t>(in.gcount());
    if (content.size() + got > rules.max_bytes) refuse_size(rules, concat("at least ", grouped(content.size() + got)));
    content.append(block.data(), got);
  }
  if (in.bad()) refuse(rules, "it cannot be read to its end");
  return content;
}

}  // namespace tactus
