#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

// Times Tactus beside its peers. They take turns within one run, so whatever else the machine is doing slows them
// alike, and the result is a ratio.
//
//     const bool added = add_row({.name = "Pile/1000", .subject = {"Tactus", make_ours},
//                                 .peers = {{.name = "Bullet", .make = make_theirs, .faster_by = 1.6}}});
//
// Beside Google Benchmark's flags, a program takes:
//
//     --only=TEXT,TEXT   only the contenders whose names contain one of these
//     --length=FACTOR    that many times each row's rounds
//     --cpu-time         processor time, which is steadier on a busy machine, in rows that do not choose their timer
namespace tactus::bench {

/// A figure that shows what work was done, such as a pile's height or the pixels covered.
struct Measure {
  std::string name;
  double value = 0;
  double tolerance = 0;         ///< How far the subject's may be from a peer's. Only the subject's tolerance counts.
  bool less_is_better = false;  ///< Whether the subject's may be any amount lower.
  double at_most = 0;           ///< A target for the subject's, if not zero.
};

/// One scene in one engine.
class Workload {
 public:
  virtual ~Workload() = default;
  /// One step or frame. This is what is timed.
  virtual void run() = 0;
  /// Called before each turn, untimed: make a GL context current here.
  virtual void resume() {}
  /// Called after the last run. A measure is compared with the peers' measures of the same name.
  virtual std::vector<Measure> measure() { return {}; }
};

struct Contender {
  std::string name;
  std::function<std::unique_ptr<Workload>()> make;  ///< May return null if the peer was not built.
  double faster_by = 0;                             ///< A target: the subject is at least this many times as fast.
  double costs_at_most = 0;                         ///< Or: the subject takes at most this many times as long.
  double memory_at_most = 0;                        ///< A target: the subject holds at most this many times the heap.
};

/// What one contender did in a row.
struct Outcome {
  std::string name;
  double seconds = 0;  ///< A run.
  std::vector<Measure> measures;
};

enum class Timer {
  by_flag,  ///< The wall's time, or with `--cpu-time` the process's.
  thread,   ///< The calling thread's processor time.
  wall,
};

struct Row {
  std::string name;
  Contender subject;
  std::vector<Contender> peers{};
  int warm_up = 10;        ///< Untimed runs.
  int rounds = 20;         ///< Turns that each contender takes.
  int runs_per_round = 5;  ///< Timed runs in a turn.
  /// If not zero, the subject's heap is also reported divided by this, beside `bytes_each_at_most`.
  int items = 0;
  double bytes_each_at_most = 0;
  Timer timer = Timer::by_flag;
  /// If set, it writes the row's report in place of the subject's ratios, and `--only` may leave out the subject too.
  std::function<std::string(const std::vector<Outcome>&)> report{};
};

/// Registers a row with Google Benchmark. It returns true, so that it can initialise a constant.
bool add_row(Row row);

}  // namespace tactus::bench
