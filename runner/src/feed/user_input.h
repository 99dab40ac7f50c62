#pragma once

#include "runner/internal/arrival.h"
#include "scene/internal/input_context.h"

namespace tactus::detail {

/// The one owner of what the user holds. Frames read it; steps are sent its changes, which wait here, bounded however
/// long no step runs. What a step sees as held is simulation state, and follows from those changes and from scripts.
class UserInput {
 public:
  explicit UserInput(bool reaches_steps) : reaches_steps_(reaches_steps) {}

  /// Where the host and Runner::inject put events for the next frame.
  [[nodiscard]] std::vector<InputEvent>& incoming() { return incoming_; }
  /// Starts a frame with those events. Throws if one is out of range.
  void begin_frame();
  /// Starts a frame in which the user does nothing.
  void begin_idle_frame() { frame_.begin(); }
  [[nodiscard]] const Input& input() const { return frame_.input(); }

  /// Moves the waiting changes to their place in `out`, the arrivals of the step that starts at `first`.
  void take(Duration first, Arrivals& out);
  /// While the past is shown: keeps only releases, so that no key sticks, and where the cursor and the sticks are.
  void drop_presses();
  void drop_all() { waiting_.clear(); }
  /// For steps that have seen another history: releases the keys that they hold and the user does not, and puts the
  /// cursor and the sticks where the user has them.
  void reconcile(const InputContext& steps);

 private:
  void send(const InputEvent& event);
  void fold_taps(Key key);

  bool reaches_steps_;
  std::vector<InputEvent> incoming_;
  InputContext frame_;
  std::vector<InputEvent> waiting_;
};

}  // namespace tactus::detail
