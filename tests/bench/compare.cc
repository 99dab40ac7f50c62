#include "tests/bench/compare.h"

#include <benchmark/benchmark.h>
#include <malloc.h>
#include <tactus/core/text.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <iostream>
#include <numeric>
#include <sstream>
#include <string_view>

namespace tactus::bench {
namespace {

struct Flags {
  bool cpu_time = false;
  std::vector<std::string> only;
  double length = 1;

  /// Whether the argument is one of these flags.
  bool take(std::string_view argument) {
    std::istringstream value{std::string(argument.substr(argument.find('=') + 1))};
    if (argument.starts_with("--length=")) return value >> length && value.eof() && length > 0 && length <= 1000;
    if (argument.starts_with("--only=")) {
      for (std::string name; std::getline(value, name, ',');) only.push_back(name);
      return true;
    }
    cpu_time = cpu_time || argument == "--cpu-time";
    return argument == "--cpu-time";
  }

  [[nodiscard]] bool wants(const Contender& contender) const {
    const auto in_name = [&](const std::string& text) { return contender.name.find(text) != std::string::npos; };
    return only.empty() || std::any_of(only.begin(), only.end(), in_name);
  }
};

Flags& flags() {
  static Flags the_flags;
  return the_flags;
}

std::vector<Row>& rows() {
  static std::vector<Row> the_rows;
  return the_rows;
}

struct Report {
  bool failed = false;
  std::string text;
};

Report& report() {
  static Report the_report;
  return the_report;
}

double seconds_now(Timer timer) {
  if (timer == Timer::thread) {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
  }
  if (timer == Timer::by_flag && flags().cpu_time) return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double heap_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// A contender while its row runs.
struct Entrant {
  const Contender* contender = nullptr;
  std::unique_ptr<Workload> workload;
  std::vector<double> turns;  // Seconds a run.
  double heap = 0;

  [[nodiscard]] double mean() const { return std::accumulate(turns.begin(), turns.end(), 0.0) / turns.size(); }

  [[nodiscard]] std::vector<Measure> measure() const {
    workload->resume();
    return workload->measure();
  }

  double take_turn(int runs, Timer timer) {
    const double heap_before = heap_in_use();
    workload->resume();
    const double start = seconds_now(timer);
    for (int i = 0; i < runs; ++i) workload->run();
    const double elapsed = seconds_now(timer) - start;
    heap += heap_in_use() - heap_before;
    return elapsed / std::max(runs, 1);
  }
};

Entrant enter(const Contender& contender, const Row& row) {
  Entrant entrant;
  entrant.contender = &contender;
  entrant.turns.reserve(row.rounds);
  const double heap_before = heap_in_use();
  entrant.workload = contender.make();
  entrant.heap = heap_in_use() - heap_before;
  if (entrant.workload) entrant.take_turn(row.warm_up, row.timer);
  return entrant;
}

std::string verdict(bool met, std::string_view sign, double target) {
  return concat("; target ", sign, " ", target, met ? ": met" : ": MISSED");
}

std::string duration_text(double seconds) {
  return seconds < 1e-3 ? fixed(seconds * 1e6, 1) + " µs" : fixed(seconds * 1e3, 2) + " ms";
}

/// The ratio of the totals, with the quartiles of the ratios turn by turn.
void report_ratio(const Entrant& subject, const Entrant& peer, benchmark::State& state) {
  const Contender& terms = *peer.contender;
  const bool as_cost = terms.costs_at_most > 0;
  const Entrant& above = as_cost ? subject : peer;
  const Entrant& below = as_cost ? peer : subject;
  std::vector<double> ratios(above.turns.size());
  std::transform(above.turns.begin(), above.turns.end(), below.turns.begin(), ratios.begin(), std::divides());
  std::sort(ratios.begin(), ratios.end());
  const double ratio = above.mean() / below.mean();
  state.counters[concat(as_cost ? "cost/" : "speed/", terms.name)] = ratio;

  std::string& text = report().text;
  text += concat("  ", fixed(ratio, 2), as_cost ? "× the cost of " : "× as fast as ", terms.name, " (",
                 duration_text(peer.mean()), "); quartiles ", fixed(ratios[ratios.size() / 4], 2), " to ",
                 fixed(ratios[ratios.size() * 3 / 4], 2));
  if (as_cost) text += verdict(ratio <= terms.costs_at_most, "≤", terms.costs_at_most);
  if (terms.faster_by > 0) text += verdict(ratio >= terms.faster_by, "≥", terms.faster_by);
  text += '\n';
  if (terms.memory_at_most > 0) {
    const double memory = subject.heap / peer.heap;
    text += concat("  ", fixed(memory, 2), "× its memory",
                   verdict(memory <= terms.memory_at_most, "≤", terms.memory_at_most), "\n");
  }
}

/// Whether the two did the same work.
bool report_work(const std::vector<Measure>& ours, const std::vector<Measure>& theirs) {
  bool all_same = true;
  for (const Measure& own : ours) {
    const auto other = std::find_if(theirs.begin(), theirs.end(), [&](const Measure& m) { return m.name == own.name; });
    if (other == theirs.end()) continue;
    const double excess = own.value - other->value;
    const bool same = (own.less_is_better ? excess : std::abs(excess)) <= own.tolerance;
    report().text += concat("      ", own.name, ": ", fixed(own.value, 2), " against ", fixed(other->value, 2),
                            same ? "" : ": DIFFERS", "\n");
    all_same = all_same && same;
  }
  return all_same;
}

void run_row(benchmark::State& state, const Row& row) {
  std::vector<Entrant> entrants;
  if (!row.report || flags().wants(row.subject)) {
    entrants.push_back(enter(row.subject, row));
    if (!entrants[0].workload) return state.SkipWithError("it cannot run on this machine");
  }
  std::string absent;
  for (const Contender& peer : row.peers) {
    if (!flags().wants(peer)) continue;
    entrants.push_back(enter(peer, row));
    if (entrants.back().workload) continue;
    absent += concat("  ", peer.name, " is not in this build\n");
    entrants.pop_back();
  }
  if (entrants.empty()) return state.SkipWithError("--only names none of its contenders");

  while (state.KeepRunning()) {
    // Going first means a cold cache, so the order rotates.
    const std::size_t round = entrants[0].turns.size();
    for (std::size_t i = 0; i < entrants.size(); ++i) {
      Entrant& entrant = entrants[(round + i) % entrants.size()];
      entrant.turns.push_back(entrant.take_turn(row.runs_per_round, row.timer));
    }
    state.SetIterationTime(entrants[0].turns.back());
  }

  if (row.report) {
    std::vector<Outcome> outcomes;
    outcomes.reserve(entrants.size());
    for (const Entrant& each : entrants) outcomes.push_back({each.contender->name, each.mean(), each.measure()});
    for (const Outcome& each : outcomes) state.counters[each.name + ", ms"] = each.seconds * 1e3;
    report().text += concat(row.name, "\n", row.report(outcomes), absent, "\n");
    return;
  }

  const Entrant& subject = entrants[0];
  report().text += concat(row.name, ": ", row.subject.name, " takes ", duration_text(subject.mean()), "\n", absent);
  if (row.items > 0) {
    const double each = subject.heap / row.items;
    state.counters["bytes each"] = each;
    report().text += concat("  ", fixed(each, 0), " bytes each",
                            verdict(each <= row.bytes_each_at_most, "≤", row.bytes_each_at_most), "\n");
  }
  const std::vector<Measure> ours = subject.measure();
  for (const Measure& own : ours) {
    state.counters[own.name] = own.value;
    if (own.at_most == 0) continue;
    report().text +=
        concat("  ", fixed(own.value, 2), " ", own.name, verdict(own.value <= own.at_most, "≤", own.at_most), "\n");
  }
  for (std::size_t i = 1; i < entrants.size(); ++i) {
    report_ratio(subject, entrants[i], state);
    if (!report_work(ours, entrants[i].measure())) report().failed = true;
  }
}

void register_rows() {
  for (Row& row : rows()) {
    row.rounds = std::max(1, static_cast<int>(std::lround(row.rounds * flags().length)));
    benchmark::RegisterBenchmark(row.name.c_str(), [&row](benchmark::State& state) { run_row(state, row); })
        ->Iterations(row.rounds)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  }
}

}  // namespace

bool add_row(Row row) {
  rows().push_back(std::move(row));
  return true;
}

}  // namespace tactus::bench

int main(int argc, char** argv) {
  auto& report = tactus::bench::report();
  const auto is_ours = [](const char* argument) { return tactus::bench::flags().take(argument); };
  argc = static_cast<int>(std::remove_if(argv + 1, argv + argc, is_ours) - argv);
  tactus::bench::register_rows();

  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  std::cerr << '\n' << report.text;
  if (report.failed) std::cerr << "\nThe work differed in some rows, so their ratios do not count.\n";
  return report.failed ? 1 : 0;
}
