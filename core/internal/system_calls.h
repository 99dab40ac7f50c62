#pragma once

#include <tactus/core/time.h>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

// What the libraries need of the operating system beyond the standard library. Each system has a file in
// core/src/system. Paths are UTF-8 on all of them.
namespace tactus {

using FileHandle = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

enum class Opening {
  over,      ///< Whatever is there is emptied.
  only_new,  ///< It fails if something is there.
};

/// Opens a file to write bytes to. If that fails, errno says why.
FileHandle open_to_write(const std::filesystem::path& path, Opening opening);

/// Opens a file to write bytes to, and empties it, unless it is open in this way already, in any process. That gives
/// std::errc::device_or_resource_busy. A device or a pipe is only opened.
FileHandle open_locked(const std::filesystem::path& path, std::error_code& error);

/// Gives the file `from` the name `to`, in one move, and closes `replaced`, which is that name's file until then.
std::error_code rename_over(const std::filesystem::path& from, const std::filesystem::path& to, FileHandle& replaced);

/// Waits until what has been flushed is on the disk. If that fails, errno says why.
bool sync_to_disk(std::FILE* file);

/// A device or a pipe.
bool is_stream(const std::filesystem::path& path);

/// Says that a file is complete. A page, whose files the user cannot see, downloads it.
void hand_to_user(const std::filesystem::path& path);

/// Whether a debugger is attached. False where the system cannot tell.
bool being_debugged();

/// How often the page has been hidden or shown again. Zero outside a browser.
int times_hidden();

/// What all of this process's threads have computed for.
Duration processor_time();

/// A page has only its one thread.
#ifdef __EMSCRIPTEN__
inline constexpr bool can_start_threads = false;
#else
inline constexpr bool can_start_threads = true;
#endif

}  // namespace tactus
