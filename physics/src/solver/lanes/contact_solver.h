#pragma once

#include "core/internal/compiler/hints.h"
#include "physics/src/solver/chain_row.h"
#include "physics/src/solver/lanes/contact_rows.h"

namespace tactus::sim::TACTUS_LANES {

/// A group's contacts through the substeps. Each call works on a range of batches.
///
/// Contacts are speculative: a row lets its gap close within the substep and no more. An overlap is undone by split
/// impulses, which move the bodies and are then forgotten, so they add no energy. Only in a towering stack does it
/// reach the velocities.
class ContactSolver {
 public:
  /// Where the bodies' last sound velocities are. Those just after a warm start are not: its impulses may not balance.
  enum class Speeds { as_linearized, as_moved, as_solved };

  explicit ContactSolver(SolverBodies& bodies) : bodies_(bodies) {}

  void resize(const World& world, const Layout& layout, const Group& group, float dt) {
    plumb_.reset();
    if (group.effort.towering_lean > 0) plumb_ = {-glm::normalize(world.settings.gravity), group.effort.towering_lean};
    contacts_ = group.contacts;
    streams_ = group.contacts.size() >= large_group;
    // The share of its old force that a contact keeps through a step. Solves that converge need none.
    memory_ = group.effort.alone || group.effort.exact_substeps > 0 ? 0 : 0.5f;
    dt_ = dt;
    h_ = group.effort.substep(dt);
    grow_to(batches_, layout.contacts().batch_count());
    if (group.effort.rebound_rounds > 0) grow_to(bounces_, layout.contacts().batch_count());
    grow_to(tracks_, layout.contacts().batch_count());
  }

  /// Reads the manifolds, and starts the first substep.
  TACTUS_FLATTEN void load(const World& world, const Layout& layout, std::uint32_t region) {
    const Range range = layout.contacts().batches_of(region);
    for (std::uint32_t i = range.first; i < range.end; ++i) {
      if (i + 1 < range.end) {
        for (const auto& next : layout.contacts().batch(i + 1))
          prefetch(world.manifolds[contacts_[next.item].manifold]);
      }
      if (streams_ && i + 1 < range.end) {
        prefetch_rows(batches_[i + 1]);
        prefetch(tracks_[i + 1]);
        for (const auto& next : layout.contacts().batch(i + 1)) prefetch(world.bodies[contacts_[next.item].b].basis);
      }
      batches_[i].slots.fill(layout.contacts().batch(i), layout.sink_of(region));
      read_manifolds(world, contacts_, bodies_, h_, plumb_, batches_[i], tracks_[i]);
      linearize(i);
      warm_start(i);
    }
  }

  /// Ends a substep and starts the next. `moved` says whether the bodies have been linearised again.
  TACTUS_FLATTEN void renew(Range range, bool moved) {
    for (std::uint32_t i = range.first; i < range.end; ++i) {
      if (streams_ && i + 1 < range.end) {
        prefetch_rows(batches_[i + 1]);
        prefetch(tracks_[i + 1]);
      }
      advance_gaps(i);
      carry(i);
      if (moved) linearize(i);
      warm_start(i);
    }
  }

  /// Starts the same substep again, after the bodies have been linearised again.
  void restart(Range range) {
    for (std::uint32_t i = range.first; i < range.end; ++i) {
      linearize(i);
      warm_start(i);
    }
  }

  TACTUS_FLATTEN void solve_forwards(Range range) {
    for (std::uint32_t i = range.first; i < range.end; ++i) {
      if (streams_ && i + 1 < range.end) prefetch_rows(batches_[i + 1]);
      with_pass(batches_[i], bodies_.velocities.data(), [](auto& pass) {
        pass.solve_points();
        pass.solve_friction();
        pass.finish();
      });
    }
  }

