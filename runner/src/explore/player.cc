#include "runner/src/explore/player.h"

#include <tactus/runner/explore.h>

namespace tactus {
namespace {

template <class Items>
const auto& any_of_these(const Items& items, Random& random) {
  return *std::next(items.begin(), random.integer(0, static_cast<int>(items.size()) - 1));
}

// Mostly all the way, as sticks are used. The rest are hundredths, which read well in a script.
float axis_position(PadAxis axis, Random& random) {
  const float size = random.chance(0.6f) ? 1 : static_cast<float>(random.integer(0, 100)) / 100;
  return axis < PadAxis::left_trigger && size > 0 && random.chance(0.5f) ? -size : size;
}

Vec2 whole_point(Random& random, glm::ivec2 low, glm::ivec2 high) {
  const int x = random.integer(low.x, high.x);
  return Vec2(x, random.integer(low.y, high.y));
}

}  // namespace

Control Control::of(const InputEvent& event) {
  using Kind = InputEvent::Kind;
  if (event.kind == Kind::axis) return {.kind = Kind::axis, .axis = event.axis, .pad = event.pad};
  if (event.kind == Kind::action) return {.kind = Kind::action, .pad = event.pad, .action = event.action};
  const bool is_key = event.kind <= Kind::up || event.kind == Kind::taps;
  return is_key ? Control{.key = event.key} : Control{.kind = event.kind};
}

RandomPlayer::RandomPlayer(const Controls& controls, StandIn& stand_in, Random random,
                           std::optional<std::size_t> most_moves)
    : controls_(controls),
      stand_in_(stand_in),
      random_(random),
      moves_left_(most_moves.value_or(SIZE_MAX)),
      frugal_(most_moves.has_value()),
      pace_(any_of_these(std::array{0.06f, 0.15f, 0.35f, 0.9f}, random_) * (frugal_ ? 2 : 1)),
      tap_share_(any_of_these(std::array{0.1f, 0.5f, 0.9f}, random_)),
      haste_(any_of_these(std::array{0.0f, 0.0f, 0.05f, 0.3f}, random_)) {
  const float share = any_of_these(std::array{0.25f, 0.5f, 1.0f}, random_);
  for (const Control& control : controls.read) {
    if (random_.chance(share)) favourites_.push_back(control);
  }
  // An app that takes any key for a wrong one has felt them all, and they must not crowd the others out.
  const float felt_share = share * std::min(1.0f, 12.0f / static_cast<float>(controls.felt.size() + 1));
  for (const Control& control : controls.felt) {
    if (random_.chance(felt_share)) favourites_.push_back(control);
  }
  next_move_ = stand_in.step() + steps_of(0, random_.chance(0.5f) ? 0.05f : pace_);
  for (const Key key : stand_in.stepper().simulation().input().held()) {
    if (random_.chance(frugal_ ? 0.2f : 0.6f)) releases_.emplace_back(stand_in.step() + steps_of(0, 0.7f), key_up(key));
  }
}

StepIndex RandomPlayer::steps_of(float least_seconds, float most_seconds) {
  const float seconds = least_seconds + random_.uniform() * (most_seconds - least_seconds);
  return static_cast<StepIndex>(seconds * static_cast<float>(stand_in_.app().clock().rate()));
}

void RandomPlayer::asked(const InputEvent& what, bool /*active*/) {
  const Control control = Control::of(what);
  if (std::ranges::find(read_now_, control) != read_now_.end()) return;
  read_now_.push_back(control);
  if (!controls_.read.contains(control) && learnt_.insert(control).second && !frugal_) favourites_.push_back(control);
}

void RandomPlayer::add(Moves& moves, const InputEvent& event) {
  if (moves_left_ == 0) return;
  --moves_left_;
  moves.push_back({stand_in_.step(), event});
}

bool RandomPlayer::holds(Key key, const Moves& moves) const {
  for (auto move = moves.rbegin(); move != moves.rend() && move->step == stand_in_.step(); ++move) {
    if (move->key() != nullptr && move->key()->key == key) return move->key()->kind == InputEvent::Kind::down;
  }
  return std::ranges::binary_search(stand_in_.stepper().simulation().input().held(), key);
}

void RandomPlayer::play(Moves& moves) {
  const StepIndex step = stand_in_.step();
  std::erase_if(releases_, [&](const auto& release) {
    if (release.first <= step) add(moves, release.second);
    return release.first <= step;
  });
  if (step < next_move_ || moves_left_ == 0) return;
  next_move_ = step + 1 + steps_of(0, 2 * pace_);
  do {
    const std::optional<Control> control = stand_in_.config().step_input ? choose() : std::nullopt;
    const bool posts = (!control || random_.chance(0.3f)) && improvise(moves);
    if (control && !posts) use(*control, moves);
  } while (moves_left_ > 0 && random_.chance(haste_));
}

std::optional<Control> RandomPlayer::choose() {
  // What the app asks about just now is likelier to matter than what it asked about in another state.
  if (!frugal_ && !read_now_.empty() && read_now_.size() < controls_.read.size() && random_.chance(0.4f)) {
    return any_of_these(read_now_, random_);
  }
  if (!favourites_.empty()) return any_of_these(favourites_, random_);
  const std::set<Control>& all = controls_.read.empty() ? controls_.felt : controls_.read;
  return all.empty() ? std::nullopt : std::optional(any_of_these(all, random_));
}

void RandomPlayer::use(const Control& control, Moves& moves) {
  using Kind = InputEvent::Kind;
  const PixelSize window = stand_in_.config().size;
  switch (control.kind) {
    case Kind::cursor: return add(moves, cursor_at(whole_point(random_, {0, 0}, {window.width, window.height})));
    case Kind::motion: return add(moves, mouse_motion(whole_point(random_, {-200, -80}, {200, 80})));
    case Kind::wheel: return add(moves, wheel_turn({0, random_.chance(0.5f) ? 1 : -1}));
    default: break;
  }
  const bool is_key = control.kind == Kind::down;
  InputEvent release = is_key ? key_up(control.key) : control.event();
  std::erase_if(releases_, [&](const auto& waiting) { return Control::of(waiting.second) == control; });
  if (is_key && holds(control.key, moves)) {
    add(moves, release);
    if (random_.chance(0.5f)) return;
  }
  InputEvent press = is_key ? key_down(control.key) : control.event({axis_position(control.axis, random_), 0});
  // An app asks each player for an action in the same words.
  if (const int players = stand_in_.config().local_players; control.kind == Kind::action && players > 1) {
    press.pad = release.pad = static_cast<Pad>(random_.integer(0, players - 1));
  }
  add(moves, press);
  if (frugal_ && random_.chance(0.7f)) return;
  if (is_key && random_.chance(haste_)) return add(moves, release);
  const StepIndex held = random_.chance(tap_share_) ? steps_of(0.03f, 0.12f) : steps_of(0.2f, 2.5f);
  releases_.emplace_back(stand_in_.step() + std::max<StepIndex>(held, 1), release);
}

bool RandomPlayer::improvise(Moves& moves) {
  Stepper& stepper = stand_in_.stepper();
  std::vector<EventData> events;
  const Wall::Scope side(stepper.wall(), Wall::Side::presentation, "improvise");
  try {
    Improvisation improvisation(stepper.scene(), random_, events);
    stepper.app().improvise(improvisation);
  } catch (...) {
    rethrow_from_callback("improvise", stand_in_.step());
  }
  for (EventData& event : events) moves.push_back({stand_in_.step(), std::move(event), Source::app});
  moves_left_ -= std::min(moves_left_, events.size());
  return !events.empty();
}

}  // namespace tactus
