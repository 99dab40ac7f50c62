// Describing and comparing recordings.

#include <fstream>

#include "runner/src/recording/recording_file.h"

namespace tactus {
namespace {

std::optional<std::string> arrivals_difference(const Take& a, const Take& b, StepIndex step) {
  const auto fields = [&](const Take& take) {
    const auto found = take.arrivals.find(step);
    Arrivals arrivals = found == take.arrivals.end() ? Arrivals() : found->second;
    // Sequence numbers only put them in order, and two runs that post alike may count differently.
    for (Arrival& arrival : arrivals) arrival.sequence = 0;
    return list_state([&](State& state) { state("inputs", arrivals); });
  };
  return first_difference(fields(a), fields(b));
}

std::optional<std::string> takes_difference(const Take& a, const Take& b, bool same_simulation) {
  if (a.start != b.start) return "one was reset, and the other restarted";
  for (StepIndex steps = 0; steps <= std::min(a.steps, b.steps); ++steps) {
    const bool hashed = same_simulation && steps < std::min(std::ssize(a.hashes), std::ssize(b.hashes));
    const auto state = hashed ? a.hashes[steps].difference(b.hashes[steps]) : std::nullopt;
    const auto inputs = steps > 0 ? arrivals_difference(a, b, steps - 1) : std::nullopt;
    if (!state && !inputs) continue;
    return concat(moment_after(steps), ": ", state.value_or(""), state && inputs ? "; " : "",
                  inputs ? "what arrived differs: " + *inputs : "");
  }
  if (a.steps == b.steps) return std::nullopt;
  return concat("step ", std::min(a.steps, b.steps), ": the ", a.steps < b.steps ? "first" : "second",
                " has ended, and the other goes on to step ", std::max(a.steps, b.steps));
}

}  // namespace

bool is_recording(const std::string& path) {
  std::string start(recording_magic.size(), '\0');
  return std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)) && start == recording_magic;
}

RecordingInfo describe_recording(const std::string& path, const Log& log) {
  const Recording recording = load_recording(path, log);
  const RecordingHeader& header = recording.header;
  RecordingInfo info{.format = recording.format,
                     .simulation_version = header.simulation_version,
                     .app = header.app,
                     .seed = header.seed,
                     .rate = header.rate,
                     .max_steps = header.max_steps,
                     .time_scale = header.time_scale,
                     .flags = header.flags,
                     .commands = recording.commands,
                     .complete = recording.complete};
  SimClock clock(header.rate, {});
  for (const Take& take : recording.takes) {
    if (take.start == TakeStart::restart) clock.set_rate(header.rate);
    auto next = take.arrivals.begin();
    for (StepIndex step = 0; step < take.steps; ++step, clock.advance()) {
      if (next == take.arrivals.end() || next->first != step) continue;
      for (const Arrival& arrival : (next++)->second) {
        const auto* change = std::get_if<RateChange>(&arrival.what);
        if (change != nullptr) clock.set_rate(change->rate);
        ++(change != nullptr                                  ? info.commands
           : std::holds_alternative<InputEvent>(arrival.what) ? info.inputs
                                                              : info.events);
      }
    }
    if (!take.hashes.empty()) info.final_hash = take.hashes.back().whole;
  }
  info.steps = clock.step();
  info.duration = clock.start();
  return info;
}

std::optional<std::string> diff_recordings(const std::string& a, const std::string& b, const Log& log) {
  const Recording first = load_recording(a, log);
  const Recording second = load_recording(b, log);
  if (first.header.app != second.header.app) {
    return concat("before step 0: the apps differ: ", in_quotes(first.header.app), " vs ",
                  in_quotes(second.header.app));
  }
  const bool same_simulation = first.header.simulation_version == second.header.simulation_version;
  if (!same_simulation)
    log.warn("the recordings are of different simulation versions, so only their inputs are compared");
  for (std::size_t i = 0; i < std::min(first.takes.size(), second.takes.size()); ++i) {
    if (const auto difference = takes_difference(first.takes[i], second.takes[i], same_simulation)) {
      return (i == 0 ? "" : concat("after reset or restart ", i, ", ")) + *difference;
    }
  }
  if (first.takes.size() == second.takes.size()) return std::nullopt;
  const Recording& shorter = first.takes.size() < second.takes.size() ? first : second;
  return concat("step ", shorter.takes.back().steps,
                ": one has ended, and the other goes on with a reset or a restart");
}

}  // namespace tactus
