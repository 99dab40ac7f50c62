#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// With `--watch`, the process that the user started only supervises: it runs each build of the program as a child, and
// keeps one until the next has shown that it works. They talk through files, which outlast a crash of either.
namespace tactus {

/// Holds a child's folder.
inline constexpr const char* watch_variable = "TACTUS_WATCH_FOLDER";

/// The files of one child.
enum class WatchFile {
  // From the supervisor.
  previous_run,       ///< A recording to start from.
  previous_handover,  ///< Where in it, and all else. There is none after a crash.
  request,            ///< Asks for the next two. The child removes it.
  notice,             ///< Text to show. The child removes it.
  quit,               ///< Asks it to end as if its window were closed.
  dismissed,          ///< Asks it to end and write no results.
  // From the child.
  handed_run,
  handover,  ///< Written last. It is empty if the child could not make one.
  run,       ///< Its own recording, as it goes.
  ready,     ///< It has drawn its first frames.
  live,      ///< It has gone beyond the previous run.
  ending,    ///< It has run its last frame, and is writing its results.
  done,      ///< It has ended without an error.
};

class WatchFolder {
 public:
  explicit WatchFolder(std::filesystem::path path) : path_(std::move(path)) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator[](WatchFile file) const;
  [[nodiscard]] bool has(WatchFile file) const;
  /// Whole or not at all.
  void write(WatchFile file, std::string_view content = {}) const;
  [[nodiscard]] std::optional<std::string> read(WatchFile file) const;
  /// Reads and removes it.
  std::optional<std::string> take(WatchFile file) const;

 private:
  std::filesystem::path path_;
};

}  // namespace tactus
