#pragma once

#include "runner/src/recording/recording_output.h"

namespace tactus {

/// Writes a recording as the run goes, and says when it needs a hash or a keyframe. Every `clock` is the simulation's,
/// between steps.
class Recorder {
 public:
  /// One that records nothing.
  Recorder() = default;
  /// With `last`, the file holds at least that much of the end of the run, and less than twice that. Every call throws
  /// if the file cannot be written, and after that does nothing. `begin_take` must follow.
  Recorder(const std::string& path, const RunSettings& settings, const StateFunction& app_state,
           std::optional<Duration> last = {});

  [[nodiscard]] bool active() const { return output_ != nullptr; }
  /// The first step that the file does not hold yet, if it is recording.
  [[nodiscard]] std::optional<StepIndex> next_step() const;

  /// A load needs a keyframe.
  void begin_take(TakeStart start, const SimClock& clock, const RecordedHashes& hashes,
                  const Portrait* keyframe = nullptr);
  /// Before the next step. Once `flush` has followed, a crash in the step loses nothing.
  void begin_step(const Arrivals& arrivals, const std::optional<View>& view);
  /// Asked once after each step, in which so many of the scene's nodes may have moved.
  [[nodiscard]] bool wants_hashes(std::size_t moving, std::size_t nodes);
  /// Whether the state after the last step has none yet.
  [[nodiscard]] bool lacks_hashes() const { return lacks_hashes_; }
  void add_hashes(const RecordedHashes& hashes);
  /// Now and then, for the fields of what lists have come to hold.
  void note_fields(const StateFunction& app_state) { output_->fields().add(app_state); }
  [[nodiscard]] bool wants_keyframe(const SimClock& clock) const;
  void add_keyframe(const SimClock& clock, const RecordedHashes& hashes, const Portrait& keyframe);
  /// After all of that.
  void end_step(const SimClock& clock);

  void add_command(RecordedCommand command);
  /// The steps from the clock's on no longer count. If that is before all that the file holds, it returns false, and
  /// `add_keyframe` must follow.
  [[nodiscard]] bool branch(const SimClock& clock);
  void flush();
  /// What would complete the file as it stands, after a flush.
  [[nodiscard]] Bytes ending() { return output_->ending(); }
  void finish();

 private:
  template <class Write>
  void write(const Write& write);
  void open_segment(std::optional<TakeStart> opens, const SimClock& clock, const Portrait* keyframe);
  /// The simulated time since the recording began.
  [[nodiscard]] Duration position(const SimClock& clock) const { return take_position_ + (clock.start() - take_time_); }

  std::unique_ptr<RecordingOutput> output_;
  std::unique_ptr<format_2::SegmentWriter> writer_;
  std::optional<Duration> last_;
  StepIndex take_first_ = 0;  // The first that the file holds of the present take.
  Duration take_position_{};
  Duration take_time_{};
  Duration end_position_{};
  std::size_t work_since_hashes_ = 0;
  bool lacks_hashes_ = false;
};

}  // namespace tactus
