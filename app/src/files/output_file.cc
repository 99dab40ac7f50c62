#include "app/src/files/output_file.h"

#include <tactus/core/error.h>
#include <tactus/render/image.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "app/src/platform/platform.h"

namespace tactus {

namespace fs = std::filesystem;

OutputFile::OutputFile(std::string label, fs::path path) : label_(std::move(label)), path_(std::move(path)) {
  if (path_ == "-" || is_stream(path_)) return;
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (status.type() == fs::file_type::none) refuse(error.value());
  if (fs::is_directory(status) || !path_.has_filename()) refuse(EISDIR);
  if (fs::exists(status) && !may_write(path_)) refuse(errno);
  if (const std::error_code cause = try_beside(path_)) refuse(cause.value());
}

void OutputFile::write(std::string_view content, Outlives outlives) const {
  const std::error_code error = path_ == "-" ? write_all(stdout, content) : replace_file(path_, content, outlives);
  if (error) refuse(error.value());
}

void OutputFile::write(std::span<const std::byte> bytes, Outlives outlives) const {
  write(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()), outlives);
}

void OutputFile::write(const Image& picture) const { write(encode_png(picture)); }

void OutputFile::refuse(int error) const {
  fail(label_, ": cannot write ", in_quotes(path_.string()), ": ", std::generic_category().message(error));
}

bool same_file(const fs::path& a, const fs::path& b) {
  if (a.empty() || b.empty() || a == "-" || is_stream(a)) return false;
  std::error_code ignored;
  return fs::equivalent(a, b, ignored) || followed(a) == followed(b);
}

fs::path unused_path(std::string_view stem, std::string_view extension) {
  for (int number = 1;; ++number) {
    fs::path path = concat(stem, '-', number, extension);
    std::error_code ignored;
    if (!fs::exists(path, ignored)) return path;
  }
}

std::string plain_name(std::string_view name) {
  std::string plain;
  for (const char letter : name) {
    if (letter >= 'A' && letter <= 'Z') {
      plain += static_cast<char>(letter - 'A' + 'a');
    } else if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      plain += letter;
    } else if (!plain.empty() && plain.back() != '_') {
      plain += '_';
    }
  }
  if (plain.ends_with('_')) plain.pop_back();
  return plain.empty() ? "app" : plain;
}

}  // namespace tactus
