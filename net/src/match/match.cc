#include "net/src/match/guest.h"
#include "net/src/match/host.h"

namespace tactus {
namespace {

void enter(Runner& runner, const std::shared_ptr<MatchPeer>& peer) {
  detail::SharedRun::give(
      runner,
      [&run = detail::SharedRun::of(runner), peer] {
        run.check_ready();
        run.attach(peer);
        peer->begin();
      },
      detail::SharedRun::Then::in_match);
}

}  // namespace

void open_match(Runner& runner, std::unique_ptr<Transport> transport, const MatchOptions& options) {
  enter(runner, std::make_shared<MatchHost>(runner, std::move(transport), options));
}

void join_match(Runner& runner, std::unique_ptr<Transport> transport, const MatchOptions& options) {
  enter(runner, std::make_shared<MatchGuest>(runner, std::move(transport), options));
}

void leave_match(Runner& runner) {
  detail::SharedRun::give(
      runner, [&run = detail::SharedRun::of(runner)] { run.detach(); }, detail::SharedRun::Then::alone);
}

const MatchStatus& match_status(const Runner& runner) {
  static const MatchStatus none;
  const auto* peer = dynamic_cast<const MatchPeer*>(detail::SharedRun::of(runner).driver());
  return peer != nullptr ? peer->status() : none;
}

}  // namespace tactus
