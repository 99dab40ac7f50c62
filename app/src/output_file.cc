#include "app/src/output_file.h"

#include <tactus/core/error.h>
#include <tactus/render/image.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include "app/src/platform/platform.h"

namespace tactus {
namespace {

namespace fs = std::filesystem;

/// A device or a pipe is written to, never replaced.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

/// Where a link points, so that the link itself survives.
fs::path followed(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : target;
}

/// A name in the same folder, since a rename is only atomic within a file system.
fs::path draft_beside(const fs::path& path) {
  return path.parent_path() / concat(".tactus-", std::random_device()(), ".part");
}

/// Each of these returns 0, or why it failed as an errno.
int put(std::FILE* file, std::string_view content) {
  const bool written = content.empty() || std::fwrite(content.data(), 1, content.size(), file) == content.size();
  return written && std::fflush(file) == 0 ? 0 : errno;
}

int put(const fs::path& path, const char* mode, std::string_view content) {
  std::FILE* file = std::fopen(path.string().c_str(), mode);
  if (file == nullptr) return errno;
  const int error = put(file, content);
  return std::fclose(file) != 0 && error == 0 ? errno : error;
}

}  // namespace

OutputFile::OutputFile(std::string label, fs::path path) : label_(std::move(label)), path_(std::move(path)) {
  if (path_ == "-" || is_stream(path_)) return;
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (status.type() == fs::file_type::none) refuse(error.value());
  if (fs::is_directory(status) || !path_.has_filename()) refuse(EISDIR);
  if (fs::exists(status) && !may_write(path_)) refuse(errno);
  const fs::path draft = draft_beside(followed(path_));
  if (const int cause = put(draft, "wbx", "")) refuse(cause);
  fs::remove(draft, error);
}

void OutputFile::write(std::string_view content) const {
  if (path_ == "-" || is_stream(path_)) {
    if (const int cause = path_ == "-" ? put(stdout, content) : put(path_, "wb", content)) refuse(cause);
    return;
  }
  const fs::path target = followed(path_);
  const fs::path draft = draft_beside(target);
  std::error_code error(put(draft, "wbx", content), std::generic_category());
  std::error_code ignored;
  if (!error) {
    if (fs::exists(target, ignored)) fs::permissions(draft, fs::status(target, ignored).permissions(), ignored);
    fs::rename(draft, target, error);
  }
  if (error) {
    fs::remove(draft, ignored);
    refuse(error.value());
  }
}

void OutputFile::write(const Image& picture) const {
  const Bytes png = encode_png(picture);
  write(std::string_view(reinterpret_cast<const char*>(png.data()), png.size()));
}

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
