#pragma once

#include <map>

#include "core/internal/state_bytes.h"
#include "runner/internal/arrival.h"
#include "runner/src/tools/mark_book.h"
#include "runner/src/tools/plot_book.h"
#include "scene/internal/presentation.h"
#include "scene/internal/simulation.h"

namespace tactus {

/// The whole simulation between two steps.
struct Keyframe {
  Simulation::Snapshot scene;
  Presentation::Snapshot staging;
  StateCopy app;
};

/// The past: keyframes, and what arrived in each step. From those, any step can be reached again. It stays inside a
/// memory budget by thinning old keyframes, and in the end by forgetting the oldest steps, but never those of the
/// rollback window.
class Timeline {
 public:
  struct Settings {
    bool seekable = false;                      // Keeps all that the budget allows.
    std::optional<Duration> rollback_window{};  // Keeps at least this much, with keyframes close together.
    std::size_t budget = 0;
  };

  explicit Timeline(const Settings& settings) : settings_(settings), marks_(settings.seekable) {}

  /// Which states lead to the same steps again.
  enum class Starts { any, first };

  /// Forgets everything. The steps up to `last` count as having happened: a recording's, or those before a save.
  void restart(StepIndex last, Starts starts = Starts::any);

  /// The step after the last one that has happened.
  [[nodiscard]] StepIndex last() const { return last_; }
  /// Empty if nothing arrived.
  [[nodiscard]] const Arrivals& arrivals(StepIndex step) const;
  /// Notes a step that happens, or happens anew.
  void set_arrivals(StepIndex step, const Arrivals& arrivals);

  [[nodiscard]] bool wants_keyframe(StepIndex step) const;
  void add_keyframe(Keyframe keyframe);
  /// With `Starts::first` nothing can be thinned, so once the budget is spent it forgets all of its past and keeps no
  /// more. Call it after every step. Returns whether that has just happened.
  [[nodiscard]] bool give_up_if_full(StepIndex present);
  [[nodiscard]] std::optional<StepIndex> first_keyframe() const;
  /// The latest at or before a step or a time, if there is one.
  [[nodiscard]] const Keyframe* keyframe_for(StepIndex step) const;
  [[nodiscard]] const Keyframe* keyframe_for(Duration time) const;

  /// From `step` on the results will be others, though the same things arrive.
  void invalidate_from(StepIndex step);
  /// From `step` on nothing has happened. Returns what had arrived.
  Arrivals cut(StepIndex step);

  void mark_discard(StepIndex step, Duration time);
  [[nodiscard]] std::span<const DiscardMark> discards() const { return discards_; }
  [[nodiscard]] PlotBook& plots() { return plots_; }
  [[nodiscard]] MarkBook& marks() { return marks_; }
  [[nodiscard]] TimelineInfo info(StepIndex present) const;

 private:
  struct Kept {
    Keyframe keyframe;
    std::size_t bytes = 0;  // That it does not share with the one before.
    Duration time{};        // Its clock's first instant.
  };
  using Keyframes = std::map<StepIndex, Kept>;
  class Appraiser;

  [[nodiscard]] bool keeps_past() const { return (settings_.seekable || settings_.rollback_window) && !given_up_; }
  [[nodiscard]] std::size_t log_bytes() const;
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] bool over_budget() const;
  void weigh(Keyframes::iterator at);
  void erase_keyframes(Keyframes::iterator first, Keyframes::iterator last);
  void erase_arrivals(StepIndex first, StepIndex last);
  [[nodiscard]] bool may_forget_oldest(Duration needed_from) const;
  void forget_oldest();
  void drop_spares(const Appraiser& appraiser);
  void thin(const Appraiser& appraiser);

  Settings settings_;
  Starts starts_ = Starts::any;
  bool given_up_ = false;
  StepIndex last_ = 0;
  Keyframes keyframes_;
  std::map<StepIndex, Arrivals> arrivals_;
  std::size_t keyframe_bytes_ = 0;
  std::size_t arrival_bytes_ = 0;
  std::size_t added_since_thinning_ = 0;
  std::vector<DiscardMark> discards_;
  PlotBook plots_;
  MarkBook marks_;
  Arrivals nothing_;
};

}  // namespace tactus
