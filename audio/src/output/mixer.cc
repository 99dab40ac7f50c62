#include "audio/src/output/mixer.h"

#include <tactus/core/error.h>

#include <algorithm>
#include <utility>

namespace tactus {
namespace {

constexpr int blocks_a_stream = 4;

}  // namespace

Mixer::Mixer(ALCdevice* device, const ALCint* attributes)
    : al_(openal()),
      device_(device, al_.alcCloseDevice),
      context_(al_.alcCreateContext(device, attributes)),
      set_context_(al_.alcMakeContextCurrent) {
  if (context_ == nullptr) fail("OpenAL cannot start its device");
  // Otherwise the current context is the whole process's, and Runners on two threads would take it from each other.
  if (al_.alcIsExtensionPresent(nullptr, "ALC_EXT_thread_local_context") == ALC_TRUE) {
    set_context_ = reinterpret_cast<decltype(set_context_)>(al_.alcGetProcAddress(nullptr, "alcSetThreadContext"));
  }
  make_current();
  al_.alDistanceModel(AL_NONE);
}

Mixer::~Mixer() {
  make_current();
  for (const auto& [voice, playing] : voices_) release(playing);
  for (const auto& [key, loaded] : loaded_) al_.alDeleteBuffers(1, &loaded.buffer);
  set_context_(nullptr);
  al_.alcDestroyContext(context_);
}

void Mixer::make_current() const { set_context_(context_); }

void Mixer::obey(const Order& order) {
  make_current();
  if (const auto found = voices_.find(order.voice); found != voices_.end()) {
    if (order.kind == Order::Kind::change) return apply(found->second, order.mix);
    release(found->second);
    voices_.erase(found);
  }
  if (order.kind == Order::Kind::start) start(order);
}

void Mixer::stop(CueId cue) {
  make_current();
  std::erase_if(voices_, [&](const auto& voice) {
    if (voice.second.cue == cue) release(voice.second);
    return voice.second.cue == cue;
  });
}

void Mixer::start(const Order& order) {
  const std::shared_ptr<const SoundData>& sound = SoundData::of(order.sound);
  const SampleCount first = std::clamp<SampleCount>(std::llround(order.offset * sound->rate), 0, sound->length - 1);
  Playing playing{.cue = order.cue,
                  .sound = sound,
                  .mono = sound->channels == 1 || order.mix.direction != Vec3(0),
                  .loop = order.loop};
  if (sound->open) playing.reader = sound->open();
  al_.alGenSources(1, &playing.source);
  if (playing.source == 0) return;
  al_.alSourcei(playing.source, AL_SOURCE_RELATIVE, AL_TRUE);
  if (playing.reader) {
    playing.reader->seek(first);
    playing.blocks.resize(blocks_a_stream);
    al_.alGenBuffers(blocks_a_stream, playing.blocks.data());
    for (const ALuint block : playing.blocks) queue_block(block, playing);
  } else {
    Loaded& loaded = loaded_[{sound.get(), playing.mono}];
    if (!std::exchange(loaded.sound, sound)) {
      al_.alGenBuffers(1, &loaded.buffer);
      fill(loaded.buffer, playing, sound->samples);
    }
    al_.alSourcei(playing.source, AL_BUFFER, static_cast<ALint>(loaded.buffer));
    al_.alSourcei(playing.source, AL_LOOPING, order.loop ? AL_TRUE : AL_FALSE);
    if (first > 0) al_.alSourcei(playing.source, AL_SAMPLE_OFFSET, static_cast<ALint>(first));
  }
  apply(playing, order.mix);
  voices_.emplace(order.voice, std::move(playing));
}

void Mixer::apply(Playing& playing, const Mix& mix) const {
  // A source's gain stops at 1 unless it is told otherwise, and some cannot be told.
  al_.alSourcef(playing.source, AL_MAX_GAIN, std::max(mix.gain, 1.0f));
  al_.alSourcef(playing.source, AL_GAIN, mix.gain);
  al_.alSource3f(playing.source, AL_POSITION, mix.direction.x, mix.direction.y, mix.direction.z);
  if (mix.pitch > 0) al_.alSourcef(playing.source, AL_PITCH, mix.pitch);
  ALint state = 0;
  al_.alGetSourcei(playing.source, AL_SOURCE_STATE, &state);
  const bool paused = mix.pitch == 0;
  // Playing one that has ended would start it again.
  if (state == AL_STOPPED && !playing.reader) {
    playing.paused = false;
  } else if (std::exchange(playing.paused, paused) != paused) {
    (paused ? al_.alSourcePause : al_.alSourcePlay)(playing.source);
  }
}

void Mixer::fill(ALuint buffer, const Playing& playing, std::span<const std::int16_t> samples) const {
  std::vector<std::int16_t> both;
  if (playing.mono && playing.sound->channels == 2) {
    both.resize(samples.size() / 2);
    for (std::size_t at = 0; at < both.size(); ++at)
      both[at] = static_cast<std::int16_t>((samples[2 * at] + samples[2 * at + 1]) / 2);
    samples = both;
  }
  al_.alBufferData(buffer, playing.mono ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples.data(),
                   static_cast<ALsizei>(samples.size_bytes()), playing.sound->rate);
}

void Mixer::queue_block(ALuint buffer, Playing& playing) const {
  if (playing.drained) return;
  std::vector<std::int16_t> samples(static_cast<std::size_t>(playing.sound->rate) / 3 * playing.sound->channels);
  std::size_t filled = playing.reader->read(samples);
  for (std::size_t more = 1; playing.loop && more > 0 && filled < samples.size(); filled += more) {
    playing.reader->seek(0);
    more = playing.reader->read(std::span(samples).subspan(filled));
  }
  playing.drained = filled < samples.size();
  if (filled == 0) return;
  fill(buffer, playing, std::span(samples).first(filled));
  al_.alSourceQueueBuffers(playing.source, 1, &buffer);
}

bool Mixer::feed(Playing& playing) const {
  const auto ask = [&](ALenum what) {
    ALint answer = 0;
    al_.alGetSourcei(playing.source, what, &answer);
    return answer;
  };
  // Asked first, so that all that it had played when it stopped is taken off below.
  const bool stopped = ask(AL_SOURCE_STATE) == AL_STOPPED;
  if (!playing.reader) return !stopped;
  for (ALint played = ask(AL_BUFFERS_PROCESSED); played > 0; --played) {
    ALuint block = 0;
    al_.alSourceUnqueueBuffers(playing.source, 1, &block);
    queue_block(block, playing);
  }
  if (stopped && ask(AL_BUFFERS_QUEUED) == 0) return false;
  // A long frame has let it run dry.
  if (stopped && !playing.paused) al_.alSourcePlay(playing.source);
  return true;
}

void Mixer::tend() {
  make_current();
  for (auto voice = voices_.begin(); voice != voices_.end();) {
    const bool goes_on = feed(voice->second);
    if (!goes_on) release(voice->second);
    voice = goes_on ? std::next(voice) : voices_.erase(voice);
  }
  std::erase_if(loaded_, [&](const auto& entry) {
    const SoundData* sound = entry.first.first;
    const auto own = static_cast<long>(loaded_.count({sound, false}) + loaded_.count({sound, true}));
    if (entry.second.sound.use_count() > own) return false;
    al_.alDeleteBuffers(1, &entry.second.buffer);
    return true;
  });
}

void Mixer::release(const Playing& playing) const {
  al_.alSourceStop(playing.source);
  al_.alDeleteSources(1, &playing.source);
  if (!playing.blocks.empty()) al_.alDeleteBuffers(blocks_a_stream, playing.blocks.data());
}

}  // namespace tactus
