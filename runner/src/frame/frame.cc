#include <tactus/runner/frame.h>

#include "runner/src/frame/runner_parts.h"

namespace tactus {

Frame::Frame(Runner& owner)
    : runner(owner),
      scene(owner.scene()),
      visuals(scene.visuals()),
      input(owner.parts_->input.input()),
      index(owner.parts_->frames - owner.parts_->per_app().first_frame.value_or(owner.parts_->frames)),
      dt(static_cast<float>(to_seconds(owner.parts_->latest_host_time))) {}

Zone Frame::zone(std::string_view name) { return runner.parts_->trace.zone(name); }

std::any& Frame::edit_slot(std::string_view name) {
  return runner.parts_->edits.slot(name, runner.parts_->director.stepper().app_state());
}

bool Frame::begin_edit(std::string_view name, StateFunction visit_copy) {
  return runner.parts_->edits.open(name, std::move(visit_copy));
}

void Frame::watch_edit(std::string_view name) { runner.parts_->edits.watch(name, *runner.parts_->inbox); }

}  // namespace tactus
