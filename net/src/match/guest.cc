#include "net/src/match/guest.h"

#include <tactus/core/error.h>

#include "core/internal/printable.h"
#include "net/src/wire/handshake.h"

namespace tactus {
namespace {

using namespace std::chrono_literals;

// Just under two frames at 60 Hz. Headers are a third of what a guest sends.
constexpr Duration between_guests_packets = 30ms;

void keep_check(std::map<StepIndex, Hash>& checks, const StateCheck& check) {
  constexpr std::size_t most_checks = 256;
  checks.insert_or_assign(check.step, check.hash);
  if (checks.size() > most_checks) checks.erase(checks.begin());
}

}  // namespace

void MatchGuest::begin() { status_.phase = MatchPhase::connecting; }

void MatchGuest::receive(Duration now) {
  if (!transport_) return;
  try {
    for (const TransportEvent& event : poll(now)) {
      if (status_.ending.empty()) handle(event);
    }
  } catch (const Error& error) {
    lose_host(concat("cannot follow the host at ", status_.address, ": ", error.what()));
  }
  if (awake_ - heard_at_ > (welcomed_ ? most_silence : most_greeting)) {
    lose_host(host_ ? concat("the host at ", status_.address, " has fallen silent")
                    : concat("no host answers at ", status_.address));
  }
  if (status_.ending.empty()) return keep_pace();
  if (host_) host_->hang_up(std::nullopt, hosts_end_ ? "" : status_.ending);
  host_.reset();
  transport_.reset();
  has_state_ ? run_.run_out() : run_.detach();
}

void MatchGuest::lose_host(std::string_view why) {
  if (status_.ending.empty()) status_.ending = printable(why);
}

std::string MatchGuest::ended_by_host() const {
  return concat("the host at ", status_.address, " has ended the match");
}

void MatchGuest::send(Duration /*now*/) {
  if (!transport_) return;
  if (welcomed_) {
    for (Turn& turn : run_.take_own_turns()) host_->push(std::move(turn));
    if (has_state_) {
      const std::optional<StepIndex> check = compare_checks(), end = compare_ends();
      if ((check || end) && may_ask()) report_difference(end ? *end : *check);
    }
    host_->send_stream(now_, standing(run_.own_turns_end()));
  }
  transport_->flush();
}

void MatchGuest::leave() {
  if (host_) {
    for (Turn& turn : run_.take_own_turns()) host_->push(std::move(turn));
    host_->hang_up(welcomed_ ? std::optional(standing(run_.own_turns_end())) : std::nullopt, {});
  }
  host_.reset();
  end();
}

void MatchGuest::handle(const TransportEvent& event) {
  heard_at_ = awake_;
  if (event.kind == TransportEvent::Kind::opened) {
    if (!host_) host_.emplace(*transport_, event.connection, between_guests_packets);
  } else if (event.kind == TransportEvent::Kind::closed) {
    lose_host(host_ ? concat("the host at ", status_.address, " has gone")
                    : concat("no host answers at ", status_.address));
  } else if (host_) {
    hear(wire::decode_message(event.bytes));
  }
}

void MatchGuest::hear(wire::Message message) {
  if (auto* packet = std::get_if<wire::Packet>(&message)) {
    for (wire::Entry& entry : host_->receive(std::move(*packet), now_)) take(std::move(entry));
    confirmed_ = host_->standing().through;
    run_.confirm(confirmed_);
  } else if (const auto* goodbye = std::get_if<wire::Goodbye>(&message)) {
    lose_host(goodbye->reason.empty()
                  ? ended_by_host()
                  : concat("the host has ", welcomed_ ? "dropped" : "refused", " this peer: ", goodbye->reason));
  } else if (const auto* challenge = std::get_if<wire::Challenge>(&message); challenge != nullptr && !welcomed_) {
    host_->say(wire::Hello{wire::proof_of(options_.password, *challenge),
                           wire::terms_of(config_, run_.rate(), time_scale_), own_player_count()});
  } else if (const auto* welcome = std::get_if<wire::Welcome>(&message); welcome != nullptr && !welcomed_) {
    welcomed_ = true;
    started_ = started_ || welcome->started;
    status_.number = welcome->number;
    status_.players_wanted = welcome->players_wanted;
  } else if (const auto* part = std::get_if<wire::SavePart>(&message);
             part != nullptr && welcomed_ && (asked_ || !has_state_)) {
    if (const std::optional<Save> save = host_->receive(*part, config_.save_limits.file_bytes)) take_state(*save);
  } else {
    fail("it has spoken out of turn");
  }
}

void MatchGuest::take(wire::Entry entry) {
  if (const auto* turn = std::get_if<Turn>(&entry)) {
    if (turn->step < confirmed_) fail("it has sent input for a step that it had confirmed");
    run_.add(*turn);
  } else if (const auto* check = std::get_if<StateCheck>(&entry)) {
    keep_check(hosts_checks_, *check);
  } else if (auto* seating = std::get_if<wire::Seating>(&entry)) {
    // It cannot be further ahead than the window, nor its seat much beyond that.
    const bool in_reach = seating->step >= confirmed_ && seating->step >= run_.step() - window();
    if (!said_ready_ || !in_reach || std::exchange(seated_, true)) fail("it has seated this peer out of turn");
    status_.own_players = seating->players;
    run_.seat(std::move(seating->players), seating->step);
  } else if (auto* table = std::get_if<wire::PeerTable>(&entry)) {
    status_.peers = std::move(*table);
  } else if (const auto* end = std::get_if<RunEnd>(&entry)) {
    hosts_end_ = *end;
    run_.confirm(end->last.step);
    if (end->cause == RunEnd::Cause::step_limit && config_.stop_after_steps != end->last.step)
      lose_host(ended_by_host());
  } else {
    started_ = true;
  }
}

bool MatchGuest::fails_apart(const Save& hosts, const Save& own) {
  const SaveInfo there = describe_save(hosts, config_.save_limits), here = describe_save(own, config_.save_limits);
  const auto fails_here = [&](const std::optional<RunEnd>& end) {
    return end && end->cause == RunEnd::Cause::failure && end->last == StateCheck{here.step, here.hash};
  };
  return there.hash == here.hash && (fails_here(run_.end()) || fails_here(hosts_end_));
}

void MatchGuest::take_state(const Save& save) {
  const std::optional<wire::WantState> asked = std::exchange(asked_, std::nullopt);
  if (const std::optional<Save> own = std::exchange(differing_, std::nullopt)) {
    if (fails_apart(save, *own)) return lose_host("a step fails on one machine alone, though the states agree");
    report_desync(save, *own, status_.number, config_.save_limits);
  }
  try {
    run_.adopt(save, hosts_end_);
  } catch (const Error&) {
    if (!asked || asked->with_assets) throw;
    // This peer's scene may have lost one that the host's still has.
    return ask_for_state({.check = std::nullopt, .with_assets = true});
  }
  own_checks_.clear();
  lead_to_beat_ = {};
  if (!std::exchange(has_state_, true))
    config_.log.info(concat("joined the match at ", status_.address, " as peer ", status_.number));
}

void MatchGuest::ask_for_state(const wire::WantState& wanted) {
  asked_ = wanted;
  may_ask_at_ = awake_ + 1s;
  host_->say(wanted);
}

std::optional<StepIndex> MatchGuest::compare_checks() {
  for (const StateCheck& check : run_.take_checks()) keep_check(own_checks_, check);
  for (; !own_checks_.empty() && !hosts_checks_.empty() && own_checks_.begin()->first <= hosts_checks_.rbegin()->first;
       own_checks_.erase(own_checks_.begin())) {
    const auto [step, hash] = *own_checks_.begin();
    const auto hosts = hosts_checks_.find(step);
    if (hosts == hosts_checks_.end() || hosts->second == hash) continue;
    // While it may not ask, a later one takes its place, or the heals of an app that keeps differing would fall behind.
    const auto later = own_checks_.upper_bound(step);
    if (may_ask() || later == own_checks_.end() || later->first > hosts_checks_.rbegin()->first) return step;
  }
  return std::nullopt;
}

// A step limit is each peer's own, so one may stop where the host goes on. Any other end must be the host's too. The
// host says where it is only after it has rolled back for all that it has confirmed.
bool MatchGuest::stops_before_host(const RunEnd& own) const {
  const bool fails_later = hosts_end_ && hosts_end_->cause == RunEnd::Cause::failure &&
                           (hosts_end_->last.step > own.last.step || hosts_end_->last == own.last);
  return own.cause == RunEnd::Cause::step_limit && (host_->standing().step > own.last.step || fails_later);
}

std::optional<StepIndex> MatchGuest::compare_ends() {
  const std::optional<RunEnd> own = run_.end();
  if (own && (own == hosts_end_ || stops_before_host(*own))) return std::nullopt;
  if (own && host_->standing().step > own->last.step) return own->last.step;
  if (!hosts_end_) return std::nullopt;
  const StepIndex step = hosts_end_->last.step;
  const StepIndex steps_to_tell = hosts_end_->cause == RunEnd::Cause::failure && !own ? step + 1 : step;
  return run_.confirmed_step() >= steps_to_tell ? std::optional(step) : std::nullopt;
}

bool MatchGuest::may_end() {
  const std::optional<RunEnd> own = run_.end();
  return own && !asked_ && (own == hosts_end_ || (stops_before_host(*own) && own_checks_.empty()));
}

void MatchGuest::report_difference(StepIndex step) {
  differing_ = run_.save(step, detail::SharedRun::Assets::left_out);
  const std::size_t size = differing_->bytes.size();
  if (size <= Member::report_limits.file_bytes && uploads_.spend(static_cast<double>(size), to_seconds(awake_))) {
    host_->send_save(*differing_);
  }
  ask_for_state({.check = step});
}

bool MatchGuest::is_stuck(Duration lead) {
  if (lead > -250ms || lead > lead_to_beat_ || asked_ || lead_to_beat_ > -150ms) {
    lead_to_beat_ = lead + 100ms;
    gained_at_ = awake_;
  }
  return awake_ - gained_at_ > 2s;
}

void MatchGuest::keep_pace() {
  if (!has_state_) return;
  status_.phase = started_ ? MatchPhase::playing : MatchPhase::waiting;
  const std::optional<Duration> lead = started_ ? lead_over(*host_) : 0s;
  const bool stuck = lead && is_stuck(*lead);
  if (stuck && !std::exchange(warned_, true)) {
    config_.log.warn("this peer is behind the host and cannot catch up: it needs shorter frames, or more --max-steps");
  }
  if (!said_ready_ && lead > (stuck ? -800ms : -250ms)) {
    said_ready_ = true;
    host_->say(wire::Ready{});
  }
  // The others wait for one that is seated.
  if (stuck && !seated_ && lead <= -800ms && awake_ >= may_ask_at_) ask_for_state({});
  // Jitter is smoothed, and a stall is not.
  const Duration now = lead.value_or(0s);
  lead_ = std::chrono::abs(now - lead_) > 100ms ? now : lead_ + (now - lead_) / 8;
  set_pace(lead_, host_->meter().ping(), {.may_end = may_end(), .awaits_save = asked_.has_value()});
}

}  // namespace tactus
