#pragma once

#include <cstdio>
#include <memory>

#include "runner/src/recording/recording_format.h"

namespace tactus {

/// Writes a recording as the run goes. It only ever appends, so a file is whole up to wherever the run stopped.
class Recorder {
 public:
  /// Every call throws if the file cannot be written, and after that does nothing.
  Recorder(std::string path, RecordingHeader header);

  /// The steps that the file holds since the last reset or restart.
  [[nodiscard]] StepIndex steps() const { return steps_; }

  /// Before a step. When this returns the system has the bytes, so a crash in the step loses nothing.
  void begin_step(const Arrivals& arrivals, const View& view);
  /// After a step, a reset, a restart or `setup`.
  void add_hashes(const StateHashes& hashes);
  void add_command(RecordedCommand command);
  /// The steps from `step` on no longer count.
  void branch(StepIndex step);
  /// `kind` is `reset` or `restart`.
  void begin_take(RecordType kind);
  void flush();
  void finish();

 private:
  template <class Payload>
  void add(RecordType type, Payload& payload);

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  Bytes waiting_;
  Bytes payload_;
  Hash chain_{};
  StepIndex steps_ = 0;
  std::optional<View> view_;
};

}  // namespace tactus
