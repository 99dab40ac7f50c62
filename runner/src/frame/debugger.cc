#include "runner/internal/debugger.h"

#include "runner/src/debug/debug_tools.h"
#include "runner/src/debug/handover.h"
#include "runner/src/debug/value_edit.h"
#include "runner/src/frame/command_queue.h"
#include "runner/src/step/edits.h"

namespace tactus {

Presentation& Debugger::presentation() const { return runner_.session_->stepper().presentation(); }
NodeId Debugger::chosen() const { return runner_.tools_->examiner.node(); }
void Debugger::choose(NodeId node) const { runner_.tools_->examiner.choose(node); }
const StepAccount* Debugger::account() const { return runner_.tools_->examiner.account(); }
std::span<const std::string> Debugger::trail() const { return runner_.tools_->examiner.trail(); }

void Debugger::trace_back() const {
  if (runner_.refused_in_match("seek")) return;
  runner_.pause();
  runner_.commands_->give([&examiner = runner_.tools_->examiner] { examiner.trace_back(); });
}

std::vector<StateRow> Debugger::state_rows(const StateQuery& query) const {
  Stepper& stepper = runner_.session_->stepper();
  std::vector<StateRow> rows;
  with_edits(stepper.app_state(), runner_.session_->feed().queue().waiting_edits(),
             [&] { rows = list_state_tree(stepper.app_state(), query, stepper.simulation()); });
  return rows;
}

void Debugger::edit_value(ValueNumber number, std::string_view text) const {
  if (runner_.timeline().replaying) fail("the past cannot be edited: take over first");
  const StateFunction& app_state = runner_.session_->stepper().app_state();
  ArrivalQueue& queue = runner_.session_->feed().queue();
  with_edits(app_state, queue.waiting_edits(), [&] { queue.add_edit(edit_of_value(app_state, number, text)); });
}

void Debugger::maybe_load(const std::function<bool()>& work) const { runner_.pacer_->off_the_clock_if(work); }

void Debugger::pause_for(std::string_view reason) const {
  runner_.session_->findings().pause_at(runner_.step(), reason);
  runner_.pause();
}

void Debugger::write_run(const std::filesystem::path& path) const {
  const Replay* replay = runner_.session_->feed().replay();
  if (replay == nullptr && !runner_.session_->scribe().copy_recording(path)) runner_.record_timeline(path.string());
  if (replay != nullptr) copy_with_ending(replay->recording().name(), path, {});
}

Bytes Debugger::handover() const {
  Bytes bytes;
  runner_.commands_->give([&] { bytes = write_handover(*runner_.tools_); });
  return bytes;
}

void Debugger::take_handover(std::span<const std::byte> handover, bool skips) const {
  runner_.commands_->give([&] { read_handover(handover, *runner_.tools_, skips); });
}

bool Debugger::try_step(StepIndex step) const {
  Playhead& playhead = runner_.session_->playhead();
  const StepIndex present = runner_.step();
  if (step < present || step >= playhead.reach().last) return false;
  runner_.commands_->give([&] {
    playhead.run_to(step + 1);
    playhead.go_to(present);
  });
  return true;
}

void Debugger::go_live_at_end(std::vector<TimedInput> script) const {
  runner_.commands_->give([&] { runner_.session_->go_live_at_end(std::move(script)); });
}

std::optional<Debugger::GhostStatus> Debugger::ghost() const {
  const detail::DebugTools& tools = *runner_.tools_;
  if (!tools.ghost) return std::nullopt;
  return GhostStatus{tools.ghost->covers(runner_.step()), tools.ghost_pieces, tools.shows_ghost};
}

void Debugger::show_ghost(bool shown) const { runner_.tools_->shows_ghost = shown; }

}  // namespace tactus
