#include "physics/src/solver/contact_solver.h"

#include <algorithm>

namespace tactus::sim {

// The changes of one batch's bodies, held in registers while its rows are solved.
template <bool MovesB>
struct ContactSolver::Pass {
  const Batch& batch;
  WideRow* rows;
  Change* changes;
  WideVec linear_a, angular_a, linear_b, angular_b;

  Pass(ContactSolver& solver, const Batch& of)
      : batch(of), rows(&solver.rows_[of.first_row]), changes(solver.bodies_.changes.data()) {
    load(batch.a, linear_a, angular_a);
    if constexpr (MovesB) load(batch.b, linear_b, angular_b);
  }

  void load(const std::array<std::uint32_t, lanes>& slots, WideVec& linear, WideVec& angular) const {
    const Change &p = changes[slots[0]], &q = changes[slots[1]], &r = changes[slots[2]], &s = changes[slots[3]];
    linear = transposed(p.linear, q.linear, r.linear, s.linear);
    angular = transposed(p.angular, q.angular, r.angular, s.angular);
  }

  void save(const std::array<std::uint32_t, lanes>& slots, const WideVec& linear, const WideVec& angular) const {
    Change &p = changes[slots[0]], &q = changes[slots[1]], &r = changes[slots[2]], &s = changes[slots[3]];
    transpose_into(linear, p.linear, q.linear, r.linear, s.linear);
    transpose_into(angular, p.angular, q.angular, r.angular, s.angular);
  }

  void finish() const {
    save(batch.a, linear_a, angular_a);
    if constexpr (MovesB) save(batch.b, linear_b, angular_b);
  }

  [[nodiscard]] WideVec velocity() const { return MovesB ? linear_a - linear_b : linear_a; }

  // How far a row's speed is short of its target, leaving the linear part out.
  [[nodiscard]] Wide shortfall(const WideRow& row) const {
    if constexpr (MovesB) return row.target + dot(row.angular_b, angular_b) - dot(row.angular_a, angular_a);
    return row.target - dot(row.angular_a, angular_a);
  }

  void turn(const WideRow& row, Wide impulse) {
    angular_a = angular_a + row.angular_a * impulse;
    if constexpr (MovesB) angular_b = angular_b - row.angular_b * impulse;
  }

  void move(const WideVec& impulse) {
    linear_a = linear_a + impulse * batch.inverse_mass_a;
    if constexpr (MovesB) linear_b = linear_b - impulse * batch.inverse_mass_b;
  }

  // Returns the change.
  Wide set(WideRow& row, Wide impulse) {
    const Wide change = impulse - row.impulse;
    row.impulse = impulse;
    turn(row, change);
    return change;
  }

  void warm_start() {
    Wide total{};
    for (std::uint32_t k = 0; k < batch.points; ++k) total += rows[k].impulse;
    for (std::uint32_t k = 0; k < batch.row_count(); ++k) turn(rows[k], rows[k].impulse);
    const WideRow* sliding = rows + batch.points;
    move(batch.normal * total + batch.tangent * sliding[0].impulse + batch.bitangent * sliding[1].impulse);
  }

  void solve_points(bool backwards) {
    sweep_points(backwards);
    // Four points are one more than a face needs, and one sweep over them leaves a torque that tilts a stack.
    if (batch.points == 4) sweep_points(!backwards);
  }

  void sweep_points(bool backwards) {
    const WideVec& normal = batch.normal;
    const Wide response =
        dot(normal, normal * (MovesB ? batch.inverse_mass_a + batch.inverse_mass_b : batch.inverse_mass_a));
    Wide speed = dot(normal, velocity());
    Wide total{};
    for (std::uint32_t k = 0; k < batch.points; ++k) {
      WideRow& row = rows[backwards ? batch.points - 1 - k : k];
      const Wide change = set(row, larger(row.impulse + (shortfall(row) - speed) * row.mass, Wide{}));
      speed += change * response;
      total += change;
    }
    move(normal * total);
  }

  static void keep_within(Wide bound, Wide& x, Wide& y) {
    const Wide scale = smaller(bound / root(x * x + y * y + 1e-30f), all(1));
    x *= scale;
    y *= scale;
  }

