#pragma once

#include "core/internal/compiler/hints.h"
#include "physics/src/solver/lanes/body_blocks.h"

namespace tactus::sim::TACTUS_LANES {

/// The angular part of a row's Jacobian for each body, scaled as a Change is.
struct Levers {
  Vecs a, b;
};

/// A contact point. Its row is that of the manifold's middle plus some of the two tilting rows.
struct ContactPoint {
  Floats tilt_x{}, tilt_y{};  ///< How much of each.
  Floats mass{};              ///< Zero where the lane has no such point.
  Floats target{};            ///< The least change of its speed.
  Floats impulse{};
};

/// What every pass reads of a manifold in each lane. Friction acts once a manifold, at its middle.
struct alignas(32) ContactBatch {
  BatchSlots slots;
  std::uint32_t points = 0;  ///< The most in any lane.
  bool moves_b = false;
  bool rolls = false;
  bool conveys = false;

  Vecs normal, tangent, bitangent;
  Vecs inverse_mass_a, inverse_mass_b;
  Levers push, slide_x, slide_y;

  /// Along the two tangents, and then the twist about the normal times `radius`, which makes it a force too.
  Vecs friction_target, friction_impulse;
  Vecs friction_mass;     ///< Of sticking.
  Floats mixed_mass{};    ///< Between the two tangents.
  Floats sliding_mass{};  ///< One that is safe in every direction.
  Floats friction{};
  Floats radius{};  ///< The mean distance of the pressure from the middle.
  std::array<ContactPoint, 4> point;

  // Only for several points, or for rolling.
  Levers tilt_x, tilt_y, twist;
  std::array<Floats, 6> coupling{};  ///< The speed at one point per impulse at another: 01, 02, 03, 12, 13, 23.

  // Only for rolling and spinning friction: about the two tangents and the normal.
  Vecs rolling_target, rolling_impulse;
  Floats rolling_mass{}, spinning_mass{}, rolling_friction{}, spinning_friction{};

  // Only for conveyors: how fast A's surface runs against B's, along the two tangents.
  Floats belt_x{}, belt_y{};

  [[nodiscard]] bool tilts() const { return points > 1 || rolls; }

  [[nodiscard]] Floats load() const {
    Floats sum{};
    for (std::uint32_t k = 0; k < points; ++k) sum += point[k].impulse;
    return sum;
  }

  void scale_impulses(Floats by) {
    for (std::uint32_t k = 0; k < points; ++k) point[k].impulse *= by;
    friction_impulse = friction_impulse * by;
    if (rolls) rolling_impulse = rolling_impulse * by;
  }
};

/// The changes of one batch's bodies, held in registers while its rows are solved by sequential impulses.
template <bool MovesB, bool Tilts>
class ContactPass {
 public:
  using PerPoint = std::array<Floats, 4>;
  static constexpr std::uint32_t points = Tilts ? 4 : 1;

  ContactPass(ContactBatch& batch, Change* changes) : batch_(batch), changes_(changes) {
    a_ = Changes::at(changes, batch.slots.a);
    if constexpr (MovesB) b_ = Changes::at(changes, batch.slots.b);
  }

  void finish() const {
    a_.put(changes_, batch_.slots.a_out);
    if constexpr (MovesB) b_.put(changes_, batch_.slots.b_out);
  }

  /// Along the normal, at each point.
  [[nodiscard]] PerPoint speeds() const {
    const Floats middle = dot(batch_.normal, velocity()) + spin(batch_.push);
    if constexpr (!Tilts) return {middle};
    const Floats x = spin(batch_.tilt_x), y = spin(batch_.tilt_y);
    PerPoint speed;
    TACTUS_UNROLL(4)
    for (std::uint32_t k = 0; k < points; ++k)
      speed[k] = middle + (batch_.point[k].tilt_x * x + batch_.point[k].tilt_y * y);
    return speed;
  }

  /// Applies the impulses that the batch holds.
  void warm_start() {
    PerPoint impulse{};
    TACTUS_UNROLL(4)
    for (std::uint32_t k = 0; k < points; ++k) impulse[k] = batch_.point[k].impulse;
    push(impulse);
    rub(batch_.friction_impulse);
    if (Tilts && batch_.rolls) roll(batch_.rolling_impulse);
  }

  void solve_points() {
    const PerPoint speed = speeds();
    PerPoint shortfall{}, impulse{};
    TACTUS_UNROLL(4)
    for (std::uint32_t k = 0; k < points; ++k) {
      shortfall[k] = batch_.point[k].target - speed[k];
      impulse[k] = batch_.point[k].impulse;
    }
    PerPoint change = solve_block(shortfall, impulse);
    TACTUS_UNROLL(4)
    for (std::uint32_t k = 0; k < points; ++k) {
      batch_.point[k].impulse = positive(impulse[k] + change[k]);
      change[k] = batch_.point[k].impulse - impulse[k];
    }
    push(change);
  }

  /// For moves: parts each point by at least `distance`.
  void separate(const PerPoint& distance) { push(solve_block(distance, {})); }