  TACTUS_FLATTEN void solve_backwards(Range range) {
    for (std::uint32_t i = range.end; i-- > range.first;) {
      if (streams_ && i > range.first) prefetch_rows(batches_[i - 1]);
      with_pass(batches_[i], bodies_.velocities.data(), [](auto& pass) {
        pass.solve_friction();
        pass.solve_points();
        pass.finish();
      });
    }
  }

  /// One pass of split impulses over this substep's moves.
  TACTUS_FLATTEN void project(Range range, float time) {
    for (std::uint32_t i = range.first; i < range.end; ++i) {
      const ContactTrack& track = tracks_[i];
      const Floats most = max(4 * track.size, every(2)) * time;
      with_pass(batches_[i], bodies_.moves.data(), [&](auto& pass) {
        auto distance = pass.speeds();
        for (std::uint32_t k = 0; k < pass.points; ++k) {
          Floats room = track.gap[k] + h_ * track.drift[k] + distance[k] + slop * track.size;
          if (plumb_) room += 2 * sag_of(batches_[i].point[k], h_);
          distance[k] = min(room > 0 ? -room : room * -share, most);
        }
        pass.separate(distance);
        pass.finish();
      });
    }
  }

  /// After the last substep: aims the points that it has brought to the surface at stopping there. A body that is
  /// alone rebounds now, so that it is seen to turn round at the surface.
  TACTUS_FLATTEN void aim_at_landings(const World& world, Range range, bool alone) {
    for (std::uint32_t i = range.first; i < range.end; ++i) {
      ContactTrack& track = tracks_[i];
      const std::array<Floats, 4> start_gap = track.gap;
      advance_gaps(i);
      const Bounce bounce = alone ? bounce_of(world, i) : Bounce{};
      Mask bounces{};
      std::array<Mask, 4> arrived{};
      for (std::uint32_t k = 0; k < batches_[i].points; ++k) {
        arrived[k] = (track.gap[k] < slop * track.size) | (batches_[i].point[k].impulse > 0);
        bounces |= arrived[k] & bounce.is_fast(-track.drift[k], dt_);
      }
      for (std::uint32_t k = 0; k < batches_[i].points; ++k) {
        const Floats impact = bounce.impact_speed(-track.drift[k], start_gap[k], -dt_ / 2);
        // A point that was parting is reflected too (Moreau's law), or a blow that brings it back would lose energy.
        const Floats leaving =
            bounce.restitution * (track.drift[k] < 0 ? impact : -track.drift[k]) + bounce.pull * (dt_ / 2);
        // The moves are made, so a point that has not arrived can be left to the next step.
        batches_[i].point[k].target = arrived[k] ? (bounces ? leaving : Floats{}) - track.drift[k] : every(-outdated);
      }
    }
  }

  /// Aims the points that will strike within this substep, which starts `time` into the step, at their rebound.
  /// Idle bouncy contacts give way meanwhile, so that a blow passes along a row of balls and does not move them as
  /// one lump. Returns whether any strike.
  TACTUS_FLATTEN bool aim_at_rebounds(const World& world, Range range, float time, Speeds source) {
    bool found = false;
    for (std::uint32_t i = range.first; i < range.end; ++i) {
      ContactBatch& batch = batches_[i];
      ContactTrack& track = tracks_[i];
      if (time == 0 && source == Speeds::as_linearized) bounces_[i] = bounce_of(world, i);
      const Bounce& bounce = bounces_[i];
      std::array<Floats, 4> closing{};
      if (source != Speeds::as_linearized) {
        with_pass(batch, (source == Speeds::as_solved ? bodies_.velocities : bodies_.moves).data(),
                  [&](auto& pass) { closing = pass.speeds(); });
      }
      Mask strikes{};
      for (std::uint32_t k = 0; k < batch.points; ++k) {
        closing[k] = -(closing[k] * (source == Speeds::as_moved ? 1 / h_ : 1) + track.drift[k]);
        strikes |= (track.gap[k] < closing[k] * h_) & bounce.is_fast(closing[k], dt_);
      }
      const Mask dynamic_b = dot(batch.inverse_mass_b, batch.inverse_mass_b) > 0;
      const Mask idle =
          ~strikes & dynamic_b & (bounce.restitution >= 0.5f) & (batch.load() < 1e-3f * batch.point[0].mass);
      for (std::uint32_t k = 0; k < batch.points; ++k) {
        // It turns round short of the surface, so it leaves with the speed that it would have had back here.
        const Floats rebound = bounce.restitution * bounce.impact_speed(closing[k], track.gap[k], time - dt_ / 2);
        const Floats leaving = sqrt(positive(rebound * rebound - 2 * bounce.pull * positive(track.gap[k])));
        const Mask arrives = strikes & (closing[k] > 0) & (track.gap[k] < closing[k] * h_ + slop * track.size);
        Floats& target = batch.point[k].target;
        target =
            arrives ? leaving + bounce.pull * (time - dt_ / 2) - track.drift[k] : (idle ? every(-outdated) : target);
      }
      track.struck = strikes;
      found = found || any(strikes);
    }
    return found;
  }

