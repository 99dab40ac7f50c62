#include "audio/src/output/wav_file.h"

#include <tactus/core/error.h>

#include "core/internal/files.h"

namespace tactus {

WavFile::WavFile(const std::filesystem::path& path, int rate)
    : path_(followed(path)), draft_(path_.string() + ".part") {
  std::error_code error;
  if (is_stream(path_) || std::filesystem::is_directory(path_, error)) refuse("it is not a regular file");
  handle_ = open_locked(draft_, error);
  if (!handle_) refuse(error == std::errc::device_or_resource_busy ? "another run is writing it" : error.message());
  SF_INFO format{};
  format.samplerate = rate;
  format.channels = 2;
  format.format = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
  file_.reset(sf_open_fd(fileno(handle_.get()), SFM_WRITE, &format, SF_FALSE));
  if (!file_) refuse(sf_strerror(nullptr));
}

WavFile::~WavFile() {
  if (!handle_) return;
  file_.reset();
  handle_.reset();
  std::error_code ignored;
  std::filesystem::remove(draft_, ignored);
}

void WavFile::append(std::span<const std::int16_t> samples) {
  constexpr std::uint64_t most_bytes = 0xFFFFFF00;
  if ((bytes_ += samples.size_bytes()) > most_bytes) refuse("a WAV file holds six hours at most");
  if (sf_write_short(file_.get(), samples.data(), std::ssize(samples)) != std::ssize(samples))
    refuse(sf_strerror(file_.get()));
}

void WavFile::complete() {
  if (const int error = sf_close(file_.release()); error != 0) refuse(sf_error_number(error));
  handle_.reset();
  std::error_code error;
  if (const auto old = std::filesystem::status(path_, error); !error)
    std::filesystem::permissions(draft_, old.permissions(), error);
  std::filesystem::rename(draft_, path_, error);
  if (error) refuse(error.message());
}

void WavFile::refuse(std::string_view cause) const { fail(path_.string(), ": cannot write the sound: ", cause); }

}  // namespace tactus
