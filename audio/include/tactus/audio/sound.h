#pragma once

#include <tactus/core/time.h>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace tactus {

struct SoundData;

/// Something to play, in mono or stereo. It never changes, and copies share it, also between threads.
class Sound {
 public:
  /// No sound.
  Sound() = default;

  /// False for no sound.
  explicit operator bool() const { return data_ != nullptr; }
  [[nodiscard]] Duration duration() const;  ///< At its own pitch.
  [[nodiscard]] int rate() const;           ///< Samples a second.
  [[nodiscard]] int channels() const;       ///< 1 or 2.

 private:
  friend struct SoundData;
  std::shared_ptr<const SoundData> data_;
};

/// How a sound is read. Each limit is checked before the memory is allocated.
struct SoundOptions {
  bool stream = false;  ///< Keeps it as the file has it and decodes it as it plays, as suits music.
  std::size_t max_file_bytes = std::size_t{512} << 20U;  ///< The encoded size.
  std::size_t max_bytes = std::size_t{256} << 20U;  ///< The decoded size, at two bytes a sample, unless it streams.
};

/// Decodes WAV or Ogg Vorbis, and whatever else the system's libsndfile reads. Errors start with `name`.
Sound decode_sound(std::span<const std::byte> bytes, std::string_view name = "sound", const SoundOptions& options = {});

/// Reads a file. Its content decides the format, not its extension.
Sound load_sound(const std::filesystem::path& path, const SoundOptions& options = {});

/// A sound of your own samples, from -1 to 1, with the channels in turn. `rate` is from 3,000 to 384,000.
Sound make_sound(std::span<const float> samples, int rate = 48000, int channels = 1);

}  // namespace tactus
