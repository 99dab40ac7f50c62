#include "physics/src/solver/chain_solver.h"

#include <algorithm>
#include <cmath>

#include "core/internal/storage.h"

namespace tactus::sim {
namespace {

constexpr std::uint32_t no_equation = UINT32_MAX;
constexpr int most_rounds = 12;

float speed_along(const ChainRow& row, const std::vector<Change>& changes) {
  const Change &a = changes[row.a], &b = changes[row.b];
  const Wide parts = row.linear * (a.linear - b.linear) + row.angular_a * a.angular - row.angular_b * b.angular;
  return parts[0] + parts[1] + parts[2];
}

void push_along(const ChainRow& row, const SolverBodies& bodies, std::vector<Change>& changes, float impulse) {
  const Wide along = row.linear * impulse;
  changes[row.a].linear += along * bodies.states[row.a].inverse_mass();
  changes[row.a].angular += row.angular_a * impulse;
  if (row.b == 0) return;
  changes[row.b].linear -= along * bodies.states[row.b].inverse_mass();
  changes[row.b].angular -= row.angular_b * impulse;
}

// What a unit of impulse along a row does to one of its bodies.
struct Effect {
  std::array<double, 3> linear, angular;

  Effect(Wide direction, Wide inverse_mass, Wide turning) {
    for (int i = 0; i < 3; ++i) {
      linear[i] = static_cast<double>(direction[i]) * inverse_mass[i];
      angular[i] = turning[i];
    }
  }

