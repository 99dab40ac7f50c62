#pragma once

#include <map>

#include "audio/src/output/output.h"
#include "audio/src/sounds/sound_data.h"
#include "audio/src/system/openal.h"

namespace tactus {

/// Carries out orders at once, on one of OpenAL's devices. OpenAL resamples, pans and mixes.
class Mixer {
 public:
  /// It owns `device`, also if it throws. `attributes` are the context's.
  Mixer(ALCdevice* device, const ALCint* attributes);
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;
  ~Mixer();

  void obey(const Order& order);
  void stop(CueId cue);
  /// Feeds the streams, which hold over a second at their own pitch, and frees what has ended.
  void tend();

  [[nodiscard]] ALCdevice* device() const { return device_.get(); }

 private:
  struct Playing {
    ALuint source = 0;
    CueId cue{};
    std::shared_ptr<const SoundData> sound{};
    bool mono = false;  // OpenAL gives a place only to one channel.
    bool loop = false;
    bool paused = true;
    // Only for a stream.
    std::unique_ptr<SoundReader> reader{};
    std::vector<ALuint> blocks{};
    bool drained = false;
  };
  struct Loaded {
    ALuint buffer = 0;
    std::shared_ptr<const SoundData> sound;
  };

  void make_current() const;
  void start(const Order& order);
  void apply(Playing& playing, const Mix& mix) const;
  void fill(ALuint buffer, const Playing& playing, std::span<const std::int16_t> samples) const;
  void queue_block(ALuint buffer, Playing& playing) const;
  /// Returns whether it goes on.
  [[nodiscard]] bool feed(Playing& playing) const;
  void release(const Playing& playing) const;

  const OpenAl& al_;
  std::unique_ptr<ALCdevice, decltype(OpenAl::alcCloseDevice)> device_;
  ALCcontext* context_;
  decltype(OpenAl::alcMakeContextCurrent) set_context_;
  std::map<VoiceId, Playing> voices_;
  std::map<std::pair<const SoundData*, bool>, Loaded> loaded_;  // By sound, and whether in mono.
};

}  // namespace tactus
