#pragma once

#include <tactus/core/error.h>
#include <tactus/runner/config.h>

namespace tactus::detail {

/// Whether the run is over, and with what status.
class RunStatus {
 public:
  explicit RunStatus(const Config& config)
      : last_step_(config.stop_after_steps), last_frame_(config.stop_after_frames) {
    if (last_step_ == 0 || last_frame_ == 0) quit(0);
  }

  [[nodiscard]] bool finished() const { return status_.has_value(); }
  [[nodiscard]] int status() const { return status_.value_or(0); }
  /// Whether an exception ended it, which may have left a step half done.
  [[nodiscard]] bool failed() const { return failed_; }
  /// Those finished so far.
  [[nodiscard]] std::int64_t frames() const { return frames_; }

  /// Ends the run, unless it is over.
  void quit(int status) { status_ = status_.value_or(status); }
  /// A step has ended it, whatever else has.
  void finish(int status) { status_ = status; }
  /// Counts a step that ran forwards, whatever the step index does.
  void count_step() {
    if (++steps_ == last_step_) status_ = 0;
  }
  [[nodiscard]] bool in_last_frame() const { return frames_ + 1 == last_frame_; }
  void count_frame() {
    if (++frames_ == last_frame_) quit(0);
  }

  /// Runs `work`. If that throws, the run is over.
  template <class Work>
  void guard(const Work& work) {
    try {
      work();
    } catch (const Divergence&) {
      fail_with(3);
      throw;
    } catch (const FailedCheck&) {
      fail_with(4);
      throw;
    } catch (...) {
      fail_with(1);
      throw;
    }
  }

 private:
  void fail_with(int status) {
    status_ = status;
    failed_ = true;
  }

  std::optional<StepIndex> last_step_;
  std::optional<std::int64_t> last_frame_;
  StepIndex steps_ = 0;
  std::int64_t frames_ = 0;
  std::optional<int> status_;
  bool failed_ = false;
};

}  // namespace tactus::detail
