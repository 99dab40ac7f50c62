#include <tactus/core/text.h>

#include <cerrno>
#include <random>

#include "core/internal/files.h"

namespace tactus {
namespace {

namespace fs = std::filesystem;

/// A name in the same folder, since a rename is only atomic within a file system.
fs::path draft_beside(const fs::path& path) {
  return path.parent_path() / concat(".tactus-", std::random_device()(), ".part");
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code put(const fs::path& path, Opening opening, std::string_view content, Outlives outlives) {
  FileHandle file = open_to_write(path, opening);
  if (!file) return last_error();
  std::error_code error = write_all(file.get(), content);
  if (!error && outlives == Outlives::power_cut && !sync_to_disk(file.get())) error = last_error();
  return std::fclose(file.release()) != 0 && !error ? last_error() : error;
}

}  // namespace

fs::path followed(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : target;
}

std::error_code write_all(std::FILE* file, std::string_view content) {
  const bool written = content.empty() || std::fwrite(content.data(), 1, content.size(), file) == content.size();
  return written && std::fflush(file) == 0 ? std::error_code() : last_error();
}

std::error_code try_beside(const fs::path& path) {
  const fs::path draft = draft_beside(followed(path));
  const std::error_code error = put(draft, Opening::only_new, "", Outlives::process);
  std::error_code ignored;
  fs::remove(draft, ignored);
  return error;
}

std::error_code replace_file(const fs::path& path, std::string_view content, Outlives outlives) {
  if (is_stream(path)) return put(path, Opening::over, content, Outlives::process);
  const fs::path target = followed(path);
  const fs::path draft = draft_beside(target);
  std::error_code error = put(draft, Opening::only_new, content, outlives);
  std::error_code ignored;
  if (!error) {
    if (fs::exists(target, ignored)) fs::permissions(draft, fs::status(target, ignored).permissions(), ignored);
    fs::rename(draft, target, error);
  }
  error ? static_cast<void>(fs::remove(draft, ignored)) : hand_to_user(target);
  return error;
}

}  // namespace tactus