  /// Books the blows of a round of rebounds, so that no later pass can take them back, and aims as usual again.
  void end_rebounds(Range range) {
    for (std::uint32_t i = range.first; i < range.end; ++i) {
      tracks_[i].total += tracks_[i].struck ? batches_[i].load() : Floats{};
      batches_[i].scale_impulses(tracks_[i].struck ? Floats{} : every(1));
      aim(i);
    }
  }

  TACTUS_FLATTEN void store(World& world, Range range) {
    for (std::uint32_t i = range.first; i < range.end; ++i) {
      if (streams_ && i + 1 < range.end) {
        for (const std::uint32_t item : batches_[i + 1].slots.item) prefetch(world.manifolds[contacts_[item].manifold]);
      }
      carry(i);
      write_manifolds(world, contacts_, h_, memory_, batches_[i], tracks_[i]);
    }
  }

  /// Appends the points of the manifold at `place`, as they are now aimed.
  void export_rows(std::uint32_t place, std::vector<ChainRow>& out) {
    ContactBatch& batch = batches_[place / width];
    const ContactTrack& track = tracks_[place / width];
    const std::uint32_t lane = place % width;
    const auto wide = [&](const Vecs& v) { return Wide{v.x[lane], v.y[lane], v.z[lane], 0}; };
    const bool moves_b = batch.slots.b[lane] != 0, tilts = track.count[lane] > 1;
    for (std::uint32_t k = 0; k < batch.points; ++k) {
      ContactPoint& point = batch.point[k];
      if (point.mass[lane] == 0) continue;
      const auto lever = [&](const Vecs Levers::*end) {
        return wide(batch.push.*end) +
               (tilts ? wide(batch.tilt_x.*end) * point.tilt_x[lane] + wide(batch.tilt_y.*end) * point.tilt_y[lane]
                      : Wide{});
      };
      const float overlap = std::clamp(-track.gap[k][lane] - slop * track.size[lane], 0.0f, 0.1f * track.size[lane]);
      append(out, {.linear = wide(batch.normal),
                   .angular_a = lever(&Levers::a),
                   .angular_b = moves_b ? lever(&Levers::b) : Wide{},
                   .a = batch.slots.a[lane],
                   .b = batch.slots.b[lane],
                   .low = point.target[lane],
                   .high = unlimited,
                   .response = 1 / point.mass[lane],
                   .max_impulse = unlimited,
                   .correction = share * overlap,
                   .impulse = reinterpret_cast<float*>(&point.impulse) + lane,
                   .kind = RowKind::contact});
    }
  }

 private:
  static constexpr float slop = contact_slop_share;
  static constexpr float share = 0.4f;  // Of an overlap that one pass undoes.

  // Bodies in flight get a whole step's gravity at its start. So their stored speed is the true one half a step later.
  struct alignas(32) Bounce {
    Floats restitution{};
    Floats pull{};  // That gravity's part in closing the gap; m/s².
    float least_speed = 0;

