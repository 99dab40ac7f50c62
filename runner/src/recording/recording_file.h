#pragma once

#include "runner/src/recording/framing.h"

namespace tactus {

/// The steps from the start, a reset, a restart or a load up to the next, as they finally stood.
struct Take {
  TakeStart start = TakeStart::launch;
  StepIndex first = 0;
  StepIndex end = 0;
  /// Which segment holds the steps from each of these on, and which have keyframes.
  std::map<StepIndex, std::size_t> segments{};
  std::map<StepIndex, std::size_t> keyframes{};
};

/// A recording of any format. Opening it checks every byte against its checksums, and unpacks nothing but its header
/// and its index: steps and keyframes are unpacked, and their values checked, when they are asked for. Every message
/// starts with its name.
class Recording {
 public:
  /// A tail that is cut off is a warning.
  Recording(std::string content, std::string name, const Log& log, const SaveLimits& limits = {});
  static Recording load(const std::string& path, const Log& log, const SaveLimits& limits = {});

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] int format() const { return static_cast<int>(format_); }
  [[nodiscard]] const RunSettings& header() const { return header_; }
  [[nodiscard]] bool complete() const { return complete_; }
  /// Of the app's state. Empty if the file does not say.
  [[nodiscard]] const FieldNames& fields() const { return index_.fields; }
  /// At least one.
  [[nodiscard]] const std::vector<Take>& takes() const { return takes_; }

  /// For a step of that take. Valid until the next call for another step.
  [[nodiscard]] const Arrivals& arrivals(const Take& take, StepIndex step) const;
  /// Of the state just before `step`, which may be the take's end.
  [[nodiscard]] std::optional<RecordedHashes> hashes(const Take& take, StepIndex step) const;
  [[nodiscard]] std::optional<View> view(const Take& take, StepIndex step) const;
  /// `step` is one of the take's keyframes. The result refers to this.
  [[nodiscard]] StoredRun keyframe(const Take& take, StepIndex step) const;
  /// Calls `visit(step, arrivals)` for the steps from `first` up to `end` in which anything arrived.
  void for_each_arrival(const Take& take, StepIndex first, StepIndex end,
                        const std::function<void(StepIndex, const Arrivals&)>& visit) const;
  /// It unpacks every step, also those that no longer count.
  [[nodiscard]] std::int64_t count_commands() const;

 private:
  [[nodiscard]] ByteView bytes() const { return std::as_bytes(std::span(content_)).first(size_); }
  void read_lead();
  void read_records();
  void gather_takes();
  [[nodiscard]] const Stretch& stretch(std::size_t segment) const;
  [[nodiscard]] const Stretch& stretch(const Take& take, StepIndex step) const;
  [[noreturn]] void fail_at(std::uint64_t offset, const Error& cause) const;

  std::string content_;
  std::size_t size_;  // Without what is cut off.
  std::string name_;
  SaveLimits limits_;
  RecordingFormat format_{};
  RunSettings header_;
  RecordingIndex index_;
  std::vector<Take> takes_;
  bool complete_ = false;
  mutable std::map<std::size_t, Stretch> stretches_;  // By segment: a few, or in format 1 all.
};

}  // namespace tactus
