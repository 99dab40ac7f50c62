#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "core/internal/files.h"

namespace tactus {

class Image;

/// A file that is written later, whole or not at all. Until then nothing at its path changes.
class OutputFile {
 public:
  /// Throws now if `path` could not be written. "-" is standard output. Errors start with `label`, such as "--stats".
  OutputFile(std::string label, std::filesystem::path path);

  /// Replaces the file. If that fails it throws, and what was there before is still there.
  void write(std::string_view content, Outlives outlives = Outlives::process) const;
  void write(std::span<const std::byte> bytes, Outlives outlives = Outlives::process) const;
  /// Likewise, with a picture as PNG.
  void write(const Image& picture) const;

 private:
  [[noreturn]] void refuse(int error) const;

  std::string label_;
  std::filesystem::path path_;
};

/// Whether writing one would replace the other, which need not exist yet. Never for "", "-", a device or a pipe.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// The first of `stem`-1`extension`, `stem`-2`extension`, … that does not exist in the working directory.
std::filesystem::path unused_path(std::string_view stem, std::string_view extension);

/// `name` as it is safe in a file's or a target's name: lower-case ASCII letters, digits and underscores.
std::string plain_name(std::string_view name);

}  // namespace tactus
