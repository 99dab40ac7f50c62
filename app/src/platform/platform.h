#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

// All that app/ asks of the operating system beyond the standard library. A port adds one file beside linux.cc.
namespace tactus {

/// While one of these lives, SIGINT and SIGTERM ask the run to end, and a closed pipe is an error and no signal.
/// A second signal of the same kind ends the process at once.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  [[nodiscard]] bool received() const;

 private:
  using Handler = void (*)(int);
  Handler old_interrupt_;
  Handler old_terminate_;
  Handler old_pipe_;
};

/// Whether a person is watching standard error.
bool errors_go_to_terminal();

/// Whether an existing file's permissions allow writing it. If not, errno says why.
bool may_write(const std::filesystem::path& path);

/// The bytes of memory that this process holds.
std::optional<std::int64_t> resident_bytes();

/// The running program's file, or an empty path.
std::filesystem::path program_path();

/// A sans-serif TrueType font of the system's, or an empty path.
std::filesystem::path system_font();

}  // namespace tactus
