#pragma once

#include "net/src/wire/connection.h"

namespace tactus {

/// What a match's host and its guests have in common.
class MatchPeer : public detail::MatchDriver {
 public:
  /// A peer that has said nothing for this long is gone.
  static constexpr Duration most_silence = std::chrono::seconds(5);
  /// For a connection and its first words.
  static constexpr Duration most_greeting = std::chrono::seconds(10);

  /// Throws if the options are bad.
  MatchPeer(Runner& runner, std::unique_ptr<Transport> transport, MatchOptions options);

  /// Once it is attached.
  virtual void begin() = 0;
  [[nodiscard]] const MatchStatus& status() const { return status_; }

 protected:
  /// Moves its clocks on, and returns what has come.
  [[nodiscard]] std::vector<TransportEvent> poll(Duration now);
  /// It is over, and the port is free.
  void end();

  [[nodiscard]] int own_player_count() const { return options_.spectate ? 0 : config_.local_players; }
  [[nodiscard]] double steps_a_second() const { return run_.rate() * time_scale_; }
  [[nodiscard]] StepIndex steps_in(Duration time) const {
    return static_cast<StepIndex>(to_seconds(time) * steps_a_second());
  }
  /// The most steps that are predicted.
  [[nodiscard]] StepIndex window() const;
  [[nodiscard]] StepIndex most_input_delay() const;
  /// How far this peer is ahead of the other end.
  [[nodiscard]] std::optional<Duration> lead_over(const wire::Connection& other) const;
  /// `lead` is what it should work off. It fills in the rest of `pace`.
  void set_pace(Duration lead, Duration ping, detail::SharedRun::Pace pace = {});
  [[nodiscard]] wire::Standing standing(StepIndex through);
  /// Counts it, names its first field, and writes both states.
  void report_desync(const Save& hosts, const Save& guests, int guest, const SaveLimits& limits);

  detail::SharedRun& run_;
  const Config& config_;
  double time_scale_;
  std::unique_ptr<Transport> transport_;
  MatchOptions options_;
  MatchStatus status_;
  Duration now_{};
  Duration awake_{};  ///< Time since the start, without this peer's own stalls.

 private:
  bool polled_ = false;
  StepIndex deepest_ = 0;  // Rollback, in this second and the last.
  StepIndex deepest_before_ = 0;
};

}  // namespace tactus
