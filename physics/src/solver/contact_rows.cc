// Turns manifolds into the contact solver's batches and rows, and its impulses back into manifolds.

#include <algorithm>
#include <bit>
#include <numeric>

#include "physics/src/solver/contact_solver.h"

namespace tactus::sim {
namespace {

// Batches are made within a run: the manifolds of one colour in which B moves, or those in which it does not.
constexpr std::uint32_t keys_per_run = 4;
constexpr std::uint32_t keys_per_color = 2 * keys_per_run;
constexpr std::uint32_t no_color = 64;

// A point that bears a load and has lifted a hair stays where it is. Pulling it back would add the sum of past gaps
// to the force that each step starts with, and that makes tall stacks sway more and more.
Wide room_to_close(Wide gap, Wide load) { return larger(load > 0 ? gap - 0.001f : gap, Wide{}); }

}  // namespace

void ContactSolver::prepare(World& world, std::span<const ContactRef> contacts, std::uint32_t slots, float dt,
                            Workers* workers) {
  contacts_ = contacts;
  dt_ = dt;
  workers_ = workers;
  batch_count_ = color_count_ = 0;
  if (contacts.empty()) return;
  make_batches(world, slots);
  for_batches_and_manifolds(world, [&](Batch& batch) {
    if (const Batch* soon = batch_after(batch, 2)) {
      for (const std::uint32_t contact : soon->contact) {
        for (const std::uint32_t body : {contacts_[contact].a, contacts_[contact].b}) prefetch(world.bodies[body]);
      }
    }
    batch.moves_b ? prepare_batch<true>(world, batch) : prepare_batch<false>(world, batch);
  });
  defer_knock_ons(world, slots);
}

void ContactSolver::make_batches(const World& world, std::uint32_t slots) {
  grow_to(colors_taken_, slots);
  std::fill_n(colors_taken_.begin(), slots, 0);
  grow_to(keys_, contacts_.size());
  grow_to(needs_, contacts_.size());
  grow_to(order_, contacts_.size());
  std::array<std::uint32_t, (no_color + 1) * keys_per_color + 1> starts{};
  for (std::uint32_t i = 0; i < contacts_.size(); ++i) {
    if (i + 8 < contacts_.size()) prefetch(world.manifolds[contacts_[i + 8].manifold]);
    const std::uint32_t a = world.bodies[contacts_[i].a].slot;
    const std::uint32_t b = world.bodies[contacts_[i].b].slot;
    const auto color = static_cast<std::uint32_t>(std::countr_one(colors_taken_[a] | colors_taken_[b]));
    if (color != no_color) {
      colors_taken_[a] |= std::uint64_t{1} << color;
      if (b != 0) colors_taken_[b] |= std::uint64_t{1} << color;
      color_count_ = std::max(color_count_, color + 1);
    }
    const Manifold& manifold = world.manifolds[contacts_[i].manifold].manifold;
    const std::uint32_t points = manifold.count;
    needs_[i] = {manifold.material.spinning_friction > 0, manifold.material.rolling_friction > 0,
                 manifold.material.restitution > 0};
    keys_[i] = static_cast<std::uint16_t>(color * keys_per_color + (b == 0 ? keys_per_run : 0) + 4 - points);
    ++starts[keys_[i] + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (std::uint32_t i = 0; i < contacts_.size(); ++i) order_[starts[keys_[i]]++] = i;

  std::uint32_t row_count = 0;
  for (std::uint32_t next = 0; next < contacts_.size();) {
    const std::uint32_t key = keys_[order_[next]];
    const std::uint32_t color = key / keys_per_color;
    const std::uint32_t run_end = starts[key / keys_per_run * keys_per_run + keys_per_run - 1];
    grow_to(batches_, batch_count_ + 1);
    Batch& batch = batches_[batch_count_++];
    batch.used = static_cast<std::uint8_t>(color == no_color ? 1 : std::min(lanes, run_end - next));
    batch.points = static_cast<std::uint8_t>(4 - key % keys_per_run);
    batch.moves_b = key % keys_per_color < keys_per_run;
    batch.twists = batch.points > 1;
    batch.rolls = batch.bounces = false;
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      batch.contact[lane] = order_[next + (lane < batch.used ? lane : 0)];
      const Needs needs = needs_[batch.contact[lane]];
      batch.twists |= needs.twists;
      batch.rolls |= needs.rolls;
      batch.bounces |= needs.bounces;
    }
    batch.first_row = row_count;
    row_count += batch.row_count();
    next += batch.used;
    if (color != no_color) color_ends_[color] = batch_count_;
  }
  grow_to(rows_, row_count);
}

template <bool MovesB>
[[gnu::flatten]] void ContactSolver::prepare_batch(const World& world, Batch& batch) {
  std::array<const Manifold*, lanes> m;
  std::array<const BodyData*, lanes> a;
  std::array<const BodyData*, lanes> b;
  for (std::uint32_t i = 0; i < lanes; ++i) {
    const ContactRef& contact = contacts_[batch.contact[i]];
    m[i] = &world.manifolds[contact.manifold].manifold;
    a[i] = &world.bodies[contact.a];
    b[i] = &world.bodies[contact.b];
    batch.a[i] = a[i]->slot;
    batch.b[i] = b[i]->slot;
  }
  const Mobility* mobilities = bodies_.mobilities.data();
  const auto inverse_masses = [&](const std::array<std::uint32_t, lanes>& slots) {
    return transposed(mobilities[slots[0]].inverse_mass, mobilities[slots[1]].inverse_mass,
                      mobilities[slots[2]].inverse_mass, mobilities[slots[3]].inverse_mass);
  };
  const WideMat basis = each_lane([&](auto i) -> auto& { return b[i]->basis; });
  const WideMat root_a = each_lane([&](auto i) -> auto& { return mobilities[batch.a[i]].root; });
  WideMat root_b;
  if constexpr (MovesB) root_b = each_lane([&](auto i) -> auto& { return mobilities[batch.b[i]].root; });
  batch.inverse_mass_a = inverse_masses(batch.a);
  batch.inverse_mass_b = inverse_masses(batch.b);
  const WideVec inverse_mass = batch.inverse_mass_a + batch.inverse_mass_b;
  const WideVec offset = basis * each_lane([&](auto i) -> auto& { return m[i]->offset; });
  const WideVec spin_a = each_lane([&](auto i) -> auto& { return a[i]->motion.angular; });
  const WideVec spin_b = each_lane([&](auto i) -> auto& { return b[i]->motion.angular; });
  const WideVec velocity = each_lane([&](auto i) -> auto& { return a[i]->motion.linear; }) -
                           each_lane([&](auto i) -> auto& { return b[i]->motion.linear; });

  const WideVec n = batch.normal = basis * each_lane([&](auto i) -> auto& { return m[i]->normal; });
  const Wide sign = n.z < 0 ? all(-1) : all(1);
  const Wide scale = -1 / (sign + n.z);
  batch.tangent = {1 + sign * n.x * n.x * scale, sign * n.x * n.y * scale, -sign * n.x};
  batch.bitangent = {n.x * n.y * scale, sign + n.y * n.y * scale, -n.y};
  batch.friction = each_lane([&](auto i) { return m[i]->material.friction; });
  batch.rolling_friction = each_lane([&](auto i) { return m[i]->material.rolling_friction; });
  batch.spinning_friction = each_lane([&](auto i) { return m[i]->material.spinning_friction; });

  // These fill a row whose target is to stop, and return its response.
  const auto turn_row = [&](WideRow& row, const WideVec& about_a, const WideVec& about_b) {
    row.angular_a = into(root_a, about_a);
    row.target = dot(about_b, spin_b) - dot(about_a, spin_a);
    Wide response = dot(row.angular_a, row.angular_a);
    if constexpr (MovesB) {
      row.angular_b = into(root_b, about_b);
      response += dot(row.angular_b, row.angular_b);
    }
    return response;
  };
  const auto point_row = [&](WideRow& row, const WideVec& arm, const WideVec& direction) {
    const Wide response = turn_row(row, cross(arm, direction), cross(arm + offset, direction));
    row.target -= dot(direction, velocity);
    return response + dot(direction, direction * inverse_mass);
  };

  WideRow* row = &rows_[batch.first_row];
  const Wide count = each_lane([&](auto i) { return static_cast<float>(m[i]->count); });
  std::array<WideVec, 4> arms;
  std::array<Wide, 4> gaps;
  Wide least_gap = all(outdated);
  for (std::uint32_t k = 0; k < batch.points; ++k) {
    const auto present = count > static_cast<float>(k);
    arms[k] = basis * each_lane([&](auto i) -> auto& { return m[i]->points[k]; });
    gaps[k] = present ? each_lane([&](auto i) { return m[i]->gaps[k]; }) : all(outdated);
    least_gap = smaller(least_gap, gaps[k]);
    const Wide response = point_row(row[k], arms[k], n);
    row[k].mass = present ? reciprocal(response) : Wide{};
    row[k].impulse = each_lane([&](auto i) { return m[i]->forces[k]; }) * dt_;
    row[k].target -= room_to_close(gaps[k], row[k].impulse) * (1 / dt_);
  }
  batch.overlaps = std::min({least_gap[0], least_gap[1], least_gap[2], least_gap[3]}) < -2 * contact_slop;

  // The middle leaves out the points that are clear of the surface.
  WideVec middle;
  Wide total{};
  for (std::uint32_t k = 0; k < batch.points; ++k) {
    const Wide weight = larger(1 - larger(gaps[k] - larger(least_gap, Wide{}), Wide{}) * (2 / contact_margin), Wide{});
    middle = middle + arms[k] * weight;
    total += weight;
  }
  middle = middle * (1 / total);
  for (std::uint32_t k = 0; k < batch.points; ++k) row[k].extra = root(dot(arms[k] - middle, arms[k] - middle));
  row += batch.points;

  // The sliding rows hold the inverse of their 2×2 response, with its off-diagonal in the first one's `extra`. The
  // second one's is a mass that is safe in every direction.
  const WideVec force = each_lane([&](auto i) -> auto& { return m[i]->friction_force; }) * all(dt_);
  Wide first = point_row(row[0], middle, batch.tangent);
  Wide second = point_row(row[1], middle, batch.bitangent);
  Wide mixed = dot(batch.tangent, batch.bitangent * inverse_mass) + dot(row[0].angular_a, row[1].angular_a);
  if constexpr (MovesB) mixed += dot(row[0].angular_b, row[1].angular_b);
  row[1].extra = reciprocal(larger(first, second) + larger(mixed, -mixed));
  // Scaled to about one, and kept invertible for a body that is locked along the surface.
  first = first * row[1].extra + 1e-4f;
  second = second * row[1].extra + 1e-4f;
  mixed *= row[1].extra;
  const Wide inverse = row[1].extra / (first * second - mixed * mixed);
  row[0].mass = second * inverse;
  row[1].mass = first * inverse;
  row[0].extra = -mixed * inverse;
  row[0].impulse = dot(force, batch.tangent);
  row[1].impulse = dot(force, batch.bitangent);
  row += 2;

  const WideVec torque = each_lane([&](auto i) -> auto& { return m[i]->friction_torque; }) * all(dt_);
  if (batch.twists) {
    row->mass = reciprocal(turn_row(*row, n, n));
    row->impulse = dot(torque, n);
    ++row;
  }
  if (batch.rolls) {
    const Wide response = turn_row(row[0], batch.tangent, batch.tangent);
    row[0].mass = row[1].mass = reciprocal(response + turn_row(row[1], batch.bitangent, batch.bitangent));
    row[0].impulse = dot(torque, batch.tangent);
    row[1].impulse = dot(torque, batch.bitangent);
  }
}

void ContactSolver::store(World& world) {
  const Wide rate = all(1 / dt_);
  for_batches_and_manifolds(world, [&](Batch& batch) {
    const WideRow* points = &rows_[batch.first_row];
    const WideRow* row = points + batch.points;
    const WideVec force = (batch.tangent * row[0].impulse + batch.bitangent * row[1].impulse) * rate;
    row += 2;
    WideVec torque;
    if (batch.twists) torque = batch.normal * (row++->impulse * rate);
    if (batch.rolls) torque = torque + (batch.tangent * row[0].impulse + batch.bitangent * row[1].impulse) * rate;
    for (std::uint32_t lane = 0; lane < batch.used; ++lane) {
      ManifoldSlot& slot = world.manifolds[contacts_[batch.contact[lane]].manifold];
      slot.impulse = 0;
      for (std::uint32_t k = 0; k < slot.manifold.count; ++k) {
        slot.manifold.forces[k] = points[k].impulse[lane] * rate[0];
        slot.impulse += points[k].impulse[lane];
      }
      slot.manifold.friction_force = force.lane(lane);
      slot.manifold.friction_torque = torque.lane(lane);
    }
  });
}

void ContactSolver::store_impulses(World& world) {
  for (const Batch& batch : std::span(batches_.data(), batch_count_)) {
    Wide total{};
    for (std::uint32_t k = 0; k < batch.points; ++k) total += rows_[batch.first_row + k].impulse;
    for (std::uint32_t lane = 0; lane < batch.used; ++lane) {
      world.manifolds[contacts_[batch.contact[lane]].manifold].impulse = total[lane];
    }
  }
}

Row ContactSolver::scalar_row(const Batch& batch, std::uint32_t index, std::uint32_t lane) const {
  const WideRow& row = rows_[index];
  return {.linear = packed(batch.normal.lane(lane)),
          .angular_a = packed(row.angular_a.lane(lane)),
          .angular_b = batch.moves_b ? packed(row.angular_b.lane(lane)) : Wide{},
          .a = batch.a[lane],
          .b = batch.b[lane],
          .low = row.target[lane],
          .high = unlimited,
          .response = 1 / row.mass[lane],
          .mass = row.mass[lane],
          .impulse = row.impulse[lane]};
}

}  // namespace tactus::sim
