#pragma once

#include <array>
#include <list>

#include "net/src/match/member.h"
#include "net/src/match/peer.h"

namespace tactus {

/// The middle of the star. It admits guests, seats their players, passes each turn on to the others, and says how far
/// all turns are known. Its state is the right one by definition.
class MatchHost final : public MatchPeer {
 public:
  using MatchPeer::MatchPeer;

  void begin() override;
  void receive(Duration now) override;
  void send(Duration now) override;
  void leave() override;

 private:
  using Members = std::list<Member>;

  void handle(const TransportEvent& event);
  /// Returns why it is to be dropped, if it is. Throws an Error if it has broken a rule.
  [[nodiscard]] std::optional<std::string> hear(Member& member, wire::Message message);
  [[nodiscard]] std::optional<std::string> admit(Member& member, const wire::Hello& hello);
  void take_turns(Member& member, wire::Packet packet);
  void give_state(Member& member, const wire::WantState& wanted);
  void drop(Members::iterator member, const std::string& reason);
  void drop_the_silent();

  [[nodiscard]] std::vector<PlayerId> free_seats() const;
  void start_if_all_are_there();
  void seat(Member& member, StepIndex step);
  void seat_latecomers();
  /// To the run, and to all but `from`.
  void announce(const Turn& turn, const Member* from = nullptr);
  void tell_all(const wire::Entry& entry, const Member* but = nullptr);
  void pass_on_own_turns();
  void confirm();
  void keep_pace();
  void publish_table();

  Members members_;
  int admitted_ = 0;
  StepIndex confirmed_ = 0;
  std::array<StepIndex, most_players> free_from_{};  // The step after each seat's last player left.
  std::optional<Duration> ended_at_;
  Duration published_at_{};
  bool table_is_stale_ = true;
};

}  // namespace tactus
