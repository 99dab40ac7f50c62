#pragma once

#include <sndfile.h>

#include <span>
#include <string>

#include "core/internal/system_calls.h"

namespace tactus {

/// A WAV file of 16-bit stereo. It is written beside its path, where nothing changes until it is complete. Every call
/// throws an Error that names it if it fails.
class WavFile {
 public:
  WavFile(const std::filesystem::path& path, int rate);
  WavFile(const WavFile&) = delete;
  WavFile& operator=(const WavFile&) = delete;
  ~WavFile();

  /// Left and right in turn.
  void append(std::span<const std::int16_t> samples);
  void complete();

 private:
  [[noreturn]] void refuse(std::string_view cause) const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  FileHandle handle_{nullptr, nullptr};
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_{nullptr, sf_close};
  std::uint64_t bytes_ = 0;
};

}  // namespace tactus
