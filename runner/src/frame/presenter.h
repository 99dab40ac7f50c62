#pragma once

#include <tactus/runner/host.h>

#include "runner/src/step/edits.h"
#include "runner/src/step/session.h"
#include "runner/src/tools/state_watch.h"

namespace tactus::detail {

/// The presentation side of a frame: calls the app's `update`, `view` and `ui` behind the wall, and has the host draw.
class Presenter {
 public:
  /// All must outlive it. `runner` is only handed on, to the app and the host.
  Presenter(Runner& runner, Session& session, Host& host, Trace& trace, const Config& config);

  /// Before the first frame, so that what the host loads is not counted in it.
  void prepare();
  /// Tells the scene the size of the host's window.
  void fit_window();
  void update() { call(&Callbacks::update, "update"); }
  /// Lets the camera and the app settle the view, and then has the host draw it, if a picture is `wanted`.
  void draw(const Input& input, Duration host_time, bool wanted);

  [[nodiscard]] EditDesk& edits() { return edits_; }

 private:
  void call(void (Callbacks::*callback)(Frame&), std::string_view name);
  const DrawList& gather();

  Runner& runner_;
  Session& session_;
  Host& host_;
  Trace& trace_;
  EditDesk edits_;
  std::optional<StateWatch> watch_;
};

}  // namespace tactus::detail
