#pragma once

#include "runner/src/feed/action_map.h"
#include "runner/src/feed/waiting_input.h"

namespace tactus::detail {

/// The one owner of what the user holds, and of the bindings. Frames read it; steps are sent its changes. What a step
/// sees as held is simulation state, and follows from those changes and from scripts.
class UserInput {
 public:
  /// `config` must outlive it.
  explicit UserInput(const Config& config) : config_(config), bindings_(config.bindings) {}

  /// Where the host and Runner::inject put events for the next frame.
  [[nodiscard]] std::vector<InputEvent>& incoming() { return incoming_; }
  /// Starts a frame with those events. Throws if one is out of range.
  void begin_frame();
  /// Starts a frame in which the user does nothing.
  void begin_idle_frame() { frame_.begin(); }
  [[nodiscard]] const Input& input() const { return frame_.input(); }
  /// As Frame::withhold_input.
  void withhold() { withholds_ = true; }
  /// After the app's `update`: sends the frame's events on, unless they have been withheld.
  void pass_to_steps();

  [[nodiscard]] const std::vector<Binding>& bindings() const { return bindings_; }
  void set_bindings(std::vector<Binding> bindings);
  /// What a script's event comes to, with the Config's bindings. Valid until the next call of anything.
  [[nodiscard]] std::span<const InputEvent> scripted(const InputEvent& event);

  // As WaitingInput's.
  void take(Duration first, Arrivals& out) { waiting_.take(first, out); }
  void drop_presses() { waiting_.drop_presses(); }
  void drop_all() { waiting_.clear(); }
  /// For steps that have seen another history: releases the keys that they hold and the user does not, and puts the
  /// cursor, the sticks and the actions where the user has them.
  void reconcile(const InputContext& steps);

 private:
  std::span<const InputEvent> translated(ActionMap& map, const InputEvent& event, int players);
  void send(const InputEvent& event);
  void release_keys();
  void release_all();
  /// Sends the axes of `source` that differ from those last sent.
  void send_axes(const InputContext& source);

  const Config& config_;
  std::vector<Binding> bindings_;
  std::vector<InputEvent> incoming_;
  std::vector<InputEvent> of_frame_;
  std::vector<InputEvent> translated_;
  InputContext frame_;
  ActionMap for_frames_, for_steps_, for_scripts_;
  WaitingInput waiting_;
  bool withholds_ = false;
  bool withheld_ = false;  // The last frame's was.
};

}  // namespace tactus::detail
