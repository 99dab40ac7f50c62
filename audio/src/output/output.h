#pragma once

#include <tactus/audio/audio.h>

#include <memory>
#include <string>

namespace tactus {

/// How a voice sounds, with all that bears on it worked in.
struct Mix {
  float gain = 1;
  float pitch = 1;    ///< Zero while it is paused.
  Vec3 direction{0};  ///< From the listener, in its axes. Zero for no place.

  friend bool operator==(const Mix&, const Mix&) = default;
};

/// One change to one voice.
struct Order {
  enum class Kind : std::uint8_t { start, change, stop };

  Duration time{};  ///< Host time since the run began.
  Kind kind = Kind::start;
  VoiceId voice{};
  CueId cue{};
  Mix mix{};
  // Only for a start, which also takes the place of what that voice was playing.
  Sound sound{};
  double offset = 0;  ///< Seconds into it.
  bool loop = false;
};

/// Where sound goes.
class Output {
 public:
  virtual ~Output() = default;

  /// Its time may have passed.
  virtual void take(const Order& order) = 0;
  /// Takes back as much as it still can of that cue's voices.
  virtual void withdraw(CueId cue) = 0;
  /// Once a frame.
  virtual void reach(Duration now) = 0;
  virtual void finish([[maybe_unused]] Duration now) {}
};

/// The system's device. Throws if there is none.
std::unique_ptr<Output> open_speaker();

/// A WAV file of 16-bit stereo, on which each order falls at the sample of its time. Throws if it cannot be written.
std::unique_ptr<Output> open_tape(const std::string& path);

}  // namespace tactus
