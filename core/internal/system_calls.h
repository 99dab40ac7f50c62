#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

// What the libraries need of the operating system beyond the standard library. A port adds one file beside
// system/posix.cc.
namespace tactus {

/// Waits until what has been flushed is on the disk. If that fails, errno says why.
bool sync_to_disk(std::FILE* file);

/// A file that is written as a run goes, and by one writer at a time. Every call throws an Error that starts with
/// `context` if it fails.
class LockedFile {
 public:
  /// Empties the file, unless another LockedFile has it, in this process or any other.
  LockedFile(const std::filesystem::path& path, std::string context);

  /// Whether it is a file on a disk, and not a pipe or a device.
  [[nodiscard]] bool regular() const { return regular_; }
  /// When this returns the system has the bytes, so they outlive the process.
  void append(std::span<const std::byte> bytes);
  /// Whenever the process ends, the path has either all that it had, or all of these. Only for a regular file.
  void replace(std::span<const std::byte> bytes);
  void close();

 private:
  using Handle = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  Handle open_locked(const std::filesystem::path& path);
  void write(const Handle& file, std::span<const std::byte> bytes) const;
  [[noreturn]] void refuse() const;

  std::string context_;
  bool regular_ = false;
  Handle file_;
  std::filesystem::path path_;
};

/// Whether a debugger is attached. False where the system cannot tell.
bool being_debugged();

}  // namespace tactus
