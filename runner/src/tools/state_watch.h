#pragma once

#include <tactus/core/state_io.h>

namespace tactus {

/// Catches a presentation callback that changes the app's simulation state.
class StateWatch {
 public:
  void before(const StateFunction& app_state) { save_state(app_state, before_); }
  /// If anything changed, puts it back and throws an Error that names the field.
  void after(const StateFunction& app_state);

 private:
  Bytes before_;
  Bytes after_;
};

}  // namespace tactus
