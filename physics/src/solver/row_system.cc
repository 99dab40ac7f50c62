#include "physics/src/solver/row_system.h"

#include <algorithm>

namespace tactus::sim {
namespace {

double exact_dot(Wide p, Wide q) {
  return static_cast<double>(p[0]) * q[0] + static_cast<double>(p[1]) * q[1] + static_cast<double>(p[2]) * q[2];
}

// The speed along `p` that a unit of impulse along `q` causes.
double coupling(const Row& p, const Row& q, const SolverBodies& bodies) {
  double sum = 0;
  const auto through = [&](std::uint32_t slot, Wide of_p, Wide of_q) {
    const Wide inverse_mass = bodies.mobilities[slot].inverse_mass;
    double linear = 0;
    for (int i = 0; i < 3; ++i) linear += static_cast<double>(p.linear[i]) * q.linear[i] * inverse_mass[i];
    return linear + exact_dot(of_p, of_q);
  };
  if (p.a != 0 && p.a == q.a) sum += through(p.a, p.angular_a, q.angular_a);
  if (p.a != 0 && p.a == q.b) sum -= through(p.a, p.angular_a, q.angular_b);
  if (p.b != 0 && p.b == q.a) sum -= through(p.b, p.angular_b, q.angular_a);
  if (p.b != 0 && p.b == q.b) sum += through(p.b, p.angular_b, q.angular_b);
  return sum;
}

}  // namespace

bool RowSystem::factor(const SolverBodies& bodies, Scratch& first_rows) {
  constexpr std::uint64_t widest_mean_band = 80;
  const std::uint32_t count = count_of(equations);
  grow_to(spans_, count);
  std::uint32_t size = 0;
  std::uint64_t work = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    std::uint32_t first = i;
    for (const std::uint32_t slot : {equations[i].row->a, equations[i].row->b}) {
      if (slot != 0) first = std::min(first, first_rows[slot] = std::min(first_rows[slot], i));
    }
    spans_[i] = {first, size};
    size += i - first;
    work += std::uint64_t{i - first} * (i - first);
  }
  for (const Equation& equation : equations) first_rows[equation.row->a] = first_rows[equation.row->b] = none;
  if (work > count * widest_mean_band * widest_mean_band) return false;

  grow_to(lower_, size + 1);
  grow_to(inverse_pivots_, count);
  grow_to(values_, count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const Row& row = *equations[i].row;
    const std::uint32_t first = spans_[i].first;
    double* entries = &lower_[spans_[i].offset];
    const double diagonal = coupling(row, row, bodies);
    double pivot = diagonal * (1.0 + equations[i].give);
    for (std::uint32_t j = first; j < i; ++j) {
      const double* above = &lower_[spans_[j].offset];
      double entry = coupling(row, *equations[j].row, bodies);
      for (std::uint32_t k = std::max(first, spans_[j].first); k < j; ++k)
        entry -= values_[k] * above[k - spans_[j].first];
      values_[j] = entry;
      entries[j - first] = entry * inverse_pivots_[j];
      pivot -= entry * entries[j - first];
    }
    inverse_pivots_[i] = pivot > 1e-10 * diagonal ? 1 / pivot : 0;
  }
  return true;
}

void RowSystem::solve(SolverBodies& bodies) {
  const std::uint32_t count = count_of(equations);
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto& [row, target, give, springy] = equations[i];
    const double* entries = &lower_[spans_[i].offset];
    double value = target - row->speed(bodies) - (springy ? give * row->response * row->impulse : 0);
    for (std::uint32_t j = spans_[i].first; j < i; ++j) value -= *entries++ * values_[j];
    values_[i] = value;
  }
  for (std::uint32_t i = 0; i < count; ++i) values_[i] *= inverse_pivots_[i];
  for (std::uint32_t i = count; i-- > 0;) {
    const double* entries = &lower_[spans_[i].offset];
    const double value = values_[i];
    for (std::uint32_t j = spans_[i].first; j < i; ++j) values_[j] -= *entries++ * value;
    equations[i].row->add(bodies, static_cast<float>(value));
  }
}

}  // namespace tactus::sim
