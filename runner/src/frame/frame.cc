#include <tactus/runner/frame.h>

#include "runner/src/frame/pacer.h"
#include "runner/src/frame/presenter.h"
#include "runner/src/frame/run_status.h"
#include "runner/src/frame/soundtrack.h"

namespace tactus {

Frame::Frame(Runner& owner)
    : runner(owner),
      scene(owner.scene()),
      visuals(scene.visuals()),
      input(owner.user_->input()),
      index(owner.session_->app().own_frame(owner.status_->frames())),
      dt(static_cast<float>(to_seconds(owner.pacer_->latest_host_time()))),
      cues(owner.session_->cues().shown().fresh),
      withdrawn_cues(owner.session_->cues().shown().withdrawn),
      confirmed_cues(owner.session_->cues().shown().confirmed),
      window(owner.window_),
      audio(owner.sound_->audio()) {}

void Frame::withhold_input() { runner.user_->withhold(); }

Zone Frame::zone(std::string_view name) { return runner.trace_->zone(name); }

std::any& Frame::edit_slot(std::string_view name) {
  return runner.presenter_->edits().slot(name, runner.session_->stepper().app_state());
}

bool Frame::begin_edit(std::string_view name, StateFunction visit_copy) {
  return runner.presenter_->edits().open(name, std::move(visit_copy));
}

void Frame::watch_edit(std::string_view name) { runner.presenter_->edits().watch(name); }

}  // namespace tactus
