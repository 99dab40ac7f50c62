#pragma once

#include <tactus/core/time.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tactus {

/// Where host time went. After every frame, `offered == consumed + discarded + pending`, exactly.
struct Ledger {
  Duration offered{};    ///< Unpaused host time, times the time scale.
  Duration consumed{};   ///< The steps that were scheduled and run.
  Duration discarded{};  ///< Whole steps over the cap, which never ran.
  Duration pending{};    ///< A fraction of a step, and any steps that the frame budget put off.
  Duration paused{};   ///< Host time that was not offered: paused, seeking, loading, hidden or in a debugger. Unscaled.
  Duration waiting{};  ///< Host time that was not offered because a match had to wait for a peer. Unscaled.

  /// Exact equality.
  friend bool operator==(const Ledger&, const Ledger&) = default;
};

/// What each stage of a frame cost.
struct StageTimes {
  Duration poll{};      ///< Reading input.
  Duration update{};    ///< `App::update`.
  Duration schedule{};  ///< Commands, rollback and the ledger.
  Duration simulate{};  ///< The steps.
  Duration draw{};      ///< `App::view`, gathering and drawing.
  Duration present{};   ///< Showing the picture and waiting for the next frame.
};

/// One frame.
struct FrameRecord {
  Duration host_time{};  ///< Since the frame before.
  Duration consumed{};   ///< By its scheduled steps.
  Duration discarded{};  ///< Over the cap.
  int steps = 0;         ///< Scheduled steps that it ran.
  StageTimes stages{};   ///< What it cost.
  Duration physics{};    ///< The part of `stages.simulate` that physics took. Measured only with the debug tools.
  Duration app{};        ///< Likewise the app's `event`, `step` and `after_step`.
};

/// Why time is being discarded.
enum class Overload {
  none,                 ///< None was in the last second.
  steps_too_dear,       ///< A step costs about as much host time as it stands for, or more.
  drawing_too_slow,     ///< Steps could keep up, but frames are so long that they need more than the cap.
  stall,                ///< One long frame.
  time_scale_too_high,  ///< Frames would keep up with real time, but at this time scale they need more than the cap.
};

/// The cause in a few words, such as "steps are too expensive".
std::string_view cause_of(Overload overload);
/// What helps, in a sentence or two. It never advises raising the cap when steps are too expensive.
std::string_view advice_for(Overload overload);

/// A Runner's figures.
struct Stats {
  std::int64_t frames = 0;          ///< Finished so far.
  StepIndex step = 0;               ///< The next step to run.
  Duration time{};                  ///< Simulation time.
  Ledger ledger{};                  ///< Where host time went.
  StepIndex manual_steps = 0;       ///< Single steps, which are outside the ledger.
  StepIndex rerun_steps = 0;        ///< Steps run again by seeks, rollbacks and checks, likewise.
  int max_steps_in_frame = 0;       ///< The most scheduled steps that a frame has run.
  std::int64_t rollbacks = 0;       ///< How often late events made it simulate again.
  std::int64_t refused_events = 0;  ///< Posts that came too late or found no room.

  FrameRecord last_frame{};            ///< The latest finished frame.
  StageTimes stages{};                 ///< The mean over the last second.
  double frame_rate = 0;               ///< Frames a host second, over the last second.
  double real_speed = 0;               ///< Simulated seconds a host second, over the last second.
  Duration step_cost{};                ///< The mean over the last second.
  Duration discarded_last_second{};    ///< Of host time, counted back from the latest frame.
  Overload overload = Overload::none;  ///< Why that was discarded.

  std::size_t nodes = 0;             ///< Simulated nodes.
  std::size_t bodies = 0;            ///< Bodies of every kind.
  std::size_t awake_bodies = 0;      ///< Those being simulated.
  std::size_t joints = 0;            ///< Joints.
  std::size_t contacts = 0;          ///< Touching pairs with one of them awake.
  std::size_t scheduled_events = 0;  ///< That the simulation is waiting for.

  Duration physics_cost{};  ///< The part of `step_cost` that physics takes. Measured only with the debug tools.
  Duration app_cost{};      ///< Likewise the app's `event`, `step` and `after_step`.
  std::size_t players = 0;  ///< In the simulation.
};

/// Time that was discarded just before a step.
struct DiscardMark {
  StepIndex step = 0;  ///< The step that ran next.
  Duration time{};     ///< How much.
};

/// How far a Runner can go back and forward.
struct TimelineInfo {
  bool enabled = false;       ///< Whether it can go back at all.
  bool replaying = false;     ///< Whether steps come from the past or a recording, so that live input is ignored.
  StepIndex first = 0;        ///< The earliest step that can be sought.
  StepIndex last = 0;         ///< The latest.
  std::size_t keyframes = 0;  ///< Snapshots held.
  std::size_t bytes = 0;      ///< Held in all.
  std::size_t budget = 0;     ///< The most that it will hold.
  /// Where a seek is going, while it takes several frames to get there. Only with Bullet, and only in a window.
  std::optional<StepIndex> destination{};
};

/// One point of a curve.
struct PlotPoint {
  StepIndex step = 0;  ///< The step that plotted it.
  double value = 0;    ///< What it plotted.
};

/// A curve that steps draw with Step::plot.
struct Plot {
  std::string name{};               ///< As given.
  std::vector<PlotPoint> points{};  ///< In order of step: the latest that fit, up to the timeline's end.
};

}  // namespace tactus
