#include <tactus/core/error.h>

#include <cerrno>

#include "core/internal/files.h"

namespace tactus {
namespace {

std::string_view as_characters(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// A replacement that fails on Windows may lose it.
void require_open(const FileHandle& file, const std::string& context) {
  if (!file) fail(context, ": it is no longer open");
}

}  // namespace

LockedFile::LockedFile(const std::filesystem::path& path, std::string context)
    : context_(std::move(context)), file_(open(path)), path_(is_stream(path) ? path : followed(path)) {}

FileHandle LockedFile::open(const std::filesystem::path& path) const {
  std::error_code error;
  FileHandle file = open_locked(path, error);
  if (error == std::errc::device_or_resource_busy) {
    fail(context_, ": another run is recording to it; give each run a file of its own");
  }
  check(error);
  return file;
}

void LockedFile::append(std::span<const std::byte> bytes) {
  require_open(file_, context_);
  check(write_all(file_.get(), as_characters(bytes)));
}

void LockedFile::replace(std::span<const std::byte> bytes) {
  // Always the same name, so that runs that are killed here leave no litter that grows.
  const std::filesystem::path draft = path_.parent_path() / concat('.', path_.filename().string(), ".part");
  FileHandle next = open(draft);
  std::error_code error = write_all(next.get(), as_characters(bytes));
  if (!error) error = rename_over(draft, path_, file_);
  if (std::error_code ignored; error) std::filesystem::remove(draft, ignored);
  check(error);
  file_ = std::move(next);
}

void LockedFile::close() {
  require_open(file_, context_);
  if (std::fclose(file_.release()) != 0) check({errno, std::generic_category()});
  hand_to_user(path_);
}

void LockedFile::check(std::error_code error) const {
  if (error) fail(context_, ": ", error.message());
}

}  // namespace tactus
