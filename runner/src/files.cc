#include "runner/src/files.h"

#include <tactus/core/error.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

namespace tactus {

std::string read_whole_file(const std::string& path, std::string_view kind, std::size_t most_bytes) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  std::string content;
  std::array<char, 16384> block{};
  while (const std::size_t got = file ? std::fread(block.data(), 1, block.size(), file.get()) : 0) {
    if (content.size() + got > most_bytes)
      fail(path, ": ", kind, " is over the limit of ", grouped(most_bytes), " bytes");
    content.append(block.data(), got);
  }
  if (!file || std::ferror(file.get()) != 0) fail(path, ": cannot read ", kind, ": ", std::strerror(errno));
  return content;
}

}  // namespace tactus
