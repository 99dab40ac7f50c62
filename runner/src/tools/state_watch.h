#pragma once

#include "core/internal/state_bytes.h"

namespace tactus {

/// Catches a presentation callback that changes the app's simulation state.
class StateWatch {
 public:
  void before(const StateFunction& app_state) { before_.take(app_state); }
  /// If anything changed, puts it back and throws an Error that names the field.
  void after(const StateFunction& app_state);

 private:
  StateCopy before_;
};

}  // namespace tactus
