#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <tactus/core/error.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "core/internal/files.h"
#include "core/internal/system_calls.h"

namespace tactus {

bool being_debugged() {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("TracerPid:")) return line.find_first_of("123456789") != std::string::npos;
  }
  return false;
}

bool sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }

LockedFile::LockedFile(const std::filesystem::path& path, std::string context)
    : context_(std::move(context)), file_(open_locked(path)), path_(followed(path)) {}

// It is opened to append, so that nothing is lost before the lock is held.
LockedFile::Handle LockedFile::open_locked(const std::filesystem::path& path) {
  Handle file(std::fopen(path.c_str(), "abe"), std::fclose);
  struct stat opened {};
  if (!file || fstat(fileno(file.get()), &opened) != 0) refuse();
  regular_ = S_ISREG(opened.st_mode);
  if (!regular_) return file;
  // A file system that has no locks is still written to. Another writer may have replaced the file since it was opened.
  struct stat named {};
  if ((flock(fileno(file.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
      (stat(path.c_str(), &named) == 0 && named.st_ino != opened.st_ino)) {
    fail(context_, ": another run is recording to it; give each run a file of its own");
  }
  if (ftruncate(fileno(file.get()), 0) != 0) refuse();
  return file;
}

void LockedFile::append(std::span<const std::byte> bytes) { write(file_, bytes); }

void LockedFile::replace(std::span<const std::byte> bytes) {
  // Always the same name, so that runs that are killed here leave no litter that grows.
  const std::filesystem::path draft = path_.parent_path() / concat('.', path_.filename().string(), ".part");
  Handle next = open_locked(draft);
  try {
    write(next, bytes);
    if (std::rename(draft.c_str(), path_.c_str()) != 0) refuse();
  } catch (const Error&) {
    std::remove(draft.c_str());
    throw;
  }
  file_ = std::move(next);
}

void LockedFile::close() {
  if (std::fclose(file_.release()) != 0) refuse();
}

void LockedFile::write(const Handle& file, std::span<const std::byte> bytes) const {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() || std::fflush(file.get()) != 0) refuse();
}

void LockedFile::refuse() const { fail(context_, ": ", std::generic_category().message(errno)); }

}  // namespace tactus
