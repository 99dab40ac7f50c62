#pragma once

#include "core/internal/share_out.h"
#include "physics/src/solver/solver_bodies.h"

namespace tactus::sim {

/// A manifold to solve. Body `a` is dynamic.
struct ContactRef {
  std::uint32_t manifold;
  std::uint32_t a;
  std::uint32_t b;
};

/// Solves manifolds four at a time. They are coloured so that no two of a colour share a body: that lets them share a
/// batch, and lets threads share a colour without changing a bit of the result.
///
/// Friction acts once a manifold, at its middle: two rows against sliding and one against twisting.
class ContactSolver {
 public:
  explicit ContactSolver(SolverBodies& bodies) : bodies_(bodies) {}

  /// `workers` may be null.
  void prepare(World& world, std::span<const ContactRef> contacts, std::uint32_t slots, float dt, Workers* workers);
  /// Applies the last step's forces.
  void warm_start();
  /// One pass over all rows. Passes take turns to go `backwards` through each manifold's points, so that none is
  /// favoured.
  void solve(bool backwards);
  /// Keeps the forces for the next step.
  void store(World& world);
  /// Aims the rows that have just stopped an impact at its rebound. Returns whether there are any.
  bool aim_at_rebounds(World& world);
  /// Updates the impulses that events report.
  void store_impulses(World& world);
  /// Replaces the bodies' changes with velocities that undo part of each overlap. These move the bodies once and are
  /// then forgotten, so they add no energy. Returns false, and does nothing, if no overlap needs it.
  bool push_apart(const World& world, std::uint32_t slots, int passes);

  /// Calls `found(row, place)` for each contact point on a body whose slot passes `test`.
  template <class Test, class Found>
  void export_rows(const Test& test, const Found& found) const {
    for (const Batch& batch : std::span(batches_.data(), batch_count_)) {
      for (std::uint32_t lane = 0; lane < batch.used; ++lane) {
        if (!test(batch.a[lane]) && !test(batch.b[lane])) continue;
        for (std::uint32_t index = batch.first_row; index < batch.first_row + batch.points; ++index) {
          if (rows_[index].mass[lane] > 0) found(scalar_row(batch, index, lane), index * lanes + lane);
        }
      }
    }
  }
  void set_impulse(std::uint32_t place, float impulse) { rows_[place / lanes].impulse[place % lanes] = impulse; }

 private:
  struct WideRow {
    WideVec angular_a, angular_b;
    Wide mass{}, target{}, impulse{};
    Wide extra{};  // A point's distance from the middle; for the sliding rows, see prepare_batch.
  };

  // Lanes beyond `used` repeat the first.
  struct Batch {
    WideVec normal, tangent, bitangent;
    WideVec inverse_mass_a, inverse_mass_b;
    Wide friction{}, rolling_friction{}, spinning_friction{};
    std::array<std::uint32_t, lanes> a{}, b{}, contact{};
    std::uint32_t first_row = 0;  // The points, two for sliding, then one for twisting and two for rolling if needed.
    std::uint8_t used = 0;
    std::uint8_t points = 0;
    bool moves_b = false;
    bool twists = false;
    bool rolls = false;
    bool bounces = false;
    bool overlaps = false;

    [[nodiscard]] std::uint32_t row_count() const { return points + 2U + (twists ? 1U : 0U) + (rolls ? 2U : 0U); }
  };

  // What a manifold's surfaces ask of its batch.
  struct Needs {
    bool twists = false;
    bool rolls = false;
    bool bounces = false;
  };

  struct Bouncy;
  template <bool MovesB>
  struct Pass;

  void make_batches(const World& world, std::uint32_t slots);
  template <bool MovesB>
  void prepare_batch(const World& world, Batch& batch);
  [[nodiscard]] Row scalar_row(const Batch& batch, std::uint32_t index, std::uint32_t lane) const;
  void defer_knock_ons(World& world, std::uint32_t slots);
  template <class Visit>
  void for_each_bouncy(World& world, const Visit& visit);
  template <class Action>
  void run_pass(const Action& action);

  template <class Task>
  void for_batches(std::uint32_t first, std::uint32_t end, const Task& task) {
    // Fewer than this are done before another thread could start on them.
    constexpr std::uint32_t worth_sharing = 256;
    share_out(end - first >= worth_sharing ? workers_ : nullptr, end - first, 64,
              [&](std::uint32_t index, int /*thread*/) { task(batches_[first + index]); });
  }

  // A batch to prefetch for, or null. A small group is in the cache already.
  [[nodiscard]] const Batch* batch_after(const Batch& batch, std::ptrdiff_t ahead) const {
    constexpr std::uint32_t fit_in_cache = 512;
    return batch_count_ > fit_in_cache && &batch - batches_.data() + ahead < batch_count_ ? &batch + ahead : nullptr;
  }

  // For a task that reads or writes its batch's manifolds.
  template <class Task>
  void for_batches_and_manifolds(const World& world, const Task& task) {
    for_batches(0, batch_count_, [&](Batch& batch) {
      if (const Batch* soon = batch_after(batch, 2)) {
        for (const std::uint32_t contact : soon->contact) prefetch(world.manifolds[contacts_[contact].manifold]);
      }
      task(batch);
    });
  }

  SolverBodies& bodies_;
  Workers* workers_ = nullptr;
  std::span<const ContactRef> contacts_;
  float dt_ = 0;
  std::vector<std::uint64_t> colors_taken_;  // By slot.
  std::vector<std::uint16_t> keys_;          // By contact.
  std::vector<Needs> needs_;                 // By contact.
  std::vector<std::uint8_t> struck_;         // By slot.
  std::vector<std::uint32_t> order_;
  std::vector<Batch> batches_;
  std::uint32_t batch_count_ = 0;
  std::array<std::uint32_t, 64> color_ends_{};  // Batches after the last one's end must run one by one.
  std::uint32_t color_count_ = 0;
  std::vector<WideRow> rows_;
};

}  // namespace tactus::sim
