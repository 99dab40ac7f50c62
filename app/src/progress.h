#pragma once

#include <tactus/core/log.h>

#include <chrono>
#include <optional>
#include <string_view>

namespace tactus {

/// One line on a terminal that says how far long work has got. Work of under a second shows nothing.
class Progress {
 public:
  /// With no terminal, and a `log`, it writes a line there every ten seconds instead.
  explicit Progress(std::optional<Log> log = {});
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  /// Wipes the line.
  ~Progress();

  /// Whether it is time to call `show` again. It is cheap.
  [[nodiscard]] bool due() const;
  void show(std::string_view text);

 private:
  bool on_terminal_;
  std::optional<Log> log_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace tactus
