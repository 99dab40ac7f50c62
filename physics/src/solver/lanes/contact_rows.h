#pragma once

#include "core/internal/compiler/hints.h"
#include "physics/src/engine/surface_rules.h"
#include "physics/src/solver/lanes/tall_stacks.h"

// Turns manifolds into batches of rows, and the rows' impulses back into manifolds.
namespace tactus::sim::TACTUS_LANES {

/// What is read of a batch's manifolds once a substep or less.
struct alignas(32) ContactTrack {
  std::array<Floats, 4> gap{};
  std::array<Floats, 4> drift{};  ///< The speed at which each gap opens if no velocity changes.
  Floats size{};                  ///< Of the smaller body, which sets every tolerance.
  Floats carried{};               ///< The load that this substep started with.
  Floats total{};                 ///< All that it has pushed with in this step.
  Vecs arm_a, arm_b;              ///< From each centre of mass to the middle.
  Floats count{};                 ///< Of points.
  Mask struck{};                  ///< In this round of rebounds.
};

/// The other lanes get +0, whose subtraction changes no bit, so that no lane can tell what shares its batch.
inline void read_belts(const World& world, std::span<const ContactRef> contacts, ContactBatch& batch) {
  const auto along = [&](const Vecs& direction) {
    return each([&](auto i) {
      const ContactRef& contact = contacts[batch.slots.item[i]];
      return contact.conveys ? glm::dot(relative_belt_velocity(world, contact.a, contact.manifold), direction.lane(i))
                             : 0.0f;
    });
  };
  batch.belt_x = along(batch.tangent);
  batch.belt_y = along(batch.bitangent);
}

/// Reads each lane's manifold, with the last step's forces as impulses over `h`. A towering stack has a `plumb`.
inline void read_manifolds(const World& world, std::span<const ContactRef> contacts, const SolverBodies& bodies,
                           float h, const std::optional<Plumb>& plumb, ContactBatch& batch, ContactTrack& track) {
  std::array<const Manifold*, width> m;
  std::array<const BodyData*, width> b;
  batch.points = 0;
  batch.moves_b = batch.rolls = batch.conveys = false;
  for (std::uint32_t i = 0; i < width; ++i) {
    const ContactRef& contact = contacts[batch.slots.item[i]];
    m[i] = &world.manifolds[contact.manifold].manifold;
    b[i] = &world.bodies[contact.b];
    batch.points = std::max<std::uint32_t>(batch.points, contact.points);
    batch.moves_b = batch.moves_b || batch.slots.b[i] != 0;
    batch.rolls = batch.rolls || contact.rolls;
    batch.conveys = batch.conveys || contact.conveys;
  }
  Mats basis{gather_vec([&](auto i) { return &b[i]->basis[0]; }), gather_vec([&](auto i) { return &b[i]->basis[1]; }),
             gather_vec([&](auto i) { return &b[i]->basis[2]; })};
  const Vecs local_normal = gather_vec([&](auto i) { return &m[i]->normal; });
  if (plumb) basis = plumbed(basis, local_normal, *plumb);
  // The tangents are those of Duff and others (2017), which need no branch.
  const Vecs n = batch.normal = basis * local_normal;
  const Floats sign = n.z < 0 ? every(-1) : every(1);
  const Floats scale = -1 / (sign + n.z);
  batch.tangent = {1 + sign * n.x * n.x * scale, sign * n.x * n.y * scale, -sign * n.x};
  batch.bitangent = {n.x * n.y * scale, sign + n.y * n.y * scale, -n.y};
  if (batch.conveys) read_belts(world, contacts, batch);

  const Floats size_a = each([&](auto i) { return bodies.states[batch.slots.a[i]].linear[3]; });
  const Floats size_b = each([&](auto i) { return bodies.states[batch.slots.b[i]].linear[3]; });
  track.size = size_b > 0 ? min(size_a, size_b) : size_a;
  track.count = each([&](auto i) { return static_cast<float>(m[i]->count); });
  const Quats gaps = gather([&](auto i) { return m[i]->gaps.data(); });
  const Quats forces = gather([&](auto i) { return m[i]->forces.data(); });
  std::array<Vecs, 4> arms;
  Floats least_gap = gaps.x;
  for (std::uint32_t k = 0; k < 4; ++k) {
    const Mask present = track.count > static_cast<float>(k);
    track.gap[k] = present ? std::array{gaps.x, gaps.y, gaps.z, gaps.w}[k] : every(outdated);
    batch.point[k] = {.impulse = present ? std::array{forces.x, forces.y, forces.z, forces.w}[k] * h : Floats{}};
    least_gap = min(least_gap, track.gap[k]);
    if (k < batch.points) arms[k] = basis * gather_vec([&](auto i) { return &m[i]->points[k]; });
  }

  // The middle leaves out the points that are clear of the surface.
  std::array<Floats, 4> weights;
  Vecs middle;
  Floats sum{};
  const Floats fading = inverse(0.01f * track.size);
  for (std::uint32_t k = 0; k < batch.points; ++k) {
    weights[k] = positive(1 - positive(track.gap[k] - positive(least_gap)) * fading);
    middle += arms[k] * weights[k];
    sum += weights[k];
  }
  track.arm_a = middle = middle * (1 / sum);
  track.arm_b = middle + basis * gather_vec([&](auto i) { return &m[i]->offset; });
  Floats rim{};
  for (std::uint32_t k = 0; k < batch.points; ++k) {
    ContactPoint& point = batch.point[k];
    point.tilt_x = dot(arms[k] - middle, batch.bitangent);
    point.tilt_y = -dot(arms[k] - middle, batch.tangent);
    rim += sqrt(point.tilt_x * point.tilt_x + point.tilt_y * point.tilt_y) * weights[k];
  }
  // The points are at the rim. Even pressure acts at 0.67 of that on a disc, 0.54 on a square and 0.5 on a line.
  batch.radius = 0.6f * rim / sum;

  const Vecs force = gather_vec([&](auto i) { return &m[i]->friction_force; }) * h;
  const Vecs torque = gather_vec([&](auto i) { return &m[i]->friction_torque; }) * h;
  Floats twist = dot(torque, n);
  track.carried = batch.load();
  track.total = Floats{};
  batch.friction = each([&](auto i) { return m[i]->material.friction; });
  if (batch.rolls) {
    batch.rolling_friction = each([&](auto i) { return m[i]->material.rolling_friction; });
    batch.spinning_friction = each([&](auto i) { return m[i]->material.spinning_friction; });
    const Floats bound = batch.spinning_friction * track.carried;
    const Floats rolling = batch.rolling_friction > 0 ? every(1) : Floats{};
    batch.rolling_impulse = {dot(torque, batch.tangent) * rolling, dot(torque, batch.bitangent) * rolling,
                             clamp(twist, -bound, bound)};
    twist -= batch.rolling_impulse.z;
  }
  // The patch may have shrunk since.
  const Floats most = batch.friction * track.carried;
  batch.friction_impulse = {dot(force, batch.tangent), dot(force, batch.bitangent),
                            clamp(twist * inverse(batch.radius), -most, most)};
}

/// Works out the rows' Jacobians, masses and starting speeds from the bodies as they were last linearised.
template <bool MovesB>
void linearize_contacts(const SolverBodies& bodies, ContactBatch& batch, ContactTrack& track) {
  const Mobilities a = Mobilities::at(bodies.states.data(), batch.slots.a);
  const Mobilities b = MovesB ? Mobilities::at(bodies.states.data(), batch.slots.b) : Mobilities{};
  batch.inverse_mass_a = a.inverse_mass;
  batch.inverse_mass_b = b.inverse_mass;
  const Vecs inverse_mass = a.inverse_mass + b.inverse_mass;
  const auto product = [&](const Levers& p, const Levers& q) {
    return MovesB ? dot(p.a, q.a) + dot(p.b, q.b) : dot(p.a, q.a);
  };
  // These fill a row and return its speed.
  const auto turning = [&](Levers& row, const Vecs& about_a, const Vecs& about_b) {
    row.a = into(a.root, about_a);
    if constexpr (!MovesB) return dot(about_a, a.angular);
    row.b = into(b.root, about_b);
    return dot(about_a, a.angular) - dot(about_b, b.angular);
  };
  const auto along = [&](Levers& row, const Vecs& direction) {
    return turning(row, cross(track.arm_a, direction), cross(track.arm_b, direction)) +
           dot(direction, a.linear - b.linear);
  };

  const Floats opening = along(batch.push, batch.normal);
  const Floats response = dot(batch.normal, batch.normal * inverse_mass) + product(batch.push, batch.push);
  batch.friction_target = {-along(batch.slide_x, batch.tangent), -along(batch.slide_y, batch.bitangent), Floats{}};
  if (batch.conveys) {
    batch.friction_target.x -= batch.belt_x;
    batch.friction_target.y -= batch.belt_y;
  }
  Floats twist_response{};
  if (batch.tilts()) {
    const Vecs spin{turning(batch.tilt_x, batch.tangent, batch.tangent),
                    turning(batch.tilt_y, batch.bitangent, batch.bitangent),
                    turning(batch.twist, batch.normal, batch.normal)};
    const Floats px = product(batch.push, batch.tilt_x), py = product(batch.push, batch.tilt_y);
    const Floats xx = product(batch.tilt_x, batch.tilt_x), xy = product(batch.tilt_x, batch.tilt_y);
    const Floats yy = product(batch.tilt_y, batch.tilt_y), zz = product(batch.twist, batch.twist);
    TACTUS_UNROLL(4)
    for (std::uint32_t k = 0; k < 4; ++k) {
      ContactPoint& point = batch.point[k];
      // What a unit of impulse here does to the middle and to the two tilts.
      const Vecs effect{response + (px * point.tilt_x + py * point.tilt_y),
                        px + (xx * point.tilt_x + xy * point.tilt_y), py + (xy * point.tilt_x + yy * point.tilt_y)};
      const auto felt_at = [&](const ContactPoint& at) {
        return effect.x + (effect.y * at.tilt_x + effect.z * at.tilt_y);
      };
      point.mass = track.count > static_cast<float>(k) ? inverse(felt_at(point)) : Floats{};
      track.drift[k] = opening + (point.tilt_x * spin.x + point.tilt_y * spin.y);
      TACTUS_UNROLL(4)
      for (std::uint32_t other = k + 1; other < 4; ++other)
        batch.coupling[k == 0 ? other - 1 : k + other] = felt_at(batch.point[other]);
    }
    batch.friction_target.z = -spin.z * batch.radius;
    twist_response = zz * batch.radius * batch.radius;
    if (batch.rolls) {
      batch.rolling_target = spin * -1.0f;
      batch.rolling_mass = inverse(max(xx, yy) + abs(xy));
      batch.spinning_mass = inverse(zz);
    }
  } else {
    batch.point[0].mass = inverse(response);
    track.drift[0] = opening;
  }

  const Floats first = dot(batch.tangent, batch.tangent * inverse_mass) + product(batch.slide_x, batch.slide_x);
  const Floats second = dot(batch.bitangent, batch.bitangent * inverse_mass) + product(batch.slide_y, batch.slide_y);
  const Floats mixed = dot(batch.tangent, batch.bitangent * inverse_mass) + product(batch.slide_x, batch.slide_y);
  const Floats widest = max(first, second) + abs(mixed);
  batch.sliding_mass = inverse(max(widest, twist_response));
  // The inverse of the 2×2 response, scaled to about one, and kept invertible for a body that is locked along the
  // surface.
  const Floats unit = inverse(widest);
  const Floats p = first * unit + 1e-4f, q = second * unit + 1e-4f, r = mixed * unit;
  const Floats over = unit / (p * q - r * r);
  batch.friction_mass = {q * over, p * over, inverse(twist_response)};
  batch.mixed_mass = -r * over;
}

/// Keeps the batch's impulses, as forces over `h`, for the next step to start from.
inline void write_manifolds(World& world, std::span<const ContactRef> contacts, float h, float memory,
                            const ContactBatch& batch, const ContactTrack& track) {
  const Vecs& rubbing = batch.friction_impulse;
  const Vecs force = (batch.tangent * rubbing.x + batch.bitangent * rubbing.y) * (1 / h);
  Vecs torque = batch.normal * (rubbing.z * batch.radius);
  if (batch.rolls) torque += Mats{batch.tangent, batch.bitangent, batch.normal} * batch.rolling_impulse;
  torque = torque * (1 / h);
  const auto point_force = [&](std::uint32_t k) { return batch.point[k].impulse * (1 / h) + 0.0f; };
  std::array<std::array<float, 4>, width> forces;
  scatter({point_force(0), point_force(1), point_force(2), point_force(3)}, [&](auto i) { return forces[i].data(); });
  for (std::uint32_t lane = 0; lane < batch.slots.used; ++lane) {
    ManifoldSlot& slot = world.manifolds[contacts[batch.slots.item[lane]].manifold];
    slot.impulse = track.total[lane];
    Manifold& manifold = slot.manifold;
    // A lasting load keeps part of what it was. What is not kept acts as a damper beside the stack's spring.
    const float before = (manifold.forces[0] + manifold.forces[1]) + (manifold.forces[2] + manifold.forces[3]);
    const float old = before > 0 && track.carried[lane] > 0 ? memory : 0;
    for (std::uint32_t k = 0; k < 4; ++k) manifold.forces[k] = manifold.forces[k] * old + forces[lane][k] * (1 - old);
    manifold.friction_force = manifold.friction_force * old + force.lane(lane) * (1 - old);
    manifold.friction_torque = manifold.friction_torque * old + torque.lane(lane) * (1 - old);
  }
}

}  // namespace tactus::sim::TACTUS_LANES
