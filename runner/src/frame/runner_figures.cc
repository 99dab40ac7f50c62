// Runner: looking in.

#include <tactus/runner/runner.h>

#include "runner/src/frame/frame_meter.h"
#include "runner/src/frame/step_loop.h"

namespace tactus {

TimelineInfo Runner::timeline() const {
  forbid_in_step("timeline");
  if (match_->attached()) return {.first = step(), .last = step(), .budget = config_.timeline_budget};
  TimelineInfo info = session_->playhead().reach();
  info.replaying = !session_->feed().live(session_->clock());
  return info;
}

std::span<const DiscardMark> Runner::discards() const {
  forbid_in_step("discards");
  return session_->timeline().discards();
}

std::span<const Plot> Runner::plots() const {
  forbid_in_step("plots");
  return session_->timeline().plots().plots();
}

std::string Runner::plots_csv() const {
  forbid_in_step("plots_csv");
  return session_->timeline().plots().csv();
}

std::span<const TimelineMark> Runner::marks() const {
  forbid_in_step("marks");
  return session_->timeline().marks().marks();
}

bool Runner::replaying() const { return session_->feed().replay() != nullptr; }

std::span<const Departure> Runner::departures() const {
  forbid_in_step("departures");
  return session_->findings().departures();
}

const std::optional<StepFailure>& Runner::failure() const {
  forbid_in_step("failure");
  return session_->findings().failure();
}

Scene& Runner::scene() { return session_->stepper().scene(); }
Callbacks& Runner::app() { return session_->stepper().app(); }
const Config& Runner::config() const { return config_; }
StepIndex Runner::step() const { return session_->clock().step(); }
Duration Runner::time() const { return session_->clock().start(); }
Duration Runner::next_step_time() const { return session_->clock().first_instant(); }
Hash Runner::hash() const { return session_->stepper().hash().whole(); }
std::vector<StateField> Runner::app_state() const { return list_state(session_->stepper().app_state()); }
std::string Runner::trace() const { return trace_->json(config_.title); }

StepIndex Runner::confirmed_step() const {
  forbid_in_step("confirmed_step");
  return match_->attached() ? match_->confirmed_step() : session_->confirmed_step();
}

Hash Runner::confirmed_hash() const {
  forbid_in_step("confirmed_hash");
  return match_->attached() ? match_->confirmed_hash() : session_->confirmed_hash();
}

float Runner::blend() const {
  forbid_in_step("blend");
  return session_->stepper().presentation().blend();
}

std::span<const FrameRecord> Runner::history() const {
  forbid_in_step("history");
  return meter_->history();
}

std::string Runner::dump() const {
  Stepper& stepper = session_->stepper();
  return dump_state([&](State& state) {
    dump_nodes(stepper.scene(), state);
    state.group("app", [&] { stepper.app_state()(state); });
  });
}

Stats Runner::stats() const {
  forbid_in_step("stats");
  const Simulation& simulation = session_->stepper().simulation();
  const PhysicsCounts physics = simulation.physics().counts();
  Stats stats{.frames = status_->frames(),
              .step = step(),
              .time = time(),
              .ledger = pacer_->scheduler().ledger(),
              .manual_steps = steps_->single_steps(),
              .rerun_steps = session_->playhead().rerun_steps() + match_->counts().rerun_steps,
              .rollbacks = session_->rollbacks() + match_->counts().rollbacks,
              .refused_events = session_->feed().refused(),
              .nodes = simulation.node_count(),
              .bodies = physics.bodies,
              .awake_bodies = physics.awake_bodies,
              .joints = physics.joints,
              .contacts = physics.contacts,
              .scheduled_events = simulation.events().size(),
              .players = simulation.player_count()};
  meter_->report(stats);
  return stats;
}

}  // namespace tactus
