#include "scene/src/gltf/file/uri.h"
#include "core/internal/files.h"

#include <tactus/core/error.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <system_error>
#include <utility>

#include "core/internal/files.h"
#include "scene/src/gltf/file/container.h"

namespace tactus::gltf {
namespace {

namespace fs = std::filesystem;

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

bool is_data_uri(std::string_view uri) { return lower_case(uri.substr(0, 5)) == "data:"; }

/// A percent sign that starts no escape stands for itself.
std::string unescape(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    if (text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      plain += static_cast<char>(byte);
      at += 2;
    } else {
      plain += text[at];
    }
  }
  return plain;
}

/// Takes both alphabets, with or without padding and line breaks.
std::string decode_base64(std::string_view text) {
  static constexpr auto values = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> table{};
    table.fill(-1);
    for (int value = 0; value < 64; ++value) table[static_cast<unsigned char>(alphabet[value])] = value;
    table['-'] = 62;
    table['_'] = 63;
    return table;
  }();
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t pending = 0;
  int bits = 0;
  for (const char letter : text) {
    const int value = values[static_cast<unsigned char>(letter)];
    if (value < 0) {
      if (std::string_view("= \t\r\n").find(letter) == std::string_view::npos) fail("it is not valid base64");
      continue;
    }
    pending = pending << 6U | static_cast<std::uint32_t>(value);
    bits += 6;
    if (bits >= 8) {
      bits -= 8;
      bytes += static_cast<char>(pending >> bits);
    }
  }
  return bytes;
}

std::string decode_data_uri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == uri.npos) fail("it has no comma before its data");
  const std::string_view data = uri.substr(comma + 1);
  if (!lower_case(uri.substr(0, comma)).ends_with(";base64")) return unescape(data);
  return data.find('%') == data.npos ? decode_base64(data) : decode_base64(unescape(data));
}

/// Finds `relative` under `folder` whatever its letter case, as the system that made the file may have. Where several
/// names match, the first in byte order wins, so that the choice does not depend on the file system.
fs::path find_ignoring_case(fs::path folder, const fs::path& relative) {
  for (const fs::path& part : relative) {
    std::error_code error;
    fs::path found = folder / part;
    if (!fs::exists(found, error)) {
      found.clear();
      const std::string wanted = lower_case(part.string());
      for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const fs::path& path = entry->path();
        if (lower_case(path.filename().string()) == wanted && (found.empty() || path < found)) found = path;
      }
      if (found.empty()) return {};
    }
    folder = found;
  }
  return folder;
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace

UriReader::UriReader(fs::path folder, bool allow_outside, std::uint64_t budget)
    : folder_(std::move(folder)), allow_outside_(allow_outside), budget_(budget) {}

std::string UriReader::read(std::string_view uri) {
  if (is_data_uri(uri)) return decode_data_uri(uri);
  std::string bytes = read_file(locate(uri), {.max_bytes = budget_, .limit_name = "limits.file_bytes"});
  budget_ -= bytes.size();
  refuse_lfs_pointer(bytes);
  return bytes;
}

fs::path UriReader::locate(std::string_view uri) const {
  // On Windows a drive follows the third slash.
  if (lower_case(uri.substr(0, 8)) == "file:///")
    uri.remove_prefix(uri.find(':', 8) == 9 && fs::path("C:").has_root_name() ? 8 : 7);
  std::array<std::string, 2> spellings{unescape(uri), std::string(uri)};
  for (std::string& spelling : spellings) std::replace(spelling.begin(), spelling.end(), '\\', '/');
  const std::string& plain = spellings[0];
  if (plain.find("://") != plain.npos || plain.starts_with("//")) {
    fail("it is on the network, which a model may never reach; put the file beside the model");
  }
  if (plain.empty() || plain.find('\0') != plain.npos) fail("it is not a file name");
  if (folder_.empty()) fail("a model in memory has no folder, so it must embed its data");

  const auto confine = [&](const fs::path& path, const fs::path& folder) {
    if (allow_outside_ || is_inside(path, folder)) return;
    fail("it is outside the model's folder; move it there, or set LoadOptions::allow_outside_folder");
  };
  const fs::path folder = fs::absolute(folder_).lexically_normal();
  // The second spelling is for a name with a real percent sign, which some exporters do not escape.
  for (const std::string& spelling : spellings) {
    const fs::path written = (folder / spelling).lexically_normal();
    confine(written, folder);
    const fs::path base = written.root_name() == folder.root_name() ? folder : written.root_path();
    const fs::path found = find_ignoring_case(base, written.lexically_relative(base));
    if (found.empty()) continue;
    // Again with links followed, since one could lead anywhere.
    std::error_code error;
    fs::path real = fs::canonical(found, error);
    if (error) continue;
    confine(real, fs::canonical(folder, error));
    return real;
  }
  fail("there is no such file");
}

std::string describe_uri(std::string_view uri) {
  return is_data_uri(uri) ? "its data URI" : in_quotes(uri.substr(0, 200));
}

}  // namespace tactus::gltf
