#pragma once

#include "core/internal/compiler/hints.h"
#include "physics/src/solver/chain_row.h"
#include "physics/src/solver/lanes/joint_rows.h"
#include "physics/src/world/joint_geometry.h"

namespace tactus::sim::TACTUS_LANES {

/// A group's joints through the substeps, by sequential impulses. Each call works on a range of batches. They are
/// linearised afresh at every pose, and their errors are projected out of the moves, unless they are in a loop.
class JointSolver {
 public:
  explicit JointSolver(SolverBodies& bodies) : bodies_(bodies) {}

  void resize(World& world, const Layout& layout, const Group& group, float dt) {
    dt_ = dt;
    h_ = group.effort.substep(dt);
    pose_time_ = group.effort.pose_time(dt);
    grow_to(batches_, layout.joints().batch_count());
    std::uint32_t rows = 0;
    for (std::uint32_t i = 0; i < layout.joints().batch_count(); ++i) {
      const auto batch = layout.joints().batch(i);
      batches_[i].form = &layout.form(batch[0].kind);
      batches_[i].first_row = rows;
      rows += batches_[i].form->row_count;
      if (group.chains.empty()) continue;
      for (std::uint32_t lane = 0; lane < batch.size(); ++lane)
        world.joint_ends[batch[lane].item].place = i * width + lane;
    }
    grow_to(rows_, rows + 1);
    grow_to(settings_, rows + 1);
  }

  /// Reads the joints, with the last step's forces as impulses, and adds those to the bodies' tensions.
  void load(const World& world, const Layout& layout, std::uint32_t region) {
    const Range range = layout.joints().batches_of(region);
    for (std::uint32_t i = range.first; i < range.end; ++i) {
      batches_[i].slots.fill(layout.joints().batch(i), layout.sink_of(region));
      load_batch(world, batches_[i]);
    }
  }

  /// Starts a substep.
  TACTUS_FLATTEN void linearize(Range range) {
    for (JointBatch& batch : batches_in(range)) {
      JointRowBuilder(bodies_, batch, &rows_[batch.first_row], &settings_[batch.first_row], pose_time_, dt_).build();
      warm_start(batch);
    }
  }

  /// Ends a substep and starts the next with the same rows, which will do only for joints that are not driven.
  TACTUS_FLATTEN void renew(Range range) {
    for (JointBatch& batch : batches_in(range)) {
      book(batch);
      warm_start(batch);
    }
  }

  TACTUS_FLATTEN void solve_forwards(Range range) {
    for (JointBatch& batch : batches_in(range)) solve(batch, false);
  }

  TACTUS_FLATTEN void solve_backwards(Range range) {
    for (std::uint32_t i = range.end; i-- > range.first;) solve(batches_[i], true);
  }

  /// One pass over this substep's moves, which takes back part of each lock's and stop's error.
  TACTUS_FLATTEN void project(Range range) {
    for (JointBatch& batch : batches_in(range)) {
      Pass pass(batch, bodies_.moves.data());
      for (std::uint32_t i = 0; i < batch.form->row_count; ++i) {
        const RowKind kind = batch.form->rows[i].kind;
        if (!is_rigid(kind)) continue;
        const JointRow& row = rows_[batch.first_row + i];
        const Floats moved = pass.speed(row) - row.correction;
        pass.push(row, ((is_lock(kind) ? row.low * h_ : clamp(moved, row.low * h_, row.high * h_)) - moved) *
                           (row.mass * batch.projected));
      }
      pass.finish();
    }
  }

  /// Adds the present impulses, as forces, to the bodies' tensions.
  TACTUS_FLATTEN void add_tensions(Range range) {
    for (JointBatch& batch : batches_in(range)) add_tension(batch, length(impulse_of(batch)) * (1 / h_));
  }

  /// Ends a substep: books its impulses, adds their tensions, and leaves those that the next should start from.
  TACTUS_FLATTEN void carry(Range range) {
    for (JointBatch& batch : batches_in(range)) {
      book(batch);
      add_tension(batch, batch.tension);
    }
  }

  void store(World& world, Range range) {
    for (const JointBatch& batch : batches_in(range)) {
      for (std::uint32_t lane = 0; lane < batch.slots.used; ++lane) {
        JointLoad& load = world.loads[batch.slots.item[lane]];
        load = {.twist = batch.twist[lane] + 0.0f,
                .tension = batch.tension[lane],
                .force = batch.impulse.lane(lane) / dt_,
                .torque = batch.angular_impulse.lane(lane) / dt_};
        for (std::uint32_t i = 0; i < batch.form->row_count; ++i) {
          const auto [kind, axis] = batch.form->rows[i];
          (is_motor(kind) ? load.motor_starts : load.limit_starts)[axis] =
              rows_[batch.first_row + i].impulse[lane] / h_ + 0.0f;
          if (is_motor(kind)) load.motor_forces[axis] = settings_[batch.first_row + i].total[lane] / dt_ + 0.0f;
        }
      }
    }
  }

