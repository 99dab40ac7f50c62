#pragma once

#include <tactus/audio/sound.h>

#include <cstdint>
#include <functional>
#include <vector>

namespace tactus {

/// A place in a sound, or a length: one sample of each channel.
using SampleCount = std::int64_t;

/// Decodes a sound bit by bit.
class SoundReader {
 public:
  virtual ~SoundReader() = default;

  virtual void seek(SampleCount to) = 0;
  /// Fills `out`, with the channels in turn, and returns how much of it. Less than all is the end.
  [[nodiscard]] virtual std::size_t read(std::span<std::int16_t> out) = 0;
};

/// What is behind a Sound.
struct SoundData {
  /// `sound` must not be empty.
  static const std::shared_ptr<const SoundData>& of(const Sound& sound) { return sound.data_; }
  static Sound handle(SoundData data) {
    Sound sound;
    sound.data_ = std::make_shared<const SoundData>(std::move(data));
    return sound;
  }

  [[nodiscard]] double seconds() const { return static_cast<double>(length) / rate; }

  int rate = 0;
  int channels = 0;
  SampleCount length = 0;
  std::vector<std::int16_t> samples{};                   ///< Unless it streams.
  std::function<std::unique_ptr<SoundReader>()> open{};  ///< If it does.
};

/// Throws, in the name of `name`, unless a sound can be so.
void check_sound_format(std::string_view name, int rate, int channels);

/// Clipped. What is not a number is silence.
std::int16_t to_pcm(float sample);

}  // namespace tactus
