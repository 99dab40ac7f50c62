#pragma once

#include <set>

#include "runner/src/explore/stand_in.h"

namespace tactus {

/// A key, an axis, an action or a part of the mouse.
struct Control {
  InputEvent::Kind kind = InputEvent::Kind::down;  ///< `down` for any use of a key.
  Key key{};
  PadAxis axis{};
  Pad pad{};
  Action action{};

  static Control of(const InputEvent& event);
  [[nodiscard]] InputEvent event(Vec2 value = Vec2(0)) const { return {kind, key, value, axis, pad, 0, action}; }
  friend auto operator<=>(const Control&, const Control&) = default;
};

/// What an app is known to heed.
struct Controls {
  std::set<Control> read;  ///< It asks an Input about these.
  std::set<Control> felt;  ///< Pressing these keys has made a difference, so it has them from their events.
};

/// Plays one run as a person might: it taps and holds a few of the controls, at a pace of its own. Each run has other
/// habits and leaves other controls out (swarm testing), since a mix of everything gets nowhere.
class RandomPlayer final : public StepObserver {
 public:
  /// It makes at most `most_moves`. `stand_in` is at the run's first step.
  RandomPlayer(const Controls& controls, StandIn& stand_in, Random random, std::optional<std::size_t> most_moves);

  /// Appends its moves for the stand-in's next step.
  void play(Moves& moves);

  void begin_step(Simulation& /*simulation*/) override { read_now_.clear(); }
  void asked(const InputEvent& what, bool active) override;
  /// What the app has asked about that was not known.
  [[nodiscard]] const std::set<Control>& learnt() const { return learnt_; }

 private:
  [[nodiscard]] StepIndex steps_of(float least_seconds, float most_seconds);
  [[nodiscard]] std::optional<Control> choose();
  void use(const Control& control, Moves& moves);
  [[nodiscard]] bool improvise(Moves& moves);
  void add(Moves& moves, const InputEvent& event);
  /// After the moves so far.
  [[nodiscard]] bool holds(Key key, const Moves& moves) const;

  const Controls& controls_;
  StandIn& stand_in_;
  Random random_;
  std::size_t moves_left_;
  bool frugal_;
  float pace_;       // Seconds between moves, on average.
  float tap_share_;  // Of presses; the rest are held.
  float haste_;      // How often two moves fall in one step, as all of a slow frame's input does.
  std::vector<Control> favourites_;
  std::vector<Control> read_now_;  // In the latest step.
  std::set<Control> learnt_;
  std::vector<std::pair<StepIndex, InputEvent>> releases_;
  StepIndex next_move_ = 0;
};

}  // namespace tactus
