#include <tactus/core/error.h>

#include <algorithm>
#include <cmath>

#include "audio/src/sounds/sound_data.h"

namespace tactus {

Duration Sound::duration() const { return data_ ? from_seconds(data_->seconds()) : Duration::zero(); }
int Sound::rate() const { return data_ ? data_->rate : 0; }
int Sound::channels() const { return data_ ? data_->channels : 0; }

void check_sound_format(std::string_view name, int rate, int channels) {
  if (channels < 1 || channels > 2) fail(name, ": it has ", channels, " channels; mix it down to mono or stereo");
  if (rate < 3000 || rate > 384000)
    fail(name, ": its rate must be from 3,000 to 384,000 samples a second, not ", grouped(rate));
}

std::int16_t to_pcm(float sample) {
  return static_cast<std::int16_t>(std::isnan(sample) ? 0
                                                      : std::clamp(std::round(sample * 32768), -32768.0f, 32767.0f));
}

Sound make_sound(std::span<const float> samples, int rate, int channels) {
  check_sound_format("make_sound", rate, channels);
  if (samples.empty() || samples.size() % channels != 0) {
    fail("make_sound: it needs at least one sample, and as many for each channel, not ", grouped(samples.size()),
         " in all");
  }
  if (!std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); }))
    fail("make_sound: every sample must be finite");
  SoundData data{rate, channels, std::ssize(samples) / channels};
  data.samples.resize(samples.size());
  std::ranges::transform(samples, data.samples.begin(), to_pcm);
  return SoundData::handle(std::move(data));
}

}  // namespace tactus
