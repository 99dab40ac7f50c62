#pragma once

#include <chrono>
#include <string_view>

namespace tactus {

/// One line on a terminal that says how far long work has got. Work of under a second shows nothing, nor does a pipe.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  /// Wipes the line.
  ~Progress();

  /// Whether it is time to call `show` again. It is cheap.
  [[nodiscard]] bool due() const;
  void show(std::string_view text);

 private:
  bool on_terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace tactus
