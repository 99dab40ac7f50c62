#pragma once

#include <array>
#include <deque>
#include <map>
#include <vector>

#include "audio/internal/audio_run.h"
#include "audio/src/output/output.h"

namespace tactus {

/// The voices, and where each has got to. It works that out itself and asks no device, and tells an Output what
/// changes.
class VoiceBoard {
 public:
  struct Voice {
    VoiceId id;
    Sound sound;
    VoiceDef def;
    double position = 0;         ///< Seconds into its sound.
    std::optional<Order> start;  ///< Until that has been given.
    Mix mix{};                   ///< As last ordered.
  };

  explicit VoiceBoard(const AudioSettings& settings);

  /// Has `open` make the output, if a device is wanted and has not been tried.
  void want_device(std::unique_ptr<Output> (*open)());
  VoiceId add(const Sound& sound, const VoiceDef& def);
  /// Null if it has ended.
  [[nodiscard]] Voice* find(VoiceId id);
  void stop(const std::function<bool(const Voice&)>& chosen);
  [[nodiscard]] bool empty() const { return voices_.empty(); }

  // As AudioRun's.
  void pass(const AudioInterval& interval);
  void note_cue(CueId cue, Duration time) { cue_times_[cue] = time; }
  void withdraw(CueId cue);
  void settle(const Pose& view);
  void finish();

  std::array<float, 256> group_volumes{};
  float master_volume = 1;
  std::optional<Pose> listener;

 private:
  /// A frame in which the simulation ran.
  struct Stretch {
    Duration host_start{};
    Duration start{};
    double rate = 1;
  };

  [[nodiscard]] Mix mix_of(const Voice& voice) const;
  [[nodiscard]] Duration host_time_of(Duration time) const;
  void note_stretch(const Stretch& next);
  void give_orders();
  void jump(Duration by);

  Log log_;
  bool wants_device_;
  std::unique_ptr<Output> output_;
  std::vector<Voice> voices_;  // Oldest first.
  std::uint32_t started_ = 0;
  std::map<CueId, Duration> cue_times_;
  std::deque<Stretch> stretches_;  // The latest, since the last jump.
  Duration host_now_{};
  std::optional<Duration> now_;
  double rate_ = 1;
  Pose view_;
};

}  // namespace tactus
