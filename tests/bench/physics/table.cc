#include "tests/bench/physics/table.h"

#include <tactus/core/text.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace tactus::bench {
namespace {

using Cells = std::vector<std::string>;
using RatioOf = std::function<std::optional<double>(std::size_t)>;

std::string measure_text(const Measure& measure) {
  if (measure.name == "stands") return measure.value != 0 ? "yes" : "NO";
  return fixed(measure.value, measure.name == "lost" ? 0 : 2);
}

/// The first column is set to the left, and the others to the right.
std::string aligned(const std::vector<Cells>& lines) {
  std::vector<std::size_t> widths(lines[0].size());
  for (const Cells& cells : lines) {
    for (std::size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], cells[i].size());
  }
  std::string text;
  for (const Cells& cells : lines) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string padding(widths[i] - cells[i].size(), ' ');
      text += "  " + (i == 0 ? cells[i] + padding : padding + cells[i]);
    }
    text += '\n';
  }
  return text;
}

std::string table_text(const std::vector<Outcome>& outcomes, const TimeUnit& unit, Ratio kind, const Target& target,
                       const RatioOf& ratio_of) {
  const bool speed = kind == Ratio::speed;
  std::vector<Cells> lines{{"", unit.heading, speed ? "speed" : "cost"}};
  for (const Measure& measure : outcomes[0].measures) lines[0].push_back(measure.name);
  std::string judgement;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const Outcome& outcome = outcomes[i];
    const std::optional<double> ratio = ratio_of(i);
    lines.push_back({outcome.name, fixed(outcome.seconds * unit.runs * 1e3, 1), ratio ? fixed(*ratio, 2) : ""});
    for (const Measure& measure : outcome.measures) lines.back().push_back(measure_text(measure));
    if (!ratio || outcome.name != target.contender) continue;
    const bool met = speed ? *ratio >= target.ratio : *ratio <= target.ratio;
    judgement =
        concat("  ", outcome.name, ": target ", speed ? "≥ " : "≤ ", target.ratio, met ? ": met\n" : ": MISSED\n");
  }
  return aligned(lines) + judgement;
}

}  // namespace

Table speed_table(const TimeUnit& unit, const std::vector<std::string>& rivals, const Target& target) {
  return [=](const std::vector<Outcome>& outcomes) {
    const Outcome* best = nullptr;
    for (const Outcome& outcome : outcomes) {
      const bool rival = std::find(rivals.begin(), rivals.end(), outcome.name) != rivals.end();
      if (rival && (best == nullptr || outcome.seconds < best->seconds)) best = &outcome;
    }
    return table_text(outcomes, unit, Ratio::speed, target, [&](std::size_t i) {
      return best != nullptr ? std::optional(best->seconds / outcomes[i].seconds) : std::nullopt;
    });
  };
}

Table pair_table(const TimeUnit& unit, Ratio kind, const Target& target) {
  return [=](const std::vector<Outcome>& outcomes) {
    const auto engine = [&](std::size_t i) { return outcomes[i].name.substr(0, outcomes[i].name.find(',')); };
    return table_text(outcomes, unit, kind, target, [&](std::size_t i) -> std::optional<double> {
      if (i == 0 || engine(i) != engine(i - 1)) return std::nullopt;
      const double cost = outcomes[i].seconds / outcomes[i - 1].seconds;
      return kind == Ratio::cost ? cost : 1 / cost;
    });
  };
}

}  // namespace tactus::bench