  [[nodiscard]] double along(Wide direction, Wide turning) const {
    return (linear[0] * direction[0] + linear[1] * direction[1] + linear[2] * direction[2]) +
           (angular[0] * turning[0] + angular[1] * turning[1] + angular[2] * turning[2]);
  }
};

// The range that a row's impulse must stay in while it has its side.
std::pair<float, float> bounds_of(const ChainRow& row) {
  const bool both_ways = row.low == row.high;
  return {both_ways || row.side < 0 ? -row.max_impulse : 0, both_ways || row.side > 0 ? row.max_impulse : 0};
}

}  // namespace

std::vector<ChainRow>& ChainSolver::restart(bool closed) {
  closed_ = closed;
  factored_ = false;
  rows_.clear();
  return rows_;
}

// The share of its response that a row yields by, which keeps rows that repeat each other solvable.
float ChainSolver::give_of(const ChainRow& row) const {
  return closed_ || row.kind == RowKind::contact ? 1e-5f : (is_lock(row.kind) ? 1e-9f : 1e-7f);
}

void ChainSolver::find_skyline() {
  equations_.clear();
  std::uint32_t size = 0;
  for (std::uint32_t index = 0; index < rows_.size(); ++index) {
    const ChainRow& row = rows_[index];
    if (row.side == 0) continue;
    const std::uint32_t here = count_of(equations_);
    if (std::max(row.a, row.b) >= first_equations_.size())
      first_equations_.resize(std::max(row.a, row.b) + 64, no_equation);
    std::uint32_t &of_a = first_equations_[row.a], &of_b = first_equations_[row.b];
    const std::uint32_t first = std::min(of_a = std::min(of_a, here), row.b != 0 ? of_b = std::min(of_b, here) : here);
    append(equations_, {index, first, size, 0});
    size += here - first;
  }
  for (const ChainRow& row : rows_) {
    if (row.side != 0) first_equations_[row.a] = first_equations_[row.b] = no_equation;
  }
  grow_to(lower_, size + 1);
  grow_to(values_, equations_.size());
}

void ChainSolver::factor(const SolverBodies& bodies) {
  if (std::exchange(factored_, true)) return;
  find_skyline();
  for (std::uint32_t i = 0; i < equations_.size(); ++i) {
    const ChainRow& row = rows_[equations_[i].row];
    const Effect on_a(row.linear, bodies.states[row.a].inverse_mass(), row.angular_a);
    const Effect on_b(row.linear, bodies.states[row.b].inverse_mass(), row.angular_b);
    const auto coupling = [&](const ChainRow& other) {
      double sum = 0;
      if (row.a == other.a) sum += on_a.along(other.linear, other.angular_a);
      if (row.a == other.b) sum -= on_a.along(other.linear, other.angular_b);
      if (row.b == other.a) sum -= on_b.along(other.linear, other.angular_a);
      if (row.b == other.b && row.b != 0) sum += on_b.along(other.linear, other.angular_b);
      return sum;
    };
    const std::uint32_t first = equations_[i].first;
    double* entries = &lower_[equations_[i].offset];
    const double diagonal = coupling(row);
    double pivot = diagonal * (1.0 + give_of(row)) + row.softness;
    for (std::uint32_t j = first; j < i; ++j) {
      const Equation& earlier = equations_[j];
      const double* above = &lower_[earlier.offset];
      double entry = coupling(rows_[earlier.row]);
      for (std::uint32_t k = std::max(first, earlier.first); k < j; ++k) entry -= values_[k] * above[k - earlier.first];
      values_[j] = entry;
      entries[j - first] = entry * earlier.inverse_pivot;
      pivot -= entry * entries[j - first];
    }
    equations_[i].inverse_pivot = pivot > 1e-10 * diagonal ? 1 / pivot : 0;
  }
}

// Turns the shortfalls in `values_` into the impulses that make them up.
void ChainSolver::substitute() {
  const std::uint32_t count = count_of(equations_);
  for (std::uint32_t i = 0; i < count; ++i) {
    const double* entries = &lower_[equations_[i].offset];
    double value = values_[i];
    for (std::uint32_t j = equations_[i].first; j < i; ++j) value -= *entries++ * values_[j];
    values_[i] = value;
  }
  for (std::uint32_t i = 0; i < count; ++i) values_[i] *= equations_[i].inverse_pivot;
  for (std::uint32_t i = count; i-- > 0;) {
    const double* entries = &lower_[equations_[i].offset];
    const double value = values_[i];
    for (std::uint32_t j = equations_[i].first; j < i; ++j) values_[j] -= *entries++ * value;
  }
}

// Takes in the rows that would leave the bound that they are at. Returns whether there were any.
bool ChainSolver::admit(const SolverBodies& bodies) {
  constexpr float tolerance = 1e-5f;  // M/s or rad/s.
  bool any = false;
  for (ChainRow& row : rows_) {
    if (row.side != 0) continue;
    const float impulse = *row.impulse;
    const float speed = speed_along(row, bodies.velocities) + row.softness * impulse;
    if (impulse == 0) {
      row.side = static_cast<std::int8_t>(speed < row.low - tolerance ? 1 : (speed > row.high + tolerance ? -1 : 0));
    } else if (impulse > 0 ? speed > row.low + tolerance : speed < row.high - tolerance) {
      row.side = impulse > 0 ? 1 : -1;
    }
    any = any || row.side != 0;
  }
  factored_ = factored_ && !any;
  return any;
}

// Goes towards the solution of the present system. Returns false if a row has reached a bound, and left it, on the way.
bool ChainSolver::descend(SolverBodies& bodies) {
  factor(bodies);
  for (std::uint32_t i = 0; i < equations_.size(); ++i) {
    const ChainRow& row = rows_[equations_[i].row];
    // In a loop, rows yield to their whole impulse, or those that disagree by a rounding would fight ever harder.
    const float yielding = row.softness + (closed_ ? give_of(row) * row.response : 0);
    values_[i] = (row.side > 0 ? row.low : row.high) - speed_along(row, bodies.velocities) - yielding * *row.impulse;
  }
  substitute();
  const auto reach_of = [&](std::uint32_t i) {
    const ChainRow& row = rows_[equations_[i].row];
    const auto [least, most] = bounds_of(row);
    const double room = (values_[i] > 0 ? most : least) - *row.impulse;
    return std::abs(room) < std::abs(values_[i]) ? std::max(room / values_[i], 0.0) : 1;
  };
  double reach = 1;
  for (std::uint32_t i = 0; i < equations_.size(); ++i) {
    if (!is_lock(rows_[equations_[i].row].kind)) reach = std::min(reach, reach_of(i));
  }
  for (std::uint32_t i = 0; i < equations_.size(); ++i) {
    ChainRow& row = rows_[equations_[i].row];
    auto change = static_cast<float>(values_[i] * reach);
    float impulse = *row.impulse + change;
    if (reach < 1 && !is_lock(row.kind) && reach_of(i) < std::min(reach * 1.001 + 1e-12, 1.0)) {
      impulse = values_[i] > 0 ? bounds_of(row).second : bounds_of(row).first;
      change = impulse - *row.impulse;
      row.side = 0;
      factored_ = false;
    }
    push_along(row, bodies, bodies.velocities, change);
    *row.impulse = impulse;
  }
  return reach == 1;
}

[[gnu::flatten]] void ChainSolver::solve(SolverBodies& bodies) {
  for (ChainRow& row : rows_) {
    const float impulse = *row.impulse;
    const bool inside = std::abs(impulse) < row.max_impulse && (impulse != 0 || row.low == row.high);
    // A limit that the last substep pressed on the other side has no finite target on this one.
    const bool aimed = std::isfinite(impulse < 0 ? row.high : row.low);
    if (!aimed && impulse != 0) push_along(row, bodies, bodies.velocities, -std::exchange(*row.impulse, 0));
    const auto side = static_cast<std::int8_t>(!inside || !aimed ? 0 : (impulse < 0 && row.low != row.high ? -1 : 1));
    factored_ = factored_ && side == row.side;
    row.side = side;
  }
  for (int round = 0; round < most_rounds; ++round) {
    if (descend(bodies) && (round + 1 == most_rounds || !admit(bodies))) return;
  }
  // Out of rounds. The locks alone have no bounds, so at least they will hold.
  for (ChainRow& row : rows_) row.side = is_lock(row.kind) ? 1 : 0;
  factored_ = false;
  descend(bodies);
}

[[gnu::flatten]] void ChainSolver::project(SolverBodies& bodies, float h) {
  // Near a dead centre, as in a taut rope, a small error can ask for a turn too large for the linear rows; radians.
  constexpr float most_turn = 0.2f;
  if (closed_) return;
  factor(bodies);
  for (std::uint32_t i = 0; i < equations_.size(); ++i) {
    const ChainRow& row = rows_[equations_[i].row];
    const float wanted = (row.side > 0 ? row.low : row.high) * h + row.correction;
    values_[i] = is_rigid(row.kind) ? wanted - speed_along(row, bodies.moves) : 0;
  }
  substitute();

  grow_to(trial_, bodies.moves.size());
  for (std::uint32_t i = 0; i < equations_.size(); ++i) {
    push_along(rows_[equations_[i].row], bodies, trial_, static_cast<float>(values_[i]));
  }
  float widest = 0;
  const auto for_each_end = [&](const auto& visit) {
    for (const Equation& equation : equations_) {
      visit(rows_[equation.row].a);
      if (rows_[equation.row].b != 0) visit(rows_[equation.row].b);
    }
  };
  for_each_end([&](std::uint32_t slot) {
    const auto& root = bodies.states[slot].root;
    const Wide scaled = trial_[slot].angular;
    const Wide turn = root[0] * scaled[0] + root[1] * scaled[1] + root[2] * scaled[2];
    widest = std::max(widest, turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2]);
  });
  const float share = widest > most_turn * most_turn ? most_turn / std::sqrt(widest) : 1;
  for_each_end([&](std::uint32_t slot) {
    const Change trial = std::exchange(trial_[slot], {});
    bodies.moves[slot].linear += trial.linear * share;
    bodies.moves[slot].angular += trial.angular * share;
  });
}

}  // namespace tactus::sim
