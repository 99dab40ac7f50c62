#include "runner/src/explore/archive.h"

#include <algorithm>

namespace tactus {
namespace {

constexpr std::size_t most_cells = std::size_t{1} << 21U;

std::size_t below(std::size_t count, Random& random) { return random.bits() % count; }

}  // namespace

Trail::~Trail() {
  while (before && before.use_count() == 1) before = std::move(before->before);
}

Moves Trail::moves_before(StepIndex end) const {
  Moves all;
  for (const Trail* trail = this; trail != nullptr; end = trail->branch, trail = trail->before.get()) {
    for (auto move = trail->moves.rbegin(); move != trail->moves.rend(); ++move) {
      if (move->step < end) all.push_back(*move);
    }
  }
  std::reverse(all.begin(), all.end());
  return all;
}

bool Archive::wants(const Novelty& novelty, StepIndex cost) const {
  const auto known = cell_of_.find(novelty.key);
  if (known == cell_of_.end()) return cells_.size() < most_cells;
  const Cell& cell = cells_[known->second];
  return cell.foothold ? cost * 5 < cell.foothold->cost * 4 : !cell.listed;
}

void Archive::add(const Novelty& novelty, const std::shared_ptr<Foothold>& foothold) {
  const bool takes_it = foothold && wants(novelty, foothold->cost);
  if (!takes_it && !cell_of_.contains(novelty.key)) return;
  const std::size_t index = cell_of_.try_emplace(novelty.key, cells_.size()).first->second;
  if (index == cells_.size()) cells_.emplace_back();
  Cell& cell = cells_[index];
  ++cell.visits;
  if (!takes_it) return;
  cell.foothold = foothold;
  bytes_added_ += foothold->bytes;
  if (std::exchange(cell.listed, true)) return;
  const auto sense = static_cast<std::size_t>(novelty.sense);
  const std::size_t family = family_of_[sense].try_emplace(novelty.subject, families_[sense].size()).first->second;
  if (family == families_[sense].size()) families_[sense].emplace_back();
  families_[sense][family].cells.push_back(index);
  if (novelty.sense == Sense::value || novelty.sense == Sense::contact) unprobed_.push_back(index);
}

void Archive::shrink_to_fit() {
  if (bytes_added_ <= most_bytes_) return;
  // Each family keeps its share, and gives up what has been reached and tried most.
  for (;;) {
    std::unordered_set<const Foothold*> kept;
    bytes_added_ = 0;
    for (const Cell& cell : cells_) {
      if (cell.foothold && kept.insert(cell.foothold.get()).second) bytes_added_ += cell.foothold->bytes;
    }
    std::size_t largest = 0;
    for (const auto& families : families_) {
      for (const Family& family : families) largest = std::max(largest, family.cells.size());
    }
    if (bytes_added_ <= most_bytes_ / 4 * 3 || largest <= 1) return;
    for (auto& families : families_) {
      for (Family& family : families) {
        if (family.cells.size() <= largest / 2) continue;
        const auto use = [&](std::size_t index) {
          return std::pair(cells_[index].visits + cells_[index].tries, ~index);
        };
        std::ranges::sort(family.cells, {}, use);
        for (std::size_t at = largest / 2; at < family.cells.size(); ++at) cells_[family.cells[at]].foothold.reset();
        family.cells.resize(largest / 2);
        std::ranges::sort(family.cells);
      }
    }
  }
}

std::shared_ptr<const Foothold> Archive::choose(Random& random) {
  // By Sense.
  constexpr std::array<std::size_t, sense_count> weights{6, 3, 2, 3, 5, 1};
  std::vector<std::size_t> lots;
  for (std::size_t sense = 0; sense < sense_count; ++sense)
    lots.insert(lots.end(), families_[sense].empty() ? 0 : weights[sense], sense);
  if (lots.empty()) return nullptr;
  const std::vector<Family>& families = families_[lots[below(lots.size(), random)]];

  // A tournament, over two families so that one with nothing left to try loses.
  Cell* best = nullptr;
  const auto wear = [](const Cell& cell) { return (cell.tries + 1) * (cell.visits + 3); };
  for (int round = 0; round < 2; ++round) {
    const std::vector<std::size_t>& cells = families[below(families.size(), random)].cells;
    const std::size_t recent = cells.size() - 1 - below(std::min<std::size_t>(cells.size(), 3), random);
    for (const std::size_t at : {recent, below(cells.size(), random)}) {
      if (best == nullptr || wear(cells_[cells[at]]) < wear(*best)) best = &cells_[cells[at]];
    }
  }
  ++best->tries;
  return best->foothold;
}

std::shared_ptr<const Foothold> Archive::take_unprobed() {
  while (!unprobed_.empty()) {
    const std::shared_ptr<Foothold> foothold = cells_[unprobed_.back()].foothold;
    while (!unprobed_.empty() && cells_[unprobed_.back()].foothold == foothold) unprobed_.pop_back();
    if (foothold) return foothold;
  }
  return nullptr;
}

}  // namespace tactus
