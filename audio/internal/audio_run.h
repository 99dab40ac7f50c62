#pragma once

#include <tactus/audio/audio.h>
#include <tactus/core/log.h>

#include <memory>
#include <string>

namespace tactus {

struct AudioSettings {
  bool audible = false;  ///< Whether a device is opened, when the first sound is played.
  std::string file{};    ///< If not empty, it is mixed to this file and to no device.
  Log log{};
};

/// What has happened to time in one frame.
struct AudioInterval {
  Duration host{};  ///< How much of the host's has passed.
  double rate = 1;  ///< Simulated seconds in each of those; zero while paused.
  Duration now{};   ///< The simulation time at its end, with what is pending.
};

/// A run's sound. A frame calls `pass` when its steps have run, and `settle` when the app has had its say.
class AudioRun {
 public:
  /// Throws if the file cannot be written.
  explicit AudioRun(const AudioSettings& settings);
  AudioRun(const AudioRun&) = delete;
  AudioRun& operator=(const AudioRun&) = delete;
  ~AudioRun();

  [[nodiscard]] Audio& audio() { return audio_; }
  /// Whether `settle` has any use for the view.
  [[nodiscard]] bool has_voices() const;

  void pass(const AudioInterval& interval);
  /// Until the next `pass`, voices for this cue start at that simulation time.
  void note_cue(CueId cue, Duration time);
  void withdraw(CueId cue);
  void settle(const Pose& view);
  /// For a new app: stops the voices, and gives the listener back to the view.
  void start_over();
  /// Completes the file, once.
  void finish();

 private:
  std::unique_ptr<VoiceBoard> board_;
  Audio audio_;
};

}  // namespace tactus
