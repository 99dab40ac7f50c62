// Linux and macOS, and the browser, which has these calls for its files in memory.

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>
#include <fstream>

#include "core/internal/system_calls.h"

namespace tactus {

#ifdef __EMSCRIPTEN__
// In web.js.
extern "C" void tactus_hand_to_user(const char* path);
extern "C" int tactus_times_hidden();
extern "C" bool tactus_has_other_writer(int descriptor);

void hand_to_user(const std::filesystem::path& path) { tactus_hand_to_user(path.c_str()); }
int times_hidden() { return tactus_times_hidden(); }
static bool try_to_lock(int descriptor) { return !tactus_has_other_writer(descriptor); }
#else
void hand_to_user(const std::filesystem::path& /*path*/) {}
int times_hidden() { return 0; }
// A file system that has no locks is still written to.
static bool try_to_lock(int descriptor) { return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }
#endif

FileHandle open_to_write(const std::filesystem::path& path, Opening opening) {
  return {std::fopen(path.c_str(), opening == Opening::only_new ? "wbx" : "wb"), std::fclose};
}

// It is in append mode until the lock is held, so that nothing is lost before then.
FileHandle open_locked(const std::filesystem::path& path, std::error_code& error) {
  FileHandle file(std::fopen(path.c_str(), "abe"), std::fclose);
  const auto refuse = [&](int cause) {
    error = {cause, std::generic_category()};
    return FileHandle(nullptr, std::fclose);
  };
  struct stat opened {};
  if (!file || fstat(fileno(file.get()), &opened) != 0) return refuse(errno);
  if (!S_ISREG(opened.st_mode)) return file;
  // Another writer may have replaced the file since it was opened.
  struct stat named {};
  if (!try_to_lock(fileno(file.get())) || (stat(path.c_str(), &named) == 0 && named.st_ino != opened.st_ino)) {
    return refuse(EBUSY);
  }
  if (ftruncate(fileno(file.get()), 0) != 0 || fcntl(fileno(file.get()), F_SETFL, 0) != 0) return refuse(errno);
  std::rewind(file.get());
  return file;
}

std::error_code rename_over(const std::filesystem::path& from, const std::filesystem::path& to, FileHandle& replaced) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  if (!error) replaced.reset();
  return error;
}

bool sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }

bool is_stream(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_other(path, ignored);
}

bool being_debugged() {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("TracerPid:")) return line.find_first_of("123456789") != std::string::npos;
  }
  return false;
}

Duration processor_time() { return from_seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC); }

}  // namespace tactus
