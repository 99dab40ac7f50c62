#pragma once

#include <tactus/core/time.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// All that app/ asks of the operating system beyond the standard library. Each system has a file here, and
// posix.cc has what Linux, macOS and the browser share.
namespace tactus {

/// Call it first. Returns `main`'s arguments in UTF-8, and makes standard output and error pass bytes on as they are.
std::vector<std::string> start_program(int argc, const char* const* argv);

/// While one of these lives, Ctrl+C, SIGTERM and closing the terminal ask the run to end, and a closed pipe is an error
/// and no signal. A second Ctrl+C or SIGTERM ends the process at once.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  [[nodiscard]] bool received() const;
};

/// Whether a person is watching standard error.
bool errors_go_to_terminal();

/// Whether an existing file's permissions allow writing it. If not, errno says why.
bool may_write(const std::filesystem::path& path);

/// The bytes of memory that this process holds.
std::optional<std::int64_t> resident_bytes();

/// The running program's file, or an empty path.
std::filesystem::path program_path();

/// Sleeps, to within about a millisecond.
void sleep_for(Duration time);

/// A sans-serif TrueType font of the system's, or an empty path.
std::filesystem::path system_font();

/// The value of a variable of the environment, which is then removed so that children do not inherit it.
std::optional<std::string> take_environment_variable(const char* name);

/// A page cannot send UDP, so it is spared the code of the matches that flags start.
#ifdef __EMSCRIPTEN__
inline constexpr bool can_send_udp = false;
#else
inline constexpr bool can_send_udp = true;
#endif

/// Only Linux has the rest, which is for `--watch`.
#ifdef __linux__
inline constexpr bool can_watch = true;
#else
inline constexpr bool can_watch = false;
#endif

/// Differs whenever the file has been written, replaced or given other permissions. Nothing if it is not there.
using FileStamp = std::array<std::int64_t, 4>;
std::optional<FileStamp> stamp_of(const std::filesystem::path& path);

/// A new folder for temporary files, which only this user can enter. Throws if it cannot be made.
std::filesystem::path make_private_folder(const std::string& prefix);

/// A program that runs with this one's arguments, and is asked to end if this one dies.
class ChildProgram {
 public:
  /// `setting` is added to its environment, as "NAME=value". A file that cannot be run ends with status 127.
  ChildProgram(const std::filesystem::path& program, std::string setting);
  ChildProgram(const ChildProgram&) = delete;
  ChildProgram& operator=(const ChildProgram&) = delete;
  /// Kills it, if it still runs.
  ~ChildProgram();

  /// Ends it at once.
  void kill();
  /// Nothing while it runs. It is 128 and the signal's number, if one ended it.
  [[nodiscard]] std::optional<int> status();

 private:
  enum class ProcessId : std::int64_t {};

  ProcessId id_{};
  std::optional<int> status_;
};

}  // namespace tactus
