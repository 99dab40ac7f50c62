#include "net/src/match/host.h"

#include <tactus/core/error.h>

#include "core/internal/printable.h"
#include "net/src/wire/handshake.h"

namespace tactus {
namespace {

using namespace std::chrono_literals;
using Stage = Member::Stage;

// Just under a frame at 60 Hz.
constexpr Duration between_hosts_packets = 14ms;

Turn turn_of_changes(StepIndex step, std::span<const PlayerId> present, std::span<const PlayerId> wanted) {
  Turn turn{step};
  for (const PlayerChange& change : changes_of_players(present, wanted))
    turn.items.push_back({change.player, {}, change});
  return turn;
}

}  // namespace

void MatchHost::begin() {
  run_.begin();
  confirmed_ = run_.step();
  status_.phase = MatchPhase::waiting;
  status_.players_wanted = options_.players;
  // Its players keep the seats that they have.
  std::vector<PlayerId>& own = status_.own_players = run_.players();
  for (const PlayerId seat : free_seats()) own.push_back(seat);
  own.resize(own_player_count());
  config_.log.info(concat("hosting a match on ", status_.address, "; it starts with ", options_.players,
                          options_.players == 1 ? " player" : " players"));
}

void MatchHost::receive(Duration now) {
  for (const TransportEvent& event : poll(now)) handle(event);
  drop_the_silent();
  status_.phase == MatchPhase::waiting ? start_if_all_are_there() : seat_latecomers();
  confirm();
  keep_pace();
}

void MatchHost::send(Duration /*now*/) {
  confirm();
  for (const StateCheck& check : run_.take_checks()) tell_all(check);
  if (const std::optional<RunEnd> end = ended_at_ ? std::nullopt : run_.end()) {
    ended_at_ = awake_;
    tell_all(*end);
  }
  publish_table();
  const wire::Standing own = standing(confirmed_);
  for (Member& member : members_) {
    if (member.stage != Stage::greeted) member.connection.send_stream(now_, own);
  }
  transport_->flush();
}

void MatchHost::leave() {
  pass_on_own_turns();
  for (Member& member : members_) {
    member.connection.hang_up(member.stage != Stage::greeted ? std::optional(standing(confirmed_)) : std::nullopt, {});
  }
  members_.clear();
  end();
}

void MatchHost::handle(const TransportEvent& event) {
  if (event.kind == TransportEvent::Kind::opened) {
    Member& member = members_.emplace_back(
        Member{{*transport_, event.connection, between_hosts_packets}, wire::new_challenge(), awake_});
    return member.connection.say(member.challenge);
  }
  const auto member =
      std::ranges::find(members_, event.connection, [](const Member& one) { return one.connection.id(); });
  if (member == members_.end()) return;
  std::optional<std::string> reason = "it has gone";
  try {
    if (event.kind == TransportEvent::Kind::message) {
      member->check_message(event.bytes.size(), now_);
      reason = hear(*member, wire::decode_message(event.bytes));
    }
  } catch (const Error& error) {
    reason = error.what();
  }
  if (reason) drop(member, *reason);
}

std::optional<std::string> MatchHost::hear(Member& member, wire::Message message) {
  member.heard_at = awake_;
  if (const auto* goodbye = std::get_if<wire::Goodbye>(&message))
    return goodbye->reason.empty() ? "" : "it has given up on the host";
  if (member.stage == Stage::greeted) {
    const auto* hello = std::get_if<wire::Hello>(&message);
    return hello != nullptr ? admit(member, *hello) : "it has not said hello";
  }
  if (auto* packet = std::get_if<wire::Packet>(&message)) {
    take_turns(member, std::move(*packet));
  } else if (const auto* part = std::get_if<wire::SavePart>(&message)) {
    member.reported = member.connection.receive(*part, Member::report_limits.file_bytes);
  } else if (const auto* wanted = std::get_if<wire::WantState>(&message)) {
    give_state(member, *wanted);
  } else if (std::holds_alternative<wire::Ready>(message) && member.stage == Stage::loading) {
    member.stage = Stage::ready;
  } else {
    return "it has spoken out of turn";
  }
  return std::nullopt;
}

std::optional<std::string> MatchHost::admit(Member& member, const wire::Hello& hello) {
  if (auto objection = wire::objection_to(hello, member.challenge, options_.password,
                                          wire::terms_of(config_, run_.rate(), time_scale_))) {
    return objection;
  }
  if (run_.end()) return "the match is over";
  std::vector<PlayerId> seats = free_seats();
  if (std::ssize(seats) < hello.players)
    return concat("the match is full: it has room for ", seats.size(), " more players");
  const auto guests = std::ranges::count_if(members_, [](const Member& one) { return one.stage != Stage::greeted; });
  if (guests + 1 == wire::most_peers) return concat("the match is full: it has ", wire::most_peers, " peers");
  const Save save = run_.save(std::nullopt, detail::SharedRun::Assets::held);
  pass_on_own_turns();
  seats.resize(hello.players);
  member.status = {.number = ++admitted_, .players = std::move(seats)};
  member.stage = Stage::loading;
  member.connection.say(wire::Welcome{admitted_, options_.players, status_.phase == MatchPhase::playing});
  member.connection.send_save(save);
  for (const Turn& turn : run_.turns_from(describe_save(save, config_.save_limits).step)) {
    // All players' items of one step can be more than one turn may have.
    for (const TurnItem& item : turn.items) member.connection.push(Turn{turn.step, {item}});
  }
  config_.log.info(concat("peer ", admitted_, " has joined", hello.players == 0 ? ", to spectate" : ""));
  table_is_stale_ = true;
  return std::nullopt;
}

void MatchHost::take_turns(Member& member, wire::Packet packet) {
  const StepIndex end = std::max(confirmed_, member.seated_at) + window() + most_input_delay() + 1;
  for (const wire::Entry& entry : member.connection.receive(std::move(packet), now_)) {
    const auto* turn = std::get_if<Turn>(&entry);
    if (turn == nullptr) fail("it has said what only a host may");
    member.check_turn(*turn, end, run_);
    member.through = turn->step + 1;
    announce(*turn, &member);
  }
  if (!member.plays()) return;
  if (member.connection.standing().through > end) fail("it claims to be too far ahead");
  member.through = std::max(member.through, member.connection.standing().through);
}

void MatchHost::give_state(Member& member, const wire::WantState& wanted) {
  using Assets = detail::SharedRun::Assets;
  member.check_request_for_state(now_);
  const Save save = run_.save(wanted.check, wanted.with_assets ? Assets::held : Assets::left_out);
  member.connection.send_save(save);
  if (const std::optional<Save> guests = std::exchange(member.reported, std::nullopt)) {
    report_desync(save, *guests, member.status.number, Member::report_limits);
  } else if (wanted.check) {
    ++status_.desyncs;
  }
}

// An empty reason says that it has left by itself.
void MatchHost::drop(Members::iterator member, const std::string& reason) {
  if (member->plays()) {
    announce(turn_of_changes(member->through, member->status.players, {}), &*member);
    for (const PlayerId player : member->status.players)
      free_from_[static_cast<std::size_t>(player)] = member->through + 1;
  }
  if (member->stage == Stage::greeted) {
    if (!reason.empty()) config_.log.warn(printable("a guest was refused: " + reason));
  } else if (reason.empty()) {
    config_.log.info(concat("peer ", member->status.number, " has left"));
  } else {
    config_.log.warn(printable(concat("peer ", member->status.number, " was dropped: ", reason)));
  }
  member->connection.hang_up(std::nullopt, reason);
  members_.erase(member);
  table_is_stale_ = true;
}

void MatchHost::drop_the_silent() {
  for (auto next = members_.begin(); next != members_.end();) {
    const auto member = next++;
    // Only one that holds the others up is waited for. It may chatter, and still never close a step.
    const bool holds_up = member->plays() && member->through == confirmed_ && run_.room() == 0;
    if (!holds_up || std::exchange(member->awaited, confirmed_) != confirmed_) member->awaited_since = awake_;
    if (awake_ - member->heard_at > (member->stage == Stage::seated ? most_silence : most_greeting)) {
      drop(member, "it has fallen silent");
    } else if (awake_ - member->awaited_since > most_greeting || member->connection.clogged()) {
      drop(member, "it does not keep up");
    }
  }
}

std::vector<PlayerId> MatchHost::free_seats() const {
  std::vector<PlayerId> seats;
  seats.reserve(most_players);
  for (int seat = 0; seat < most_players; ++seat) seats.push_back(static_cast<PlayerId>(seat));
  for (const PlayerId taken : status_.own_players) std::erase(seats, taken);
  for (const Member& member : members_) {
    for (const PlayerId taken : member.status.players) std::erase(seats, taken);
  }
  return seats;
}

void MatchHost::start_if_all_are_there() {
  std::vector<PlayerId> wanted = status_.own_players;
  for (const Member& member : members_) {
    if (member.stage == Stage::ready)
      wanted.insert(wanted.end(), member.status.players.begin(), member.status.players.end());
  }
  if (std::ssize(wanted) < options_.players) return;
  status_.phase = MatchPhase::playing;
  const std::vector<PlayerId> present = run_.players();
  Turn first = turn_of_changes(confirmed_, present, wanted);
  for (const PlayerId player : present) {
    // The keys that it held before the match may have come up during the wait.
    if (confirmed_ > 0) first.items.push_back({player, {}, focus_lost()});
    free_from_[static_cast<std::size_t>(player)] = confirmed_ + 1;
  }
  announce(first);
  if (!status_.own_players.empty()) run_.seat(status_.own_players, confirmed_);
  for (Member& member : members_) {
    if (member.stage == Stage::ready) seat(member, confirmed_);
  }
  tell_all(wire::Start{});
  config_.log.info(concat("the match has started at step ", confirmed_));
}

void MatchHost::seat(Member& member, StepIndex step) {
  member.stage = Stage::seated;
  member.through = member.seated_at = step;
  if (member.plays()) member.connection.push(wire::Seating{member.status.players, step});
}

void MatchHost::seat_latecomers() {
  for (Member& member : members_) {
    if (member.stage != Stage::ready) continue;
    // Late enough for the word to reach everyone in time.
    StepIndex step =
        std::max(confirmed_, run_.step()) + std::min(steps_in(member.connection.meter().ping() + 50ms), window() / 2);
    for (const PlayerId player : member.status.players)
      step = std::max(step, free_from_[static_cast<std::size_t>(player)]);
    seat(member, step);
    if (member.plays()) announce(turn_of_changes(step, {}, member.status.players));
  }
}

void MatchHost::announce(const Turn& turn, const Member* from) {
  run_.add(turn);
  tell_all(turn, from);
}

void MatchHost::tell_all(const wire::Entry& entry, const Member* but) {
  for (Member& member : members_) {
    if (member.stage != Stage::greeted && &member != but) member.connection.push(entry);
  }
}

void MatchHost::pass_on_own_turns() {
  for (Turn& turn : run_.take_own_turns()) tell_all(std::move(turn));
}

void MatchHost::confirm() {
  if (status_.phase != MatchPhase::playing) return;
  pass_on_own_turns();
  StepIndex end = status_.own_players.empty() ? run_.step() + 1 : run_.own_turns_end();
  for (const Member& member : members_) {
    if (member.plays()) end = std::min(end, member.through);
  }
  confirmed_ = std::max(confirmed_, std::min(end, config_.stop_after_steps.value_or(end)));
  run_.confirm(confirmed_);
}

// The guests follow the host's clock, so it only makes up for a stall of its own.
void MatchHost::keep_pace() {
  Duration lead{};
  Duration ping{};
  for (Member& member : members_) {
    member.status.lead = -lead_over(member.connection).value_or(0s);
    if (!member.plays()) continue;
    lead = std::min(lead, -member.status.lead);
    ping = std::max(ping, member.connection.meter().ping());
  }
  // At its end it stays until the guests have gone, since one whose last state differs needs the host's.
  const bool deserted = std::ranges::all_of(members_, [](const Member& one) { return one.stage == Stage::greeted; });
  const bool may_end = ended_at_ && (deserted || awake_ - *ended_at_ > most_silence);
  set_pace(lead < -100ms ? lead : 0s, ping, {.may_end = may_end});
}

void MatchHost::publish_table() {
  const Duration period = now_ - published_at_;
  const bool due = period >= 1s || period < 0s;
  if (!std::exchange(table_is_stale_, false) && !due) return;
  status_.peers.assign(1, {.players = status_.own_players, .rollback = standing(confirmed_).rollback});
  for (Member& member : members_) {
    if (member.stage == Stage::greeted) continue;
    if (due) member.connection.meter().report(period, member.status);
    member.status.rollback = member.connection.standing().rollback;
    status_.peers[0].bytes_sent += member.status.bytes_received;
    status_.peers[0].bytes_received += member.status.bytes_sent;
    status_.peers.push_back(member.status);
  }
  if (due) published_at_ = now_;
  tell_all(status_.peers);
}

}  // namespace tactus
