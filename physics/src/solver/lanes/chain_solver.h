#pragma once

#include <cmath>
#include <utility>

#include "core/internal/compiler/hints.h"
#include "physics/src/solver/lanes/chain_system.h"

namespace tactus::sim::TACTUS_LANES {

/// Solves all the rows of a chain together and exactly: its locks, and the motors, springs and limits that are neither
/// slack nor at their greatest force. Passes over single rows cannot carry a heavy load through light links.
///
/// Which rows are in the system is found by the primal active-set method. Every step of that stops at the first bound
/// and lowers the kinetic energy that the impulses leave, so a solve that runs out of rounds is unfinished, but never
/// wild.
class ChainSolver {
 public:
  /// Returns the list for the caller to fill, in the order of the chain. `closed` says that rows may repeat each other.
  std::vector<ChainRow>& restart(bool closed) {
    closed_ = closed;
    factored_ = false;
    rows_.clear();
    return rows_;
  }

  void solve(SolverBodies& bodies) {
    constexpr int most_rounds = 12;
    choose_sides(bodies);
    for (int round = 0; round < most_rounds; ++round) {
      if (descend(bodies) && (round + 1 == most_rounds || !admit(bodies))) return;
    }
    // Out of rounds. The locks alone have no bounds, so at least they will hold.
    for (ChainRow& row : rows_) row.side = is_lock(row.kind) ? 1 : 0;
    factored_ = false;
    descend(bodies);
  }

  /// After `solve`: takes the rows' errors out of the moves of a substep of length `h`, unless it is closed.
  void project(SolverBodies& bodies, float h) {
    // Near a dead centre, as in a taut rope, the linear rows promise that turning the links closes a gap, and it does
    // not: they would zigzag while the gap grew. So a correction that turns far is found again for bodies that all but
    // refuse to turn, which damps it as in the method of Levenberg and Marquardt.
    constexpr float trusted_turn = 0.02f, most_turn = 0.2f;  // Radians.
    constexpr float agility = 1.0f / 256;
    if (closed_) return;
    factor(bodies);
    float turn = try_correction(bodies, h, 1);
    if (turn > trusted_turn) {
      system_.factor(rows_, bodies, closed_, agility);
      factored_ = false;
      turn = try_correction(bodies, h, agility);
    }
    const float share = turn > most_turn ? most_turn / turn : 1;
    for (const std::uint32_t slot : system_.slots()) {
      bodies.moves[slot].linear += trial_[slot].linear * share;
      bodies.moves[slot].angular += trial_[slot].angular * share;
    }
  }

 private:
  // The range that a row's impulse must stay in while it has its side.
  static std::pair<float, float> bounds_of(const ChainRow& row) {
    const bool both_ways = row.low == row.high;
    return {both_ways || row.side < 0 ? -row.max_impulse : 0, both_ways || row.side > 0 ? row.max_impulse : 0};
  }

  // The share of a change that a row's impulse has room for.
  static double reach_of(const ChainRow& row, double change) {
    const auto [least, most] = bounds_of(row);
    const double room = (change > 0 ? most : least) - *row.impulse;
    return std::abs(room) < std::abs(change) ? std::max(room / change, 0.0) : 1;
  }

  void factor(const SolverBodies& bodies) {
    if (!std::exchange(factored_, true)) system_.factor(rows_, bodies, closed_);
  }

  // Starts with the rows whose impulses are inside their bounds.
  TACTUS_FLATTEN void choose_sides(SolverBodies& bodies) {
    bounded_ = false;
    for (ChainRow& row : rows_) {
      std::int8_t side = 1;
      if (!is_lock(row.kind)) {
        bounded_ = true;
        const float impulse = *row.impulse;
        const bool inside = std::abs(impulse) < row.max_impulse && (impulse != 0 || row.low == row.high);
        // A limit that the last substep pressed on the other side has no finite target on this one.
        const bool aimed = std::isfinite(impulse < 0 ? row.high : row.low);
        if (!aimed && impulse != 0) {
          RowPush back;
          back.add(row, -std::exchange(*row.impulse, 0));
          back.apply(row.a, row.b, bodies, bodies.velocities);
        }
        side = static_cast<std::int8_t>(!inside || !aimed ? 0 : (impulse < 0 && row.low != row.high ? -1 : 1));
      }
      if (std::exchange(row.side, side) != side) factored_ = false;
    }
  }

