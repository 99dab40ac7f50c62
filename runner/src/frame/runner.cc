// Runner: one frame.

#include <tactus/runner/runner.h>

#include "runner/src/debug/debug_tools.h"
#include "runner/src/frame/command_queue.h"
#include "runner/src/frame/frame_meter.h"
#include "runner/src/frame/presenter.h"
#include "runner/src/frame/soundtrack.h"
#include "runner/src/frame/step_loop.h"

namespace tactus {
namespace {

Config decided(Launch& launch, const Host& host) {
  launch.settle();
  Config config = std::move(launch.config);
  validate(config);
  config.script = detail::with_actions(config);
  config.debug_tools = config.debug_tools.value_or(false);
  config.timeline = config.timeline.value_or(*config.debug_tools || (!config.replay.empty() && host.interactive()));
  return config;
}

}  // namespace

Runner::Runner(Launch launch, Host& host, Clock& clock)
    : config_(decided(launch, host)),
      window_(config_),
      host_(host),
      trace_(std::make_unique<Trace>(clock, config_.trace, config_.debug_tools.value_or(false))),
      user_(std::make_unique<detail::UserInput>(config_)),
      session_(std::make_unique<detail::Session>(std::move(launch.app), std::move(launch.make_app), config_, *user_,
                                                 clock, *trace_, host.interactive())),
      tools_(std::make_unique<detail::DebugTools>(*session_)),
      match_(std::make_unique<detail::Prediction>(*session_, config_)),
      status_(std::make_unique<detail::RunStatus>(config_)),
      pacer_(std::make_unique<detail::Pacer>(clock, config_)),
      commands_(std::make_unique<detail::CommandQueue>(*pacer_, *status_)),
      steps_(std::make_unique<detail::StepLoop>(*session_, *match_, *pacer_, *status_, host)),
      presenter_(std::make_unique<detail::Presenter>(*this, *session_, host, *trace_, config_)),
      meter_(std::make_unique<detail::FrameMeter>(clock, *trace_, config_.log)),
      sound_(std::make_unique<detail::Soundtrack>(*session_, *pacer_,
                                                  AudioSettings{host.interactive(), config_.audio_out, config_.log})),
      poster_(session_->feed().queue().mailbox()) {
  if (!config_.load.empty()) release_saved_keys();
  steps_->heed_findings();
}

Runner::~Runner() {
  try {
    shutdown();
  } catch (const std::exception& error) {
    config_.log.error(error.what());
  }
}

bool Runner::frame() {
  if (finished()) return false;
  const detail::CommandQueue::Hold hold(*commands_);
  const Zone zone = trace_->zone("frame", status_->frames());
  status_->guard([&] {
    poll();
    update();
    schedule();
    simulate();
    draw(host_.draws());
    present();
  });
  return !finished();
}

void Runner::poll() {
  if (!pacer_->started()) {
    presenter_->prepare();
    pacer_->start();
  }
  meter_->begin_frame();
  const auto stage = meter_->stage("poll", &StageTimes::poll);
  host_.poll(*this, user_->incoming());
  presenter_->fit_window();
  user_->begin_frame();
}

void Runner::update() {
  const auto stage = meter_->stage("update", &StageTimes::update);
  session_->app().note_update(status_->frames());
  presenter_->update();
  user_->pass_to_steps();
}

void Runner::schedule() {
  const auto stage = meter_->stage("schedule", &StageTimes::schedule);
  commands_->run_waiting();
  if (session_->playhead().destination()) pacer_->off_the_clock([&] { steps_->travel(); });
  steps_->receive();
  FrameRecord& frame = meter_->frame();
  pacer_->read_clock(
      rate(), frame,
      match_->attached() ? std::optional(detail::MatchPace{match_->speed(), match_->room()}) : std::nullopt);
  if (frame.discarded > Duration::zero()) {
    session_->timeline().mark_discard(step(), frame.discarded);
    trace_->mark("discard", frame.discarded);
  }
}

void Runner::simulate() {
  const auto stage = meter_->stage("simulate", &StageTimes::simulate);
  FrameRecord& frame = meter_->frame();
  const Duration physics = trace_->spent(Trace::Spender::physics), app = trace_->spent(Trace::Spender::app);
  steps_->run_due(frame);
  frame.physics = trace_->spent(Trace::Spender::physics) - physics;
  frame.app = trace_->spent(Trace::Spender::app) - app;
  session_->cues().publish();
  sound_->follow_steps();
}

void Runner::draw(bool wanted) {
  const auto stage = meter_->stage("draw", &StageTimes::draw);
  if (pacer_->paused() && !status_->failed() && tools_->examiner.behind()) {
    pacer_->off_the_clock([&] { tools_->examiner.catch_up(); });
  }
  if (wanted) tools_->draw();
  session_->app().note_view(status_->frames());
  presenter_->draw(user_->input(), meter_->frame().host_time, wanted);
  sound_->follow_view();
}

void Runner::present() {
  {
    const auto stage = meter_->stage("present", &StageTimes::present);
    host_.present();
  }
  const Scheduler& scheduler = pacer_->scheduler();
  meter_->end_frame({scheduler.rate(), scheduler.max_steps(), scheduler.time_scale()});
  status_->count_frame();
}

void Runner::draw_latest() {
  const detail::CommandQueue::Hold hold(*commands_);
  meter_->begin_frame();
  user_->begin_idle_frame();
  presenter_->fit_window();
  session_->stepper().presentation().set_blend(1);
  session_->cues().set_hidden(true);
  status_->guard([&] { draw(true); });
  session_->cues().set_hidden(false);
}

void Runner::shutdown() {
  if (commands_->held()) fail("Runner::shutdown cannot be called during a frame: use quit()");
  quit();
  meter_->flush();
  status_->guard([&] {
    try {
      steps_->conclude();
    } catch (...) {
      session_->shut_down();
      throw;
    }
    session_->shut_down();
    sound_->finish();
  });
}

detail::SharedRun& detail::SharedRun::of(const Runner& runner) {
  runner.forbid_in_step("match");
  return *runner.match_;
}

void detail::SharedRun::give(Runner& runner, std::function<void()> command, Then then) {
  runner.match_->expect(then);
  runner.commands_->give([&runner, command = std::move(command)] {
    runner.match_->begin_expected();
    command();
  });
}

}  // namespace tactus