  /// Appends the rows of the joint at `place`, as they were last linearised.
  ///
  /// A loop may be at a dead centre, like a taut bridge, where no small move closes its gaps. So its errors are not
  /// projected. They go into its velocities (Baumgarte), which with the give of its rows makes it a very stiff spring.
  TACTUS_FLATTEN void export_rows(std::uint32_t place, bool in_loop, std::vector<ChainRow>& out) {
    constexpr float loop_feedback = 0.1f;
    JointBatch& batch = batches_[place / width];
    const std::uint32_t lane = place % width;
    // Not by the vector's own subscript, which may rewrite the lanes that other threads are exporting.
    reinterpret_cast<float*>(&batch.projected)[lane] = in_loop ? 0 : 1;
    const auto wide = [&](const Vecs& v) { return Wide{v.x[lane], v.y[lane], v.z[lane], 0}; };
    for (std::uint32_t i = 0; i < batch.form->row_count; ++i) {
      JointRow& row = rows_[batch.first_row + i];
      if (row.mass[lane] == 0) continue;
      const RowKind kind = batch.form->rows[i].kind;
      const float bias = in_loop && is_rigid(kind) ? row.correction[lane] * (loop_feedback / h_) : 0;
      append(out, {.linear = wide(row.linear),
                   .angular_a = wide(row.angular_a),
                   .angular_b = wide(row.angular_b),
                   .a = batch.slots.a[lane],
                   .b = batch.slots.b[lane],
                   .low = row.low[lane] + bias,
                   .high = (is_lock(kind) ? row.low : row.high)[lane] + bias,
                   .response = row.response[lane],
                   .softness = is_rigid(kind) ? 0 : std::max(1 / row.mass[lane] - row.response[lane], 0.0f),
                   .max_impulse = is_lock(kind) ? unlimited : row.max_impulse[lane],
                   .correction = row.correction[lane],
                   .impulse = reinterpret_cast<float*>(&row.impulse) + lane,
                   .kind = kind});
    }
  }

 private:
  struct Pass {
    const JointBatch& batch;
    Change* changes;
    Changes a, b;

    Pass(const JointBatch& of, Change* all)
        : batch(of), changes(all), a(Changes::at(all, of.slots.a)), b(Changes::at(all, of.slots.b)) {}

    [[nodiscard]] Floats speed(const JointRow& row) const {
      return dot(row.linear, a.linear - b.linear) + (dot(row.angular_a, a.angular) - dot(row.angular_b, b.angular));
    }

    void push(const JointRow& row, Floats impulse) {
      const Vecs along = row.linear * impulse;
      a.linear += along * batch.inverse_mass_a;
      b.linear -= along * batch.inverse_mass_b;
      a.angular += row.angular_a * impulse;
      b.angular -= row.angular_b * impulse;
    }

    void finish() const {
      a.put(changes, batch.slots.a_out);
      b.put(changes, batch.slots.b_out);
    }
  };

  std::span<JointBatch> batches_in(Range range) { return {batches_.data() + range.first, range.end - range.first}; }
  std::span<JointRow> rows_of(const JointBatch& batch) { return {&rows_[batch.first_row], batch.form->row_count}; }

  void warm_start(JointBatch& batch) {
    Pass pass(batch, bodies_.velocities.data());
    for (const JointRow& row : rows_of(batch)) pass.push(row, row.impulse);
    pass.finish();
    batch.carried = size_of_impulses(batch);
  }

  void book(JointBatch& batch) {
    const Floats kept = carried_share(batch.carried, size_of_impulses(batch));
    const Vecs impulse = impulse_of(batch);
    for (std::uint32_t i = 0; i < batch.form->row_count; ++i) {
      JointRow& row = rows_[batch.first_row + i];
      if (!batch.form->pinned || i >= 3) batch.angular_impulse += row.moment * row.impulse;
      if (is_motor(batch.form->rows[i].kind)) settings_[batch.first_row + i].total += row.impulse;
      row.impulse *= kept;
    }
    batch.impulse += impulse;
    batch.tension = length(impulse) * (1 / h_);
  }

  Vecs impulse_of(const JointBatch& batch) {
    Vecs sum;
    for (const JointRow& row : rows_of(batch)) sum += row.linear * row.impulse;
    return sum;
  }

  // As the square root of an energy, so that forces and torques can be added.
  Floats size_of_impulses(const JointBatch& batch) {
    Floats sum{};
    for (const JointRow& row : rows_of(batch)) sum += row.impulse * row.response * row.impulse;
    return sqrt(sum);
  }

