#pragma once

#include "tests/bench/compare.h"

// Reports of a row as a table: a line for each contender, with its time, a ratio and its measures.
namespace tactus::bench {

using Table = std::function<std::string(const std::vector<Outcome>&)>;

/// Times are given in milliseconds for this many runs.
struct TimeUnit {
  std::string heading;
  int runs = 1;
};

/// The ratio that one contender should reach.
struct Target {
  std::string contender;
  double ratio = 0;
};

/// The ratio is each contender's speed over that of the fastest of `rivals`.
Table speed_table(const TimeUnit& unit, const std::vector<std::string>& rivals, const Target& target);

enum class Ratio { speed, cost };

/// Contenders are named "engine, variant". The ratio is that of an engine's second variant to its first.
Table pair_table(const TimeUnit& unit, Ratio kind, const Target& target);

}  // namespace tactus::bench
