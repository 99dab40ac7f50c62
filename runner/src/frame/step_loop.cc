#include "runner/src/frame/step_loop.h"

namespace tactus::detail {

void StepLoop::run_due(FrameRecord& frame) {
  const Scheduler& scheduler = pacer_.scheduler();
  const Duration consumed_before = scheduler.ledger().consumed;
  const bool alone = !match_.attached();
  if (!alone) run_due_in_match(frame);
  while (alone && !pacer_.paused() && may_step() &&
         pacer_.book_step(session_.feed().rate(session_.clock()), frame.steps)) {
    ++frame.steps;
    run_step();
  }
  if (status_.finished() || status_.in_last_frame()) conclude();
  session_.scribe().flush();
  frame.consumed = scheduler.ledger().consumed - consumed_before;
  // Until another step runs, drawing never goes back: not after a pause, and not when steps grow longer.
  Presentation& presentation = session_.stepper().presentation();
  presentation.set_blend(pacer_.paused() ? 1
                                         : std::max(scheduler.fraction(), frame.steps > 0 ? 0 : presentation.blend()));
}

void StepLoop::run_due_in_match(FrameRecord& frame) {
  while (!status_.finished() && match_.room() > 0 && pacer_.book_step(match_.rate(), frame.steps)) {
    ++frame.steps;
    match_.advance();
  }
  if (const std::optional<int> status = match_.send(pacer_.now())) status_.quit(*status);
}

void StepLoop::receive() {
  if (match_.attached()) {
    match_.receive(pacer_.now());
    if (match_.begun()) pacer_.set_paused(false);
    return;
  }
  session_.receive();
  heed_finish();
  heed_findings();
}

void StepLoop::conclude() {
  match_.detach();
  if (status_.failed()) return;
  if (const std::optional<int> finish = session_.confirm(true)) status_.finish(*finish);
}

void StepLoop::heed_finish() {
  const std::optional<int> finish = session_.confirm(false);
  // A recording shows its last step for as long as the user likes.
  if (finish && !(session_.feed().replay() != nullptr && host_.interactive())) status_.finish(*finish);
}

void StepLoop::travel() {
  constexpr Duration slice = std::chrono::milliseconds(100);
  const bool spread = host_.interactive() && pacer_.paused() && !session_.stepper().restores_exactly();
  spread ? session_.travel(slice) : session_.arrive();
}

void StepLoop::run_single() {
  session_.arrive();
  session_.receive();
  if (!may_step()) return;
  session_.note(Command::single_step);
  ++single_steps_;
  run_step();
  session_.stepper().presentation().set_blend(1);
}

bool StepLoop::may_step() {
  if (status_.finished()) return false;
  const bool was_paused = pacer_.paused();
  const bool has_step = session_.has_next_step();
  heed_findings();  // A take may have begun with a departure.
  if (has_step) return pacer_.paused() == was_paused;
  if (host_.interactive()) {
    pacer_.set_paused(true);
  } else {
    status_.quit(0);
  }
  return false;
}

void StepLoop::run_step() {
  session_.findings().forget_reason();
  if (!session_.advance()) return heed_findings();
  status_.count_step();
  heed_finish();
  Stepper& stepper = session_.stepper();
  PauseCondition& condition = session_.app().pause_condition();
  if (condition.fires(stepper.scene(), stepper.wall())) {
    session_.findings().pause_at(session_.clock().step(), condition.reason());
  }
  heed_findings();
}

void StepLoop::heed_findings() {
  if (session_.findings().take_pause() && pacer_.set_paused(true)) session_.note(Command::pause);
}

}  // namespace tactus::detail
