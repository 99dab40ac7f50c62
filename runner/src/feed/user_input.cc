#include "runner/src/feed/user_input.h"

namespace tactus::detail {
namespace {

// Calls `visit` with each axis of each gamepad, as `input` has it.
template <class Visit>
void for_each_axis(const InputContext& input, const Visit& visit) {
  for (const Pad pad : {Pad::first, Pad::second, Pad::third, Pad::fourth}) {
    for (int number = 0; number <= static_cast<int>(PadAxis::right_trigger); ++number) {
      const auto axis = static_cast<PadAxis>(number);
      visit(pad_axis(axis, input.position(axis, pad), pad));
    }
  }
}

}  // namespace

std::span<const InputEvent> UserInput::translated(ActionMap& map, const InputEvent& event, int players) {
  translated_.clear();
  map.translate(event, bindings_, players, translated_);
  return translated_;
}

void UserInput::begin_frame() {
  frame_.begin();
  of_frame_.clear();
  of_frame_.swap(incoming_);
  for (const InputEvent& event : of_frame_) {
    validate(event);
    if (is_bound(event, bindings_)) frame_.apply(event);
    for (const InputEvent& each : translated(for_frames_, event, 1)) frame_.apply(each);
  }
}

void UserInput::pass_to_steps() {
  const bool withholds = std::exchange(withholds_, false), withheld = std::exchange(withheld_, withholds);
  if (withholds) return release_all();
  // Only the user's keys come up with the focus, not a script's.
  for (const InputEvent& event : of_frame_) event.kind == InputEvent::Kind::focus_lost ? release_keys() : send(event);
  if (!withheld) return;
  send_axes(frame_);
  if (input().cursor() != for_steps_.controls().input().cursor()) send(cursor_at(input().cursor()));
}

void UserInput::set_bindings(std::vector<Binding> bindings) {
  release_all();
  withheld_ = true;  // So that the sticks are sent again.
  for (const Action action : frame_.actions()) frame_.apply(action_at(action, 0));
  for_frames_ = {};
  bindings_ = std::move(bindings);
}

std::span<const InputEvent> UserInput::scripted(const InputEvent& event) {
  translated_.clear();
  for_scripts_.translate(event, config_.bindings, config_.local_players, translated_);
  return translated_;
}

void UserInput::send(const InputEvent& event) {
  if (!config_.step_input) return;
  for (const InputEvent& each : translated(for_steps_, event, config_.local_players)) waiting_.add(each);
}

void UserInput::release_keys() {
  const std::span<const Key> held = for_steps_.controls().held();
  for (const Key key : std::vector(held.begin(), held.end())) send(key_up(key));
}

void UserInput::release_all() {
  release_keys();
  send_axes({});
  for (const InputEvent& event : for_steps_.releases()) send(event);
}

void UserInput::send_axes(const InputContext& source) {
  for_each_axis(source, [&](const InputEvent& axis) {
    if (axis.value.x != for_steps_.controls().position(axis.axis, axis.pad)) send(axis);
  });
}

void UserInput::reconcile(const InputContext& steps) {
  for (const Key key : steps.held()) {
    if (!input().held(key)) waiting_.add(key_up(key));
  }
  std::vector<Action> actions = steps.actions();
  for (const Binding& binding : bindings_) actions.push_back(binding.action);
  for (const Action action : actions) {
    for (int seat = 0; seat < config_.local_players; ++seat) {
      const float value = for_steps_.value(action, static_cast<Pad>(seat));
      if (value != 0 || steps.value_of(action) != 0) waiting_.add(action_at(action, value, static_cast<Pad>(seat)));
    }
  }
  if (!config_.step_input) return;
  // Hosts report only changes of these, so the steps would not learn of them otherwise.
  const InputContext& sent = for_steps_.controls();
  if (sent.input().cursor() != steps.input().cursor()) waiting_.add(cursor_at(sent.input().cursor()));
  for_each_axis(sent, [&](const InputEvent& axis) {
    if (axis.value.x != steps.position(axis.axis, axis.pad) && !is_bound(axis, bindings_)) waiting_.add(axis);
  });
}

}  // namespace tactus::detail
