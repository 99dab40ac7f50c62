// Describing and comparing recordings.

#include "runner/src/recording/recording_file.h"

namespace tactus {
namespace {

// One take of one recording.
struct TakeIn {
  const Recording& recording;
  const Take& take;
};

std::optional<std::string> arrivals_difference(const TakeIn& a, const TakeIn& b, StepIndex step) {
  const auto fields = [&](const TakeIn& in) {
    Arrivals arrivals = in.recording.arrivals(in.take, step);
    // Sequence numbers only put them in order, and two runs that post alike may count differently.
    for (Arrival& arrival : arrivals) {
      arrival.sequence = 0;
      if (auto* edit = std::get_if<FieldEdit>(&arrival.what)) edit->tagged.clear();  // Older files lack that.
    }
    return list_state([&](State& state) { state("inputs", arrivals); });
  };
  return first_difference(fields(a), fields(b));
}

std::optional<std::string> takes_difference(const TakeIn& a, const TakeIn& b, bool same_simulation) {
  if (a.take.start != b.take.start && a.take.start != TakeStart::load && b.take.start != TakeStart::load) {
    return "one was reset, and the other restarted";
  }
  const auto [earlier, first] = std::minmax(a.take.first, b.take.first);
  const auto [end, later] = std::minmax(a.take.end, b.take.end);
  for (StepIndex steps = first; steps <= end; ++steps) {
    const auto in_a = a.recording.hashes(a.take, steps), in_b = b.recording.hashes(b.take, steps);
    const auto state = same_simulation && in_a && in_b ? in_a->difference(*in_b) : std::nullopt;
    const auto inputs = steps > first ? arrivals_difference(a, b, steps - 1) : std::nullopt;
    if (!state && !inputs) continue;
    return concat(moment_after(steps), ": ", state.value_or(""), state && inputs ? "; " : "",
                  inputs ? "what arrived differs: " + *inputs : "");
  }
  if (earlier != first) {
    return concat("step ", earlier, ": the ", a.take.first == first ? "first" : "second", " only starts at step ",
                  first, first < end ? concat("; from there to step ", end, " they are the same") : "");
  }
  if (end == later) return std::nullopt;
  return concat("step ", end, ": the ", a.take.end == end ? "first" : "second",
                " has ended, and the other goes on to step ", later);
}

// Adds a take's steps to `clock`, and counts what arrived in them.
void count_take(const Recording& recording, const Take& take, SimClock& clock, RecordingInfo& info) {
  StepIndex step = take.first;
  const auto advance_to = [&](StepIndex target) {
    for (; step < target; ++step) clock.advance();
  };
  recording.for_each_arrival(take, take.first, take.end, [&](StepIndex at, const Arrivals& arrivals) {
    advance_to(at);
    for (const Arrival& arrival : arrivals) {
      const auto* change = std::get_if<RateChange>(&arrival.what);
      if (change != nullptr) clock.set_rate(change->rate);
      ++(change != nullptr || std::holds_alternative<PlayerChange>(arrival.what) ? info.commands
         : std::holds_alternative<InputEvent>(arrival.what)                      ? info.inputs
                                                                                 : info.events);
    }
  });
  advance_to(take.end);
  // The last step may have failed.
  for (StepIndex steps = std::max(take.end - 1, take.first); steps <= take.end; ++steps) {
    const std::optional<RecordedHashes> hashes = recording.hashes(take, steps);
    if (hashes) info.final_hash = hashes->whole;
  }
  info.keyframes += std::ssize(take.keyframes);
}

}  // namespace

bool is_recording(const std::string& path) { return file_starts_with(path, recording_magic); }

RecordingInfo describe_recording(const std::string& path, const Log& log) {
  const Recording recording = Recording::load(path, log);
  const RunSettings& header = recording.header();
  RecordingInfo info{.format = recording.format(),
                     .simulation_version = header.simulation_version,
                     .app = header.app,
                     .seed = header.seed,
                     .rate = header.rate,
                     .max_steps = header.max_steps,
                     .time_scale = header.time_scale,
                     .flags = header.flags,
                     .commands = recording.count_commands(),
                     .complete = recording.complete(),
                     .first_step = recording.takes()[0].first,
                     .notes = header.notes,
                     .engine = header.physics.engine};
  SimClock clock(header.rate, {});
  int first_rate = header.rate;
  for (const Take& take : recording.takes()) {
    if (take.start == TakeStart::restart) clock.set_rate(first_rate);
    if (take.start == TakeStart::load) {
      const RunSummary loaded = recording.keyframe(take, take.first).summary;
      first_rate = loaded.settings.rate;
      clock.set_rate(loaded.rate);
      if (&take == recording.takes().data()) info.rate = loaded.rate;
    }
    info.final_hash.reset();
    count_take(recording, take, clock, info);
  }
  info.steps = clock.step();
  info.duration = clock.start();
  return info;
}

std::optional<std::string> diff_recordings(const std::string& a, const std::string& b, const Log& log) {
  const Recording first = Recording::load(a, log);
  const Recording second = Recording::load(b, log);
  if (const auto kinds = kinds_difference(first.header(), second.header())) return "before step 0: " + *kinds;
  const bool same_simulation = first.header().simulation_version == second.header().simulation_version;
  if (!same_simulation)
    log.warn("the recordings are of different simulation versions, so only their inputs are compared");
  if (same_simulation && first.header().writers_bullet != second.header().writers_bullet) {
    log.warn("the recordings were made with builds of Bullet that compute differently, which may be why they differ");
  }
  const std::size_t takes = std::min(first.takes().size(), second.takes().size());
  for (std::size_t i = 0; i < takes; ++i) {
    const auto difference = takes_difference({first, first.takes()[i]}, {second, second.takes()[i]}, same_simulation);
    if (difference) return (i == 0 ? "" : concat("after reset or restart ", i, ", ")) + *difference;
  }
  if (first.takes().size() == second.takes().size()) return std::nullopt;
  return concat("step ", first.takes()[takes - 1].end,
                ": one has ended, and the other goes on with a reset or a restart");
}

}  // namespace tactus
