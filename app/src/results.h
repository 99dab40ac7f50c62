#pragma once

#include <tactus/app/hosts.h>

#include <functional>
#include <optional>
#include <vector>

#include "app/src/command_line.h"
#include "app/src/files/output_file.h"

namespace tactus {

/// The files that a command line asks for.
class Results {
 public:
  /// Throws unless all can be written, and writes none.
  explicit Results(const RunOptions& options);

  /// Starts `--capture`, if it was asked for.
  void start_capture(GraphicsHost& graphics) const;

  /// One job for each file, so that a file that fails does not cost the others. `graphics` may be null.
  [[nodiscard]] std::vector<std::function<void()>> writers(Runner& runner, GraphicsHost* graphics, bool failed) const;

 private:
  std::filesystem::path capture_;
  std::optional<OutputFile> screenshot_;
  std::optional<OutputFile> stats_;
  std::optional<OutputFile> dump_;
  std::optional<OutputFile> trace_;
  std::optional<OutputFile> save_;
  std::optional<OutputFile> bake_;
};

}  // namespace tactus
