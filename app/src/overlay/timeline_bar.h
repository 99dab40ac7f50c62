#pragma once

#include "app/src/overlay/step_axis.h"

namespace tactus {

/// The strip along the bottom of the overlay: buttons, the scrubber, and the app's curves on the same axis.
class TimelineBar {
 public:
  /// Fills the current Dear ImGui window.
  void show(Runner& runner);
  /// Whether the user has asked for the curves as CSV since the last call.
  [[nodiscard]] bool take_export_request() { return std::exchange(export_requested_, false); }

 private:
  void show_buttons(Runner& runner, const TimelineInfo& timeline);
  void show_plot_buttons(const Runner& runner);

  TimelineZoom zoom_;
  bool plots_open_ = true;
  bool export_requested_ = false;
};

}  // namespace tactus
