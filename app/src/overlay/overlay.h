#pragma once

#include <tactus/render/image.h>
#include <tactus/runner/runner.h>

#include <functional>
#include <optional>
#include <string>

#include "app/src/overlay/inspector.h"
#include "app/src/overlay/state_panel.h"
#include "app/src/overlay/time_panel.h"
#include "app/src/overlay/timeline_bar.h"

namespace tactus {

class OutputFile;

enum class DebugKey {
  overlay,
  debug_drawing,
  pause,
  restart,
  step_back,
  step,
  screenshot,
  quick_save,
  quick_load,
  record_timeline,
  free_camera
};

/// Whether the overlay and its keys are on. A replay that has left its recording gets them in any build, since it may
/// have paused.
inline bool has_debug_tools(const Runner& runner) {
  return runner.config().debug_tools.value_or(false) || !runner.departures().empty();
}

/// What a key does while the debug tools are on.
std::optional<DebugKey> debug_key(Key key, bool shift);

/// Those that came after release 0.1 do, since an app may be using them.
inline bool reaches_app(DebugKey key) { return key > DebugKey::screenshot; }

/// Whether holding the key does it again and again.
inline bool repeats(DebugKey key) { return key == DebugKey::step || key == DebugKey::step_back; }

/// The debug tools: a panel at the right, the timeline along the bottom, and the debug keys.
class Overlay {
 public:
  /// Lays the overlay out in the current Dear ImGui frame, if the runner has the debug tools on.
  void show(Runner& runner, const GraphicsReport& graphics);
  void obey(Runner& runner, DebugKey key);

  /// Whether a click on the scene is the overlay's.
  [[nodiscard]] bool picking() const { return inspector_.picking(); }
  /// Whether a captured cursor should be let go, so that the overlay can be used.
  [[nodiscard]] bool needs_cursor(const Runner& runner) const;
  /// Whether the screenshot key is waiting for `save_picture`.
  [[nodiscard]] bool wants_picture() const { return wants_picture_; }
  void save_picture(const Runner& runner, const Image& picture);

 private:
  [[nodiscard]] bool visible(const Runner& runner) const;
  void show_panel(Runner& runner, const GraphicsReport& graphics);
  void show_timeline(Runner& runner);
  void save(const Runner& runner, std::string_view extension, const std::function<void(const OutputFile&)>& write);
  /// Shows and logs what `work` returns or throws.
  void attempt(const Runner& runner, const std::function<std::string()>& work);

  Inspector inspector_;
  StatePanel state_;
  TimelineBar timeline_;
  std::optional<std::int64_t> memory_;
  double memory_read_at_ = -1;
  std::string notice_;
  float notice_seconds_ = 0;
  bool hidden_ = false;
  bool had_reason_ = false;
  bool wants_picture_ = false;
};

}  // namespace tactus
