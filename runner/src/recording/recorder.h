#pragma once

#include <cstdio>
#include <memory>

#include "runner/src/recording/format_1.h"

namespace tactus {

/// Writes a recording as the run goes. It only ever appends, so a file is whole up to wherever the run stopped.
class Recorder {
 public:
  /// One that records nothing.
  Recorder() = default;
  /// Every call throws if the file cannot be written, and after that does nothing.
  Recorder(std::string path, const RecordingHeader& header);

  /// Whether it is recording, and `step` is the first that the file does not hold yet.
  [[nodiscard]] bool awaits(StepIndex step) const { return file_ && steps_ == step; }

  /// Before a step. When this returns the system has the bytes, so a crash in the step loses nothing.
  void begin_step(const Arrivals& arrivals, const View& view);
  /// After a step, a reset, a restart or `setup`.
  void add_hashes(const StateHashes& hashes);
  void add_command(RecordedCommand command);
  /// The steps from `step` on no longer count.
  void branch(StepIndex step);
  /// After a reset or a restart.
  void begin_take(TakeStart start);
  void flush();
  void finish();

 private:
  template <class Payload>
  void add(format_1::RecordType type, const Payload& payload);
  void add_empty(format_1::RecordType type);
  void frame_payload(format_1::RecordType type);

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  Bytes waiting_;
  Bytes payload_;
  Hash chain_{};
  StepIndex steps_ = 0;  // Since the last reset or restart.
  std::optional<View> view_;
};

}  // namespace tactus
