#include "runner/src/frame/soundtrack.h"

namespace tactus::detail {

void Soundtrack::heed_restart() {
  if (std::exchange(app_, session_.app().replacements()) != session_.app().replacements()) run_.start_over();
}

Audio& Soundtrack::audio() {
  heed_restart();
  return run_.audio();
}

void Soundtrack::follow_steps() {
  heed_restart();
  const Scheduler& scheduler = pacer_.scheduler();
  run_.pass({pacer_.latest_host_time(), pacer_.offered_time() ? scheduler.time_scale() : 0,
             session_.clock().start() + scheduler.ledger().pending});
  const CueBook::Lists& cues = session_.cues().shown();
  for (const auto* list : {&cues.fresh, &cues.confirmed}) {
    for (const Cue& cue : *list) run_.note_cue(cue.id, cue.time);
  }
  for (const Cue& cue : cues.withdrawn) run_.withdraw(cue.id);
}

void Soundtrack::follow_view() {
  run_.settle(run_.has_voices() ? session_.stepper().presentation().drawn_view().pose : Pose{});
}

}  // namespace tactus::detail
