#include "runner/src/frame/presenter.h"

#include <tactus/runner/frame.h>

namespace tactus::detail {

Presenter::Presenter(Runner& runner, Session& session, Host& host, Trace& trace, const Config& config)
    : runner_(runner), session_(session), host_(host), trace_(trace), edits_(session.feed().queue()) {
  if (config.debug_tools.value_or(false) || config.check_determinism) watch_.emplace();
  fit_window();
}

void Presenter::prepare() {
  if (host_.draws()) host_.prepare(gather());
}

void Presenter::fit_window() { session_.stepper().presentation().set_window(host_.viewport().window); }

void Presenter::draw(const Input& input, Duration host_time, bool wanted) {
  Presentation& presentation = session_.stepper().presentation();
  const Replay* replay = session_.feed().replay();
  presentation.advance(input, host_time, replay != nullptr ? replay->view(session_.clock().step()) : std::nullopt);
  call(&Callbacks::view, "view");
  if (!wanted) return presentation.skip();
  host_.draw(runner_, gather(), [this] { call(&Callbacks::ui, "ui"); });
}

void Presenter::call(void (Callbacks::*callback)(Frame&), std::string_view name) {
  Stepper& stepper = session_.stepper();
  const Wall::Scope side(stepper.wall(), Wall::Side::presentation, name);
  if (watch_) watch_->before(stepper.app_state());
  try {
    Frame frame(runner_);
    (stepper.app().*callback)(frame);
    if (watch_) watch_->after(stepper.app_state());
  } catch (...) {
    rethrow_from_callback(name, session_.clock().step());
  }
  edits_.post_changes();
}

const DrawList& Presenter::gather() {
  const Zone zone = trace_.zone("gather");
  Presentation& presentation = session_.stepper().presentation();
  const Vec2 pixels = host_.viewport().pixels;
  presentation.update();
  return presentation.collect({static_cast<int>(pixels.x), static_cast<int>(pixels.y)});
}

}  // namespace tactus::detail
