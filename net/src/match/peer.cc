#include "net/src/match/peer.h"

#include <tactus/core/error.h>

#include <bit>

#include "core/internal/printable.h"

namespace tactus {

using namespace std::chrono_literals;

MatchPeer::MatchPeer(Runner& runner, std::unique_ptr<Transport> transport, MatchOptions options)
    : run_(detail::SharedRun::of(runner)),
      config_(runner.config()),
      time_scale_(runner.time_scale()),
      transport_(std::move(transport)),
      options_(std::move(options)) {
  if (run_.bound()) throw UsageError("this run is in a match already: leave that first");
  run_.check_ready();
  if (!transport_) fail("a match needs a transport");
  if (options_.players < 1 || options_.players > most_players) {
    throw UsageError(concat("a match can wait for 1 to ", most_players, " players, not ", options_.players));
  }
  status_.address = transport_->address();
}

std::vector<TransportEvent> MatchPeer::poll(Duration now) {
  const Duration before = awake_;
  if (std::exchange(polled_, true)) awake_ += std::clamp<Duration>(now - now_, 0s, 250ms);
  if (awake_ / 1s != before / 1s) deepest_before_ = std::exchange(deepest_, 0);
  now_ = now;
  std::vector<TransportEvent> events;
  transport_->poll(now, events);
  return events;
}

void MatchPeer::end() {
  transport_.reset();
  status_.phase = MatchPhase::over;
  status_.peers.clear();
}

StepIndex MatchPeer::window() const { return std::clamp<StepIndex>(steps_in(1s), 8, 4096); }
StepIndex MatchPeer::most_input_delay() const { return steps_in(50ms); }

std::optional<Duration> MatchPeer::lead_over(const wire::Connection& other) const {
  const std::optional<double> step = other.estimate_step(now_, steps_a_second());
  if (!step) return std::nullopt;
  // Less than a step tells nothing, and more than an hour can only be a lie.
  const double steps = std::trunc(static_cast<double>(run_.step()) - *step);
  return Duration(std::llround(std::clamp(steps / steps_a_second(), -3600.0, 3600.0) * 1e9));
}

void MatchPeer::set_pace(Duration lead, Duration ping, detail::SharedRun::Pace pace) {
  // Half of the way hides that much of the others' mistakes. It moves only for two steps or more, or it would flutter.
  const StepIndex wanted = std::min(steps_in(ping / 4), most_input_delay());
  if (std::abs(wanted - status_.input_delay) > 1) status_.input_delay = wanted;
  // Nobody notices 5%. One that is further behind than a tenth of a second holds the others up, and hurries.
  const double ahead = to_seconds(lead);
  pace.speed = 1 - std::clamp(ahead / 2, -0.05, 0.05) + std::clamp((-ahead - 0.1) * 4, 0.0, 3.0);
  pace.input_delay = status_.input_delay;
  pace.window = status_.phase == MatchPhase::playing ? window() : 0;
  pace.between_checks = std::max<StepIndex>(steps_in(125ms), 1);
  pace.spectates = options_.spectate;
  run_.set_pace(pace);
}

wire::Standing MatchPeer::standing(StepIndex through) {
  deepest_ = std::max(deepest_, run_.take_rollback_depth());
  return {run_.step(), through, std::max(deepest_, deepest_before_)};
}

void MatchPeer::report_desync(const Save& hosts, const Save& guests, int guest, const SaveLimits& limits) {
  constexpr std::int64_t most_written = 3;
  const StepIndex step = describe_save(guests, limits).step;
  const bool comparable = describe_save(hosts, limits).step == step;
  const std::optional<std::string> field = comparable ? diff_saves(hosts, guests, limits) : std::nullopt;
  status_.last_desync =
      printable(concat("desync before step ", step, ", host vs peer ", guest, ": ",
                       field.value_or(comparable ? "the saved fields agree" : "the host no longer has that step")));
  // An app that does not repeat itself has one every second.
  if (++status_.desyncs > most_written && !std::has_single_bit(static_cast<std::uint64_t>(status_.desyncs))) return;
  std::string advice = concat(" (number ", status_.desyncs, ")");
  if (status_.desyncs <= most_written && comparable && !options_.desync_folder.empty()) {
    const auto path = [&](std::string_view whose) {
      return (options_.desync_folder / concat("desync-", step, '-', whose, ".save")).lexically_normal();
    };
    try {
      write_save(path("host"), hosts);
      write_save(path(concat("peer-", guest)), guests);
      advice = concat("; see tactus diff ", path("host").string(), ' ', path(concat("peer-", guest)).string());
    } catch (const Error& error) {
      advice = concat("; ", error.what());
    }
  }
  config_.log.warn(status_.last_desync + advice);
}

}  // namespace tactus
