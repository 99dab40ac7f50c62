#pragma once

#include "net/src/match/member.h"
#include "net/src/match/peer.h"

namespace tactus {

/// A point of the star. It keeps to the host's clock, and takes the host's state when it joins, differs or is far
/// behind.
class MatchGuest final : public MatchPeer {
 public:
  using MatchPeer::MatchPeer;

  void begin() override;
  void receive(Duration now) override;
  void send(Duration now) override;
  void leave() override;

 private:
  /// These throw an Error if the host breaks a rule.
  void handle(const TransportEvent& event);
  void hear(wire::Message message);
  void take(wire::Entry entry);
  void take_state(const Save& save);

  void lose_host(std::string_view why);
  [[nodiscard]] std::string ended_by_host() const;
  /// Each returns a step before which the two states differ, if it finds one.
  [[nodiscard]] std::optional<StepIndex> compare_checks();
  [[nodiscard]] std::optional<StepIndex> compare_ends();
  void report_difference(StepIndex step);
  [[nodiscard]] bool may_ask() const { return !asked_ && awake_ >= may_ask_at_; }
  /// Whether one of the two fails in the step after these states, though they are the same.
  [[nodiscard]] bool fails_apart(const Save& hosts, const Save& own);
  [[nodiscard]] bool stops_before_host(const RunEnd& own) const;
  /// Whether the host has vouched for the end that this run is at.
  [[nodiscard]] bool may_end();
  void ask_for_state(const wire::WantState& wanted);
  /// Whether it has been behind for a while, and is not gaining.
  [[nodiscard]] bool is_stuck(Duration lead);
  void keep_pace();

  std::optional<wire::Connection> host_;
  Duration heard_at_{};
  bool welcomed_ = false;
  bool started_ = false;
  bool has_state_ = false;
  bool said_ready_ = false;
  bool seated_ = false;
  StepIndex confirmed_ = 0;
  Duration lead_{};                       // Smoothed.
  std::map<StepIndex, Hash> own_checks_;  // Not compared yet.
  std::map<StepIndex, Hash> hosts_checks_;
  std::optional<RunEnd> hosts_end_;
  std::optional<wire::WantState> asked_;
  Duration may_ask_at_{};
  Allowance uploads_{1U << 18U, 20U << 20U};  // Well within what the host allows.
  Duration lead_to_beat_{};
  Duration gained_at_{};
  bool warned_ = false;
  std::optional<Save> differing_;  // Its own state, until the host's has come.
};

}  // namespace tactus