  // Takes in the rows that would leave the bound that they are at. Returns whether there were any.
  TACTUS_FLATTEN bool admit(const SolverBodies& bodies) {
    constexpr float tolerance = 1e-5f;  // M/s or rad/s.
    if (!bounded_) return false;
    bool admitted = false;
    for (ChainRow& row : rows_) {
      if (row.side != 0) continue;
      const float impulse = *row.impulse;
      const float speed = row.speed(bodies.velocities[row.a], bodies.velocities[row.b]) + row.softness * impulse;
      if (impulse == 0) {
        row.side = static_cast<std::int8_t>(speed < row.low - tolerance ? 1 : (speed > row.high + tolerance ? -1 : 0));
      } else if (impulse > 0 ? speed > row.low + tolerance : speed < row.high - tolerance) {
        row.side = impulse > 0 ? 1 : -1;
      }
      admitted = admitted || row.side != 0;
    }
    factored_ = factored_ && !admitted;
    return admitted;
  }

  // Goes towards the solution of the present system. Returns false if a row has reached a bound, and left it, on the
  // way.
  bool descend(SolverBodies& bodies) {
    factor(bodies);
    return advance(bodies);
  }

  TACTUS_FLATTEN bool advance(SolverBodies& bodies) {
    system_.solve(bodies.velocities, [&](const ChainRow& row, float speed) {
      // In a loop, rows yield to their whole impulse, or those that disagree by a rounding would fight ever harder.
      const float yielding = row.softness + (closed_ ? row.give(true) * row.response : 0);
      return (row.side > 0 ? row.low : row.high) - speed - yielding * *row.impulse;
    });
    double reach = 1;
    if (bounded_) {
      system_.for_each([&](const ChainRow& row, double wanted) {
        if (!is_lock(row.kind)) reach = std::min(reach, reach_of(row, wanted));
      });
    }
    system_.push(bodies, bodies.velocities, [&](ChainRow& row, double wanted) {
      auto change = static_cast<float>(wanted * reach);
      float impulse = *row.impulse + change;
      if (reach < 1 && !is_lock(row.kind) && reach_of(row, wanted) < std::min(reach * 1.001 + 1e-12, 1.0)) {
        impulse = wanted > 0 ? bounds_of(row).second : bounds_of(row).first;
        change = impulse - *row.impulse;
        row.side = 0;
        factored_ = false;
      }
      *row.impulse = impulse;
      return change;
    });
    return reach == 1;
  }

  // Sets `trial_` to the moves that take the errors out, and returns the widest turn among them.
  TACTUS_FLATTEN float try_correction(const SolverBodies& bodies, float h, float agility) {
    system_.solve(bodies.moves, [&](const ChainRow& row, float moved) {
      return is_rigid(row.kind) ? (row.side > 0 ? row.low : row.high) * h + row.correction - moved : 0;
    });
    grow_to(trial_, bodies.moves.size());
    for (const std::uint32_t slot : system_.slots()) trial_[slot] = {};
    system_.push(bodies, trial_, [](const ChainRow& /*row*/, double wanted) { return static_cast<float>(wanted); });
    float widest = 0;
    for (const std::uint32_t slot : system_.slots()) {
      const auto& root = bodies.states[slot].root;
      const Wide angular = trial_[slot].angular *= agility * agility;
      const Wide turn = root[0] * angular[0] + root[1] * angular[1] + root[2] * angular[2];
      widest = std::max(widest, sum_of_three(turn * turn));
    }
    return std::sqrt(widest);
  }

  bool closed_ = false;
  bool bounded_ = false;   // Some row is not a lock.
  bool factored_ = false;  // For the rows that now have a side.
  std::vector<ChainRow> rows_;
  ChainSystem system_;
  std::vector<Change> trial_;  // By slot.
};

}  // namespace tactus::sim::TACTUS_LANES
