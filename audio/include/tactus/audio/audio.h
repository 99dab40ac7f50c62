#pragma once

#include <tactus/audio/sound.h>
#include <tactus/core/id.h>
#include <tactus/core/transform.h>

#include <cstdint>
#include <optional>

namespace tactus {

class VoiceBoard;

using VoiceId = Id<struct VoiceKind>;  ///< One playing of a sound.

/// Sounds that share a volume. An app may number more of its own, up to 255.
enum class SoundGroup : std::uint8_t {
  effects,  ///< The default.
  music,    ///< Music.
  speech,   ///< Speech.
  menu,     ///< Clicks and the like.
};

/// How a sound is played.
struct VoiceDef {
  std::optional<Vec3> at{};  ///< Where in the world. By default nowhere, as music is.
  /// The cue that it is for. It then starts at that cue's own time, and stops if a rollback withdraws that.
  CueId cue{};
  float volume = 1;                        ///< From 0 to 16.
  float pitch = 1;                         ///< From 0.05 to 8; 2 is an octave up, and twice as fast.
  bool loop = false;                       ///< Whether it repeats until it is stopped.
  SoundGroup group = SoundGroup::effects;  ///< Whose volume it has too.
  float reach = 5;  ///< Metres within which it is at its full volume. Beyond them it falls as one over the distance.
  /// Whether it runs on simulation time: it pauses and slows with the run, and a seek moves it or ends it.
  bool follows_time = true;
  Duration start{};  ///< How much of it is skipped.
};

/// Plays sounds, as Frame::audio. None of it is hashed or saved, and all of it behaves alike where there is no device.
///
///     for (const Cue& cue : frame.cues) {
///       if (const auto boom = cue.as<Boom>()) frame.audio.play(bang_, {.at = boom->at, .cue = cue.id});
///     }
///
/// A call for a voice that has ended does nothing. One with a bad argument throws. A restart or a load stops them all.
class Audio {
 public:
  /// With this many, a new voice takes the place of the oldest, which is one that does not loop if there is any.
  static constexpr std::size_t max_voices = 128;

  Audio(const Audio&) = delete;
  Audio& operator=(const Audio&) = delete;

  VoiceId play(const Sound& sound, const VoiceDef& def = {});  ///< Starts a voice.
  void stop(VoiceId voice);                                    ///< Ends it.
  void stop_all();                                             ///< Ends them all.
  [[nodiscard]] bool playing(VoiceId voice) const;             ///< Whether it has not ended. It may be paused.
  [[nodiscard]] Duration time(VoiceId voice) const;            ///< Where in its sound it is; zero once it has ended.

  void set_position(VoiceId voice, Vec3 at);     ///< Moves one that was given a place.
  void set_volume(VoiceId voice, float volume);  ///< As VoiceDef::volume.
  void set_pitch(VoiceId voice, float pitch);    ///< As VoiceDef::pitch.

  [[nodiscard]] float volume(SoundGroup group) const;  ///< A group's; at first 1.
  void set_volume(SoundGroup group, float volume);     ///< From 0 to 16.
  [[nodiscard]] float master_volume() const;           ///< Of everything; at first 1.
  void set_master_volume(float volume);                ///< From 0 to 16.

  /// Where the ears are, facing -Z. By default, and after `std::nullopt`, they go with the main view.
  void set_listener(const std::optional<Pose>& pose);

 private:
  friend class AudioRun;
  explicit Audio(VoiceBoard& board) : board_(board) {}

  VoiceBoard& board_;
};

}  // namespace tactus
