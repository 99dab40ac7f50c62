#pragma once

#include "runner/src/recording/recorder.h"
#include "runner/src/step/app_instance.h"
#include "scene/internal/baker.h"

namespace tactus {

/// Writes down the history as it finally stands: in a recording, and for a baked animation. The Playhead tells it of
/// every step, and it takes those that it does not have yet.
class Scribe {
 public:
  /// Both must outlive it.
  Scribe(AppInstance& app, const Config& config) : app_(app), config_(config) {}

  /// From the present state, which is either the launch or, with a keyframe, anything else. If that fails, the
  /// recording that was going on goes on, unless it is in the same file.
  void start_recording(const std::string& path, std::optional<Duration> last, TakeStart start);
  /// Starts a recording that has no step yet anew, from the present state. False if there is none that can.
  [[nodiscard]] bool start_over_if_empty();
  void finish_recording();
  /// Writes a complete copy of the recording, which goes on. False unless there is one, and it is the run's first.
  bool copy_recording(const std::filesystem::path& path);
  [[nodiscard]] bool recording() const { return recorder_.active(); }
  void start_baking() { baker_.emplace(app_.stepper().simulation(), app_.stepper().presentation().view()); }
  /// Null unless it was started.
  [[nodiscard]] const Baker* baker() const { return baker_ ? &*baker_ : nullptr; }

  /// The steps from this one on must be run, not jumped over, for it to have them.
  [[nodiscard]] StepIndex first_missing() const;
  /// The present state is the first of a new take.
  void begin_take(TakeStart start);
  void before_step(const Arrivals& arrivals);
  void after_step();
  /// In a match, in place of those two: a step that has been confirmed, whatever the present one is.
  void add_step(const Arrivals& arrivals);
  /// After that, where the state that it led to is known. `portray` is called only if a keyframe is due.
  void add_confirmed_state(const SimClock& clock, const RecordedHashes& hashes,
                           const std::function<Portrait()>& portray);
  /// The steps from the present one on no longer count.
  void branch();
  /// Likewise those from `step` on, where a new take is about to begin.
  void cut_at(StepIndex step) { static_cast<void>(recorder_.branch(app_.clock().at_step(step))); }
  void note(Command command, double value) { recorder_.add_command({command, app_.clock().step(), value}); }
  /// Hands the recording's latest bytes to the system.
  void flush() { recorder_.flush(); }

  /// Of the present state.
  [[nodiscard]] Portrait keyframe() const;
  /// Writes what a timeline holds before `end` as a recording. It goes through the keyframes, and ends where it began.
  void record(const Timeline& timeline, const std::function<const Arrivals&(StepIndex)>& arrivals, StepIndex end,
              const std::string& path);

 private:
  void warn_of_length();
  /// Valid until the next call.
  const Arrivals& as_recorded(const Arrivals& arrivals);
  [[nodiscard]] std::optional<Portrait> keyframe_for(TakeStart start) const;

  AppInstance& app_;
  const Config& config_;
  Recorder recorder_;
  std::optional<Baker> baker_;
  Arrivals tagged_;
  std::string path_;
  std::optional<Duration> last_;
  bool has_steps_ = false;
  bool records_step_ = false;
  int recordings_ = 0;
  bool keeps_only_end_ = false;  // As far as the user knows.
};

}  // namespace tactus