    [[nodiscard]] Mask is_fast(Floats closing, float dt) const {
      return (restitution > 0) & (closing - positive(pull) * dt > least_speed);
    }
    // The speed at which it would truly arrive. `time` is from the middle of the step.
    [[nodiscard]] Floats impact_speed(Floats closing, Floats gap, float time) const {
      const Floats now = closing + pull * time;
      return sqrt(positive(now * now + 2 * pull * positive(gap)));
    }
  };

  [[nodiscard]] Bounce bounce_of(const World& world, std::uint32_t index) const {
    const ContactBatch& batch = batches_[index];
    const auto contact = [&](std::uint32_t lane) -> auto& { return contacts_[batch.slots.item[lane]]; };
    const auto early = [&](std::uint32_t body) {
      return world.bodies[body].kick.whole - world.bodies[body].kick.spread;
    };
    return {
        each([&](auto i) { return world.manifolds[contact(i).manifold].manifold.material.restitution; }),
        each([&](auto i) { return glm::dot(early(contact(i).b) - early(contact(i).a), batch.normal.lane(i)) / dt_; }),
        world.settings.bounce_speed};
  }

  // A pass reads a batch in no order that the processor could foresee.
  TACTUS_ALWAYS_INLINE static void prefetch_rows(const ContactBatch& batch) {
    const auto* bytes = reinterpret_cast<const char*>(&batch);
    TACTUS_UNROLL(64)
    for (std::size_t offset = 0; offset < offsetof(ContactBatch, rolling_target); offset += 64)
      prefetch_line(bytes + offset);
  }

  void linearize(std::uint32_t i) {
    batches_[i].moves_b ? linearize_contacts<true>(bodies_, batches_[i], tracks_[i])
                        : linearize_contacts<false>(bodies_, batches_[i], tracks_[i]);
  }

  // A point that bears a load and has lifted a hair stays where it is. Pulling it back would add the sum of past gaps
  // to the force that each substep starts with, and that makes tall stacks sway more and more.
  void aim(std::uint32_t i) {
    const ContactTrack& track = tracks_[i];
    for (std::uint32_t k = 0; k < batches_[i].points; ++k) {
      ContactPoint& point = batches_[i].point[k];
      const Floats room = positive(point.impulse > 0 ? track.gap[k] - 2 * slop * track.size : track.gap[k]);
      point.target = -track.drift[k] - room * (1 / h_);
      if (plumb_) point.target += settling_speed(point, track.gap[k], track.size, h_);
    }
  }

  void warm_start(std::uint32_t i) {
    aim(i);
    with_pass(batches_[i], bodies_.velocities.data(), [](auto& pass) {
      pass.warm_start();
      pass.finish();
    });
  }

  void advance_gaps(std::uint32_t i) {
    ContactTrack& track = tracks_[i];
    with_pass(batches_[i], bodies_.moves.data(), [&](auto& pass) {
      const auto moved = pass.speeds();
      for (std::uint32_t k = 0; k < pass.points; ++k) track.gap[k] += h_ * track.drift[k] + moved[k];
    });
  }

  void carry(std::uint32_t i) {
    ContactTrack& track = tracks_[i];
    const Floats load = batches_[i].load();
    const Floats kept = carried_share(track.carried, load);
    batches_[i].scale_impulses(kept);
    track.total += load;
    track.carried = load * kept;
  }

  SolverBodies& bodies_;
  std::span<const ContactRef> contacts_;
  float dt_ = 0;
  float h_ = 0;
  float memory_ = 0;
  std::optional<Plumb> plumb_;  // Only for a towering stack.
  bool streams_ = false;        // The rows do not fit the nearer caches.
  std::vector<ContactBatch> batches_;
  std::vector<ContactTrack> tracks_;
  std::vector<Bounce> bounces_;
};

}  // namespace tactus::sim::TACTUS_LANES
