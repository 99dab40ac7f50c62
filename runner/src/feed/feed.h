#pragma once

#include "runner/src/feed/arrival_queue.h"
#include "runner/src/feed/user_input.h"
#include "runner/src/recording/replay.h"
#include "runner/src/tools/timeline.h"

namespace tactus {

/// Chooses what each step gets: live input, what the timeline holds of the past, or a recording. Every `clock`
/// is the simulation's, and stands for its next step.
class Feed {
 public:
  /// Loads `config.replay`, if there is one, whose settings `config` then takes on. All three must outlive it.
  Feed(Config& config, Timeline& timeline, detail::UserInput& user);

  [[nodiscard]] ArrivalQueue& queue() { return queue_; }
  /// Null unless a recording is playing.
  [[nodiscard]] Replay* replay() { return replay_ ? &*replay_ : nullptr; }
  /// Whether the step takes live input.
  [[nodiscard]] bool live(const SimClock& clock) const { return !replay_ && clock.step() == timeline_.last(); }

  /// Once a frame: drains the mailbox, and drops what is ignored while the past or a recording is shown.
  void collect(const SimClock& clock);
  /// In place of that, and it drops nothing.
  void collect_in_match() { drain_mailbox(); }
  /// Those of a step that has happened. Valid until the next call.
  [[nodiscard]] const Arrivals& known(StepIndex step) const {
    return replay_ ? replay_->arrivals(step) : timeline_.arrivals(step);
  }
  /// The step's arrivals, in order. Live ones become part of the timeline. Valid until the next call.
  const Arrivals& take(const SimClock& clock);
  /// In a match, appends what this machine has for the clock's step, and any posts that have missed theirs.
  void take_own(const SimClock& clock, Arrivals& out);
  /// With the next live step, those of `present` who are not among `kept` leave, and the rest of `kept` join.
  void keep_players(std::span<const PlayerId> present, std::span<const PlayerId> kept);

  /// The rate that the step will run at.
  [[nodiscard]] int rate(const SimClock& clock) const;
  void set_rate(const SimClock& clock, int rate);
  /// The rate to go on with when what lies ahead is dropped: one that was set and has not applied yet, or the step's.
  [[nodiscard]] int lasting_rate(const SimClock& clock) const { return wanted_rate_.value_or(rate(clock)); }

  /// Makes the step live. What came after it is dropped, except that a script goes on.
  void take_over(const SimClock& clock);
  /// Moves what is waiting along with a reset of the simulation's time.
  void shift(Duration offset);
  void end_replay() { replay_.reset(); }
  /// For a new app: nothing is waiting but the script, without the lines that earlier steps would have had.
  void start_over(const SimClock& clock);

  /// Counts posts that no step will get, and warns of them.
  void refuse(std::int64_t count, std::string_view why);
  [[nodiscard]] std::int64_t refused() const { return refused_; }

 private:
  void drain_mailbox();
  void put_back_script(const Arrivals& dropped);

  const Config& config_;
  Timeline& timeline_;
  detail::UserInput& user_;
  std::optional<Replay> replay_;
  ArrivalQueue queue_;
  Arrivals arrivals_;
  std::vector<PlayerChange> player_changes_;  // For the next live step.
  std::vector<Letter> late_;
  std::optional<int> wanted_rate_;  // For the next live step.
  std::int64_t refused_ = 0;
};

}  // namespace tactus
