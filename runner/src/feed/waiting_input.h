#pragma once

#include "runner/internal/arrival.h"

namespace tactus::detail {

/// The user's changes that no step has had yet. They are bounded, however long no step runs.
class WaitingInput {
 public:
  void add(const InputEvent& event);
  /// Moves them to their place in `out`, the arrivals of the step that starts at `first`.
  void take(Duration first, Arrivals& out);
  /// While the past is shown: keeps only releases, so that no key sticks, and where the cursor and the sticks are.
  void drop_presses();
  void clear() { waiting_.clear(); }

 private:
  void add_action(const InputEvent& event);
  void fold_taps(Key key);

  std::vector<InputEvent> waiting_;
};

}  // namespace tactus::detail
