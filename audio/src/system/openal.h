#pragma once

#include <AL/al.h>
#include <AL/alc.h>

namespace tactus {

// clang-format off
#define TACTUS_OPENAL_CALLS(EACH)                                                                                    \
  EACH(alBufferData) EACH(alDeleteBuffers) EACH(alDeleteSources) EACH(alDistanceModel) EACH(alGenBuffers)            \
  EACH(alGenSources) EACH(alGetSourcei) EACH(alSource3f) EACH(alSourcePause) EACH(alSourcePlay)                      \
  EACH(alSourceQueueBuffers) EACH(alSourceStop) EACH(alSourceUnqueueBuffers) EACH(alSourcef) EACH(alSourcei)         \
  EACH(alcCloseDevice) EACH(alcCreateContext) EACH(alcDestroyContext) EACH(alcGetProcAddress)                        \
  EACH(alcIsExtensionPresent) EACH(alcMakeContextCurrent) EACH(alcOpenDevice)
// clang-format on

/// The functions of OpenAL that are used.
struct OpenAl {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a name
#define TACTUS_OPENAL_FIELD(name) decltype(&::name) name = nullptr;
  TACTUS_OPENAL_CALLS(TACTUS_OPENAL_FIELD)
#undef TACTUS_OPENAL_FIELD
};

/// Throws, saying what to install, if the system has none.
const OpenAl& openal();

}  // namespace tactus
