#include "net/src/match/member.h"

#include <tactus/core/error.h>

namespace tactus {

void Member::check_message(std::size_t size, Duration now) {
  connection.meter().count_received(size);
  if (!messages.spend(1, to_seconds(now)) || !bytes.spend(static_cast<double>(size), to_seconds(now)))
    fail("it sends too much");
}

void Member::check_request_for_state(Duration now) {
  if (!states.spend(1, to_seconds(now))) fail("it asks for the host's state too often");
}

void Member::check_turn(const Turn& turn, StepIndex end, detail::SharedRun& run) {
  if (!plays()) fail("it has sent input, and is no player");
  if (turn.step < through) fail("it has sent input for a step that it had closed");
  if (turn.step >= end) fail("it has sent input for too far ahead");
  std::size_t size = 0;
  for (const TurnItem& item : turn.items) {
    if (std::ranges::count(status.players, item.player) == 0 || std::holds_alternative<PlayerChange>(item.what)) {
      fail("it has sent input that is not its own");
    }
    if (const auto* edit = std::get_if<FieldEdit>(&item.what)) run.try_edit(*edit);
    size += turn_limits::bytes_of(item);
  }
  if (!turn_bytes.spend(static_cast<double>(size), static_cast<double>(turn.step) / run.rate()))
    fail("it has sent too much input");
}

}  // namespace tactus
