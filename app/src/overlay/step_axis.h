#pragma once

#include <tactus/runner/runner.h>

#include "app/src/overlay/look/widgets.h"

namespace tactus {

/// Lays steps along an area.
struct StepAxis {
  Area area;
  StepIndex first;
  StepIndex last;

  [[nodiscard]] float x_of(StepIndex step) const;
  [[nodiscard]] StepIndex step_at(float x) const;
  [[nodiscard]] bool shows(StepIndex step) const { return step >= first && step <= last; }
};

/// The part of the timeline that the scrubber and the curves show.
class TimelineZoom {
 public:
  /// Once a frame. It keeps inside the timeline, and follows the present step when that moves out of view.
  void update(const TimelineInfo& timeline, StepIndex present);
  [[nodiscard]] StepAxis along(const Area& area) const { return {area, first_, last_}; }
  [[nodiscard]] bool zoomed() const { return width_.has_value(); }
  void show_all() { width_.reset(); }

  /// For the last item, which has this axis: the wheel zooms, the right button slides and the left one seeks.
  void handle_mouse(Runner& runner, const StepAxis& axis, bool zooms = true);

 private:
  std::optional<double> width_;  // In steps.
  double left_ = 0;
  StepIndex first_ = 0;
  StepIndex last_ = 0;
  StepIndex present_ = 0;
};

}  // namespace tactus
