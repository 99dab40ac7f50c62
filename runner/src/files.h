#pragma once

#include <string>
#include <string_view>

namespace tactus {

/// All of a file. `kind`, such as "the script", is for the message if it cannot be read or is over `most_bytes`.
std::string read_whole_file(const std::string& path, std::string_view kind, std::size_t most_bytes);

}  // namespace tactus
