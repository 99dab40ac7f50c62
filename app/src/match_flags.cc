#include "app/src/match_flags.h"

#include <tactus/core/error.h>
#include <tactus/runner/clock.h>

#include "runner/internal/setting_checks.h"

namespace tactus {
namespace {

LinkFaults parse_link(std::string_view text) {
  LinkFaults faults{.seed = static_cast<std::uint64_t>(SystemClock().now().count())};
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const std::string_view part = text.substr(start, end - start);
    const std::string_view name = part.substr(0, part.find('='));
    const std::string_view value = part.substr(std::min(name.size() + 1, part.size()));
    const std::optional<Duration> delay = parse_duration(value, std::chrono::milliseconds(1));
    const std::optional<double> percent = number_in(value, 0.0, 100.0);
    if ((name == "latency" || name == "jitter") && delay && *delay <= std::chrono::minutes(1)) {
      (name == "latency" ? faults.latency : faults.jitter) = *delay;
    } else if (name == "loss" && percent) {
      faults.loss = static_cast<float>(*percent / 100);
    } else {
      refuse_value("--link", "milliseconds up to a minute and a percentage, such as latency=80,jitter=20,loss=5", text);
    }
    start = end + 1;
  }
  return faults;
}

}  // namespace

void MatchFlags::declare(FlagTable& flags, Config& config) {
  flags.heading("Matches");
  flags.value("--host", "[ADDRESS:]PORT", "Open a match; on loopback unless an address is given",
              [this](const std::string& text) { host = text; });
  flags.whole("--players", "N", with_default("With --host, start when so many are there", "2"), options.players, 1,
              most_players);
  flags.value("--join", "ADDRESS:PORT", "Join a match, also after its start",
              [this](const std::string& text) { join = text; });
  flags.toggle("--spectate", "Be in the match without playing", [this](bool on) { options.spectate = on; });
  flags.value("--password", "TEXT", "That all peers must give",
              [this](const std::string& text) { options.password = text; });
  flags.whole("--local-players", "N", "Players on this machine, a gamepad each", config.local_players, 1,
              most_local_players);
  flags.value("--link", "latency=MS,jitter=MS,loss=PERCENT", "Worsen what this peer sends, for tests",
              [this](const std::string& text) { link = parse_link(text); });
}

void MatchFlags::check(const FlagTable& flags, const Config& config) const {
  if (host && join) throw UsageError("--host and --join cannot go together");
  if (flags.given("--players") && !host) throw UsageError("--players goes with --host");
  for (const char* flag : {"--spectate", "--password", "--link"}) {
    if (flags.given(flag) && !wanted()) throw UsageError(concat(flag, " goes with --host or --join"));
  }
  if (!wanted()) return;
  for (const char* flag : {"--replay", "--explore", "--watch", "--bake", "--capture", "--frame-ms", "--paused"}) {
    if (flags.given(flag))
      throw UsageError(
          concat(flag, " cannot go with a match, which runs live: record the match, and use the recording"));
  }
  if (join && flags.given("--load")) throw UsageError("--load cannot go with --join: a guest takes the host's state");
  check_engine_of_match(config.physics.engine);
}

std::unique_ptr<Transport> MatchFlags::open_transport() const {
  if (!wanted()) return nullptr;
  std::unique_ptr<Transport> transport = host ? listen_on(*host) : connect_to(join.value_or(""));
  return link ? with_faults(std::move(transport), *link) : std::move(transport);
}

}  // namespace tactus