  // The limit surface of friction is taken as an ellipsoid (Howe and Cutkosky 1996), so sliding and twisting share it.
  // Where the surfaces can stick, the rows take their true masses. Where they slide, that would bend the force away
  // from the direction of sliding, so it takes a plain step against that direction instead.
  void solve_friction() {
    Floats load{};
    TACTUS_UNROLL(4)
    for (std::uint32_t k = 0; k < points; ++k) load += batch_.point[k].impulse;
    if (Tilts && batch_.rolls) solve_rolling(load);

    const Vecs& old = batch_.friction_impulse;
    const Vecs slip = batch_.friction_target - Vecs{dot(batch_.tangent, velocity()) + spin(batch_.slide_x),
                                                    dot(batch_.bitangent, velocity()) + spin(batch_.slide_y),
                                                    Tilts ? spin(batch_.twist) * batch_.radius : Floats{}};
    const Vecs stuck = old + (slip * batch_.friction_mass + Vecs{slip.y, slip.x, {}} * batch_.mixed_mass);
    const Vecs sliding = old + slip * batch_.sliding_mass;
    const Floats bound = batch_.friction * load;
    const Vecs impulse =
        select(dot(stuck, stuck) < bound * bound, stuck, sliding * within(bound, dot(sliding, sliding)));
    rub(impulse - old);
    batch_.friction_impulse = impulse;
  }

 private:
  static Floats within(Floats bound, Floats squared) { return min(bound / sqrt(squared + 1e-36f), every(1)); }

  [[nodiscard]] Vecs velocity() const { return MovesB ? a_.linear - b_.linear : a_.linear; }
  [[nodiscard]] Floats spin(const Levers& row) const {
    return MovesB ? dot(row.a, a_.angular) - dot(row.b, b_.angular) : dot(row.a, a_.angular);
  }

  void turn(const Levers& row, Floats impulse) {
    a_.angular += row.a * impulse;
    if constexpr (MovesB) b_.angular -= row.b * impulse;
  }

  void move(const Vecs& impulse) {
    a_.linear += impulse * batch_.inverse_mass_a;
    if constexpr (MovesB) b_.linear -= impulse * batch_.inverse_mass_b;
  }

  void push(const PerPoint& impulse) {
    Floats sum{}, x{}, y{};
    TACTUS_UNROLL(4)
    for (std::uint32_t k = 0; k < points; ++k) {
      sum += impulse[k];
      x += impulse[k] * batch_.point[k].tilt_x;
      y += impulse[k] * batch_.point[k].tilt_y;
    }
    move(batch_.normal * sum);
    turn(batch_.push, sum);
    if constexpr (!Tilts) return;
    turn(batch_.tilt_x, x);
    turn(batch_.tilt_y, y);
  }

  void rub(const Vecs& impulse) {
    move(batch_.tangent * impulse.x + batch_.bitangent * impulse.y);
    turn(batch_.slide_x, impulse.x);
    turn(batch_.slide_y, impulse.y);
    if constexpr (Tilts) turn(batch_.twist, impulse.z * batch_.radius);
  }

  void roll(const Vecs& impulse) {
    turn(batch_.tilt_x, impulse.x);
    turn(batch_.tilt_y, impulse.y);
    turn(batch_.twist, impulse.z);
  }

  void solve_rolling(Floats load) {
    const Vecs& old = batch_.rolling_impulse;
    const Vecs slip = batch_.rolling_target - Vecs{spin(batch_.tilt_x), spin(batch_.tilt_y), spin(batch_.twist)};
    const Floats x = old.x + slip.x * batch_.rolling_mass, y = old.y + slip.y * batch_.rolling_mass;
    const Floats scale = within(batch_.rolling_friction * load, x * x + y * y);
    const Floats bound = batch_.spinning_friction * load;
    const Vecs impulse{x * scale, y * scale, clamp(old.z + slip.z * batch_.spinning_mass, -bound, bound)};
    roll(impulse - old);
    batch_.rolling_impulse = impulse;
  }

  // Symmetric Gauss-Seidel among the points alone. Going one way only would leave a torque that tilts a stack.
  // Returns the changes of `impulse`. Solving a point twice in a row changes no bit, so a lane cannot tell how many
  // points its batch has.
  [[nodiscard]] PerPoint solve_block(const PerPoint& shortfall, const PerPoint& impulse) const {
    PerPoint wanted{}, room = impulse, change{};
    TACTUS_UNROLL(4)
    for (std::uint32_t k = 0; k < points; ++k) wanted[k] = shortfall[k] * batch_.point[k].mass;
    TACTUS_UNROLL(7)
    for (std::uint32_t visit = 0; visit < 2 * points - 1; ++visit) {
      const std::uint32_t k = visit < points ? visit : 2 * points - 2 - visit;
      const Floats step = max(wanted[k], -room[k]);
      change[k] += step;
      room[k] += step;
      TACTUS_UNROLL(4)
      for (std::uint32_t other = 0; other < points; ++other) {
        const std::uint32_t pair = k * other == 0 ? k + other - 1 : k + other;
        wanted[other] -= other == k ? step : step * (batch_.coupling[pair] * batch_.point[other].mass);
      }
    }
    return change;
  }

  ContactBatch& batch_;
  Change* changes_;
  Changes a_, b_;
};

/// Calls `action(pass)` with the cheapest pass that can serve `batch`.
template <class Action>
void with_pass(ContactBatch& batch, Change* changes, const Action& action) {
  const auto run = [&](auto pass) { action(pass); };
  if (batch.moves_b) {
    batch.tilts() ? run(ContactPass<true, true>(batch, changes)) : run(ContactPass<true, false>(batch, changes));
  } else {
    batch.tilts() ? run(ContactPass<false, true>(batch, changes)) : run(ContactPass<false, false>(batch, changes));
  }
}

}  // namespace tactus::sim::TACTUS_LANES