  void solve_friction() {
    Wide load{};
    Wide leverage{};
    for (const WideRow& point : std::span(rows, batch.points)) {
      load += point.impulse;
      leverage += point.impulse * point.extra;
    }
    WideRow* row = rows + batch.points + 2;
    if (batch.twists) {
      const Wide bound = batch.friction * leverage + batch.spinning_friction * load;
      set(*row, larger(smaller(row->impulse + shortfall(*row) * row->mass, bound), -bound));
      ++row;
    }
    if (batch.rolls) {
      Wide x = row[0].impulse + shortfall(row[0]) * row[0].mass;
      Wide y = row[1].impulse + shortfall(row[1]) * row[1].mass;
      keep_within(batch.rolling_friction * load, x, y);
      set(row[0], x);
      set(row[1], y);
    }

    // Where the surfaces can stick, both rows are solved together. Where they slide, that would bend the force away
    // from the direction of sliding, so it takes a plain step against that direction instead.
    row = rows + batch.points;
    const Wide bound = batch.friction * load;
    const Wide slip_x = shortfall(row[0]) - dot(batch.tangent, velocity());
    const Wide slip_y = shortfall(row[1]) - dot(batch.bitangent, velocity());
    const Wide stick_x = row[0].impulse + (slip_x * row[0].mass + slip_y * row[0].extra);
    const Wide stick_y = row[1].impulse + (slip_y * row[1].mass + slip_x * row[0].extra);
    Wide x = row[0].impulse + slip_x * row[1].extra;
    Wide y = row[1].impulse + slip_y * row[1].extra;
    keep_within(bound, x, y);
    const auto sticks = stick_x * stick_x + stick_y * stick_y < bound * bound;
    const Wide change_x = set(row[0], sticks ? stick_x : x);
    const Wide change_y = set(row[1], sticks ? stick_y : y);
    move(batch.tangent * change_x + batch.bitangent * change_y);
  }

  template <class Action>
  [[gnu::flatten]] static void run(ContactSolver& solver, const Batch& batch, const Action& action) {
    Pass pass(solver, batch);
    action(pass);
    pass.finish();
  }
};

template <class Action>
void ContactSolver::run_pass(const Action& action) {
  const auto run = [&](Batch& batch) {
    if (const Batch* soon = batch_after(batch, 3)) {
      if (const Batch* later = batch_after(batch, 5)) prefetch(*later);
      for (const WideRow& row : std::span(&rows_[soon->first_row], soon->row_count())) prefetch(row);
    }
    batch.moves_b ? Pass<true>::run(*this, batch, action) : Pass<false>::run(*this, batch, action);
  };
  std::uint32_t first = 0;
  for (const std::uint32_t end : std::span(color_ends_.data(), color_count_)) {
    for_batches(first, end, run);
    first = end;
  }
  for (; first < batch_count_; ++first) run(batches_[first]);
}

void ContactSolver::warm_start() {
  run_pass([](auto& pass) { pass.warm_start(); });
}

void ContactSolver::solve(bool backwards) {
  run_pass([&](auto& pass) {
    pass.solve_points(backwards);
    pass.solve_friction();
  });
}

bool ContactSolver::push_apart(const World& world, std::uint32_t slots, int passes) {
  constexpr float share = 0.25f;  // Of an overlap that one step undoes.
  constexpr float max_speed = 4;  // M/s.
  const std::span batches(batches_.data(), batch_count_);
  if (std::none_of(batches.begin(), batches.end(), [](const Batch& batch) { return batch.overlaps; })) return false;

  std::fill_n(bodies_.changes.begin(), slots, Change{});
  for_batches_and_manifolds(world, [&](Batch& batch) {
    for (std::uint32_t k = 0; k < batch.points; ++k) {
      WideRow& row = rows_[batch.first_row + k];
      Wide gap =
          each_lane([&](auto i) { return world.manifolds[contacts_[batch.contact[i]].manifold].manifold.gaps[k]; });
      gap = row.impulse > 0 ? smaller(gap, Wide{}) : gap;
      row.target = smaller((gap + contact_slop) * (-share / dt_), all(max_speed));
      row.impulse = Wide{};
    }
  });
  for (int i = 0; i < passes; ++i) run_pass([&](auto& pass) { pass.solve_points(i % 2 == 1); });
  return true;
}

}  // namespace tactus::sim