  void add_tension(const JointBatch& batch, Floats force) {
    const Floats on_a = max(force * batch.reach_a, batch.calming_tension),
                 on_b = max(force * batch.reach_b, batch.calming_tension);
    for (std::uint32_t lane = 0; lane < batch.slots.used; ++lane) {
      bodies_.tensions[batch.slots.a[lane]] += on_a[lane];
      bodies_.tensions[batch.slots.b[lane]] += on_b[lane];
    }
  }

  void solve(JointBatch& batch, bool backwards) {
    Pass pass(batch, bodies_.velocities.data());
    const std::span<JointRow> rows = rows_of(batch);
    const std::uint32_t locks = batch.form->lock_count;
    // The locks are orthogonal to every other row, so all their speeds can be read first.
    std::array<Floats, axis_count> changes;
    for (std::uint32_t i = 0; i < locks; ++i) changes[i] = (rows[i].low - pass.speed(rows[i])) * rows[i].mass;
    for (std::uint32_t i = 0; i < locks; ++i) {
      rows[i].impulse += changes[i];
      pass.push(rows[i], changes[i]);
    }
    for (std::size_t i = locks; i < rows.size(); ++i) {
      JointRow& row = rows[backwards ? rows.size() - 1 - (i - locks) : i];
      const Floats without = pass.speed(row) - row.response * row.impulse;
      const Floats wanted =
          clamp((clamp(without, row.low, row.high) - without) * row.mass, -row.max_impulse, row.max_impulse);
      pass.push(row, wanted - row.impulse);
      row.impulse = wanted;
    }
    pass.finish();
  }

  TACTUS_FLATTEN void load_batch(const World& world, JointBatch& batch) {
    std::array<const JointSetup*, width> setup;
    std::array<const JointLoad*, width> load;
    std::array<std::array<Vec3, 4>, width> lengths{};
    for (std::uint32_t i = 0; i < width; ++i) {
      setup[i] = &world.joints[batch.slots.item[i]];
      load[i] = &world.loads[batch.slots.item[i]];
      const BodyData &a = end_body(world, setup[i]->a), &b = end_body(world, setup[i]->b);
      lengths[i] = {setup[i]->frames.a.position - a.local_center, setup[i]->frames.b.position - b.local_center,
                    offset_between(a, b)};
    }
    batch.local_arm_a = gather_vec([&](auto i) { return &lengths[i][0]; });
    batch.local_arm_b = gather_vec([&](auto i) { return &lengths[i][1]; });
    batch.offset = gather_vec([&](auto i) { return &lengths[i][2]; });
    batch.reach_a = length(batch.local_arm_a);
    batch.reach_b = length(batch.local_arm_b);
    batch.local_frame_a = gather_quat([&](auto i) { return &setup[i]->frames.a.rotation; });
    batch.local_frame_b = gather_quat([&](auto i) { return &setup[i]->frames.b.rotation; });
    batch.twist = each([&](auto i) { return load[i]->twist; });
    batch.impulse = batch.angular_impulse = {};
    batch.projected = every(1);
    batch.calming_tension = each([&](auto i) { return world.joint_ends[batch.slots.item[i]].calming_inertia; }) /
                            (2 * inertia_per_stiffness * pose_time_ * pose_time_);
    add_tension(batch, each([&](auto i) { return load[i]->tension; }));

    for (std::uint32_t index = 0; index < batch.form->row_count; ++index) {
      const RowKind kind = batch.form->rows[index].kind;
      const int axis = batch.form->rows[index].axis;
      RowSetting& setting = settings_[batch.first_row + index];
      setting.total = Floats{};
      rows_[batch.first_row + index].impulse =
          each([&](auto i) { return (is_motor(kind) ? load[i]->motor_starts : load[i]->limit_starts)[axis]; }) * h_;
      if (kind == RowKind::closed_lock || (batch.form->pinned && index < 3)) {
        setting.min = Floats{};
      } else if (!is_motor(kind)) {
        const Quats limit = gather([&](auto i) { return &setup[i]->def.limits[axis]; });
        setting = {.min = limit.x, .max = limit.y, .stiffness = limit.z, .damping = limit.w};
      } else {
        const auto motor = [&](std::uint32_t i) -> auto& { return setup[i]->def.motors[axis]; };
        setting = {each([&](auto i) { return motor(i).position.value_or(0); }),
                   each([&](auto i) { return motor(i).speed; }),
                   each([&](auto i) { return motor(i).stiffness; }),
                   each([&](auto i) { return motor(i).damping; }),
                   each([&](auto i) { return motor(i).max_force; }),
                   each([&](auto i) { return motor(i).mode == MotorMode::acceleration ? 1.0f : 0.0f; }) > 0};
      }
    }
  }

  SolverBodies& bodies_;
  float dt_ = 0;
  float h_ = 0;
  float pose_time_ = 0;
  std::vector<JointBatch> batches_;
  std::vector<JointRow> rows_;
  std::vector<RowSetting> settings_;
};

}  // namespace tactus::sim::TACTUS_LANES
