#pragma once

#include "core/internal/compiler/hints.h"
#include "physics/src/solver/lanes/free_rotation.h"
#include "physics/src/solver/layout.h"
#include "physics/src/solver/solver_bodies.h"

namespace tactus::sim::TACTUS_LANES {

/// A Change in each lane.
struct Changes {
  Vecs linear, angular;

  template <class Slot>
  static Changes at(const Change* changes, const Slot& slot) {
    return {gather_vec([&](auto i) { return &changes[slot[i]].linear; }),
            gather_vec([&](auto i) { return &changes[slot[i]].angular; })};
  }
  template <class Slot>
  void put(Change* changes, const Slot& slot) const {
    scatter(with_w(linear), [&](auto i) { return &changes[slot[i]].linear; });
    scatter(with_w(angular), [&](auto i) { return &changes[slot[i]].angular; });
  }
};

/// The first part of a SolverBody in each lane.
struct Mobilities {
  Mats root;
  Vecs inverse_mass, linear, angular;
  Floats inner_radius{}, gyration_radius{};

  static Mobilities at(const SolverBody* states, const Slots& slot) {
    const Quats x = gather([&](auto i) { return &states[slot[i]].root[0]; });
    const Quats y = gather([&](auto i) { return &states[slot[i]].root[1]; });
    const Quats z = gather([&](auto i) { return &states[slot[i]].root[2]; });
    const Quats linear = gather([&](auto i) { return &states[slot[i]].linear; });
    const Quats angular = gather([&](auto i) { return &states[slot[i]].angular; });
    return {{xyz(x), xyz(y), xyz(z)}, {x.w, y.w, z.w}, xyz(linear), xyz(angular), linear.w, angular.w};
  }
};

/// The slots of a batch's bodies: where each lane reads, and where it writes.
struct BatchSlots {
  Slots a{}, b{}, a_out{}, b_out{};
  Slots item{};
  std::uint32_t used = 0;

  /// Unused lanes repeat the first.
  void fill(std::span<const Coloring::Constraint> batch, std::uint32_t sink) {
    used = count_of(batch);
    for (std::uint32_t lane = 0; lane < width; ++lane) {
      const Coloring::Constraint& each = batch[lane < used ? lane : 0];
      item[lane] = each.item;
      a[lane] = each.a;
      b[lane] = each.b;
      a_out[lane] = lane < used ? each.a : sink;
      b_out[lane] = lane < used && each.b != 0 ? each.b : sink;
    }
  }
};

/// How much of the impulse that a substep has ended with the next one starts from. A lasting load is carried whole. A
/// sudden one is mostly a blow, which would throw the bodies apart wherever one sweep could not take it all back.
inline Floats carried_share(Floats before, Floats after) {
  constexpr float growth = 2, seed = 1.0f / 16;
  return min(growth * before * inverse(after) + seed, every(1));
}

/// A link that is pulled from both ends snaps back into line like a spring of stiffness force × arm: its geometric
/// stiffness. A substep can only follow that if the link's inertia is above a quarter of stiffness × h².
inline constexpr float inertia_per_stiffness = 2;

/// Carries a group's bodies through a step, a block of `width` slots at a time.
class BodyBlocks {
 public:
  explicit BodyBlocks(SolverBodies& bodies) : bodies_(bodies) {}

  void resize(std::uint32_t slots, const Effort& effort, float dt) {
    effort_ = effort;
    h_ = effort.substep(dt);
    pose_time_ = effort.pose_time(dt);
    grow_to(blocks_, slots / width);
    grow_to(bodies_.states, slots);
    grow_to(bodies_.tensions, slots);
    for (std::vector<Change>* list : {&bodies_.velocities, &bodies_.moves, &kicks_, &travels_}) grow_to(*list, slots);
  }

  /// Reads the bodies, and takes back the part of their kicks that the substeps will give a little at a time.
  TACTUS_FLATTEN void load(const World& world, std::span<const std::uint32_t> members, Range slots) {
    for (std::uint32_t first = slots.first; first < slots.end; first += width) {
      std::array<const BodyData*, width> body;
      for (std::uint32_t i = 0; i < width; ++i) {
        body[i] = members[first + i] != Layout::nobody ? &world.bodies[members[first + i]] : &world.ground;
        bodies_.tensions[first + i] = 0;
      }
      Block& block = blocks_[first / width];
      block.rotation = gather_quat([&](auto i) { return &body[i]->motion.pose.rotation; });
      block.principal = gather_quat([&](auto i) { return &body[i]->mass.axes; });
      block.linear = gather_vec([&](auto i) { return &body[i]->motion.linear; });
      block.angular = gather_vec([&](auto i) { return &body[i]->motion.angular; });
      block.inverse_mass = gather([&](auto i) { return &body[i]->mass.inverse; });
      block.moments = gather([&](auto i) { return &body[i]->mass.moments; });
      block.free_to_turn = gather([&](auto i) { return &body[i]->mass.free_to_turn; });
      block.kick = gather_vec([&](auto i) { return &body[i]->kick.spread; });
      block.angular_kick = gather_vec([&](auto i) { return &body[i]->kick.angular_impulse; });
      block.shift = {};
      block.least_moment = Floats{};
      find_axes(block);
      if (effort_.substeps == 1) {
        block.kick = block.angular_kick = {};
      } else {
        const Mats root = root_of(block);
        block.linear -= block.kick;
        block.angular -= root * into(root, block.angular_kick);
      }
    }
  }

  /// Publishes the bodies as they now stand, with no changes yet.
  TACTUS_FLATTEN void linearize(Range slots, bool first_substep) {
    for (std::uint32_t first = slots.first; first < slots.end; first += width) {
      Block& block = blocks_[first / width];
      if (effort_.jointed) stiffen(block, first, first_substep);
      const Mats root = root_of(block);
      SolverBody* state = &bodies_.states[first];
      for (int axis = 0; axis < 3; ++axis) {
        scatter(with_w(root[axis], xyz(block.inverse_mass)[axis]), [&](auto i) { return &state[i].root[axis]; });
      }
      scatter(with_w(block.linear, block.inverse_mass.w), [&](auto i) { return &state[i].linear; });
      scatter(with_w(block.angular, block.moments.w), [&](auto i) { return &state[i].angular; });
      if (effort_.jointed) {
        scatter(with_w(block.shift), [&](auto i) { return &state[i].shift; });
        scatter(block.rotation, [&](auto i) { return &state[i].rotation; });
        scatter(with_w(tumbling(block).precession(block.angular)), [&](auto i) { return &state[i].precession; });
      }
      const float share = 1 / static_cast<float>(effort_.substeps);
      Changes{block.kick * share, into(root, block.angular_kick) * share}.put(&kicks_[first], InOrder{});
      for (std::uint32_t i = first; i < first + width; ++i) bodies_.velocities[i] = travels_[i] = {};
    }
  }

  /// Whether the tensions call for far more inertia than some body has. If not, they are forgotten.
  bool is_jerked(Range slots) {
    Mask jerked{};
    for (std::uint32_t first = slots.first; first < slots.end; first += width) {
      const Vecs moments = moments_of(blocks_[first / width]);
      jerked |= (moments.y > 0) & (needed_moment(first) > 3 * moments.y);
    }
    if (!any(jerked)) std::fill(&bodies_.tensions[slots.first], &bodies_.tensions[slots.end - 1], 0.0f);
    return any(jerked);
  }

  /// One substep's gravity and forces.
  void kick(Range slots) { add(bodies_.velocities, kicks_, slots); }

  /// The moves that the velocities make in one substep.
  void start_moves(Range slots) {
    for (std::uint32_t i = slots.first; i < slots.end; ++i) {
      bodies_.moves[i] = {bodies_.velocities[i].linear * h_, bodies_.velocities[i].angular * h_};
    }
  }

  void keep_moves(Range slots) { add(travels_, bodies_.moves, slots); }

  /// Applies all that has been kept since `linearize`.
  TACTUS_FLATTEN void integrate(Range slots) {
    const float time = pose_time_;
    for (std::uint32_t first = slots.first; first < slots.end; first += width) {
      Block& block = blocks_[first / width];
      const Mats root = root_of(block);
      const Changes travel = Changes::at(&travels_[first], InOrder{});
      const Changes change = Changes::at(&bodies_.velocities[first], InOrder{});
      const Vecs spin = block.angular + root * travel.angular * (1 / time);
      block.shift += block.linear * time + travel.linear;
      block.linear += change.linear;
      block.angular += root * change.angular;
      const Quats turned = normalized(tumbling(block).turn(spin, time, block.angular) * block.rotation);
      const Mask turns = dot(spin, spin) != 0;
      block.rotation = with_w(select(turns, xyz(turned), xyz(block.rotation)), turns ? turned.w : block.rotation.w);
      if (effort_.jointed) find_axes(block);
    }
  }

  void store(World& world, std::span<const std::uint32_t> members, Range slots) const {
    for (std::uint32_t slot = slots.first; slot < slots.end; ++slot) {
      if (members[slot] == Layout::nobody || !world.bodies[members[slot]].dynamic()) continue;
      BodyData& body = world.bodies[members[slot]];
      const Block& block = blocks_[slot / width];
      const std::uint32_t lane = slot % width;
      body.motion.linear = block.linear.lane(lane);
      body.motion.angular = block.angular.lane(lane);
      body.shift = block.shift.lane(lane);
      body.turned = Quat(block.rotation.w[lane] + 0.0f, xyz(block.rotation).lane(lane));
    }
  }

 private:
  // The fourth members are those of MassProperties.
  struct alignas(32) Block {
    Quats rotation, principal, inverse_mass, moments, free_to_turn;
    Mats axes;
    Vecs linear, angular, shift, kick, angular_kick;
    Floats least_moment{};  // What the geometric stiffness calls for.
  };

  struct InOrder {
    std::uint32_t operator[](std::uint32_t lane) const { return lane; }
  };

  static void add(std::vector<Change>& to, const std::vector<Change>& from, Range slots) {
    for (std::uint32_t i = slots.first; i < slots.end; ++i) {
      to[i].linear += from[i].linear;
      to[i].angular += from[i].angular;
    }
  }

  static void find_axes(Block& block) { block.axes = matrix_of(block.rotation * block.principal); }

  static Vecs moments_of(const Block& block) {
    const auto raised = [&](Floats moment) { return moment > 0 ? max(moment, block.least_moment) : Floats{}; };
    return {raised(block.moments.x), raised(block.moments.y), raised(block.moments.z)};
  }

  static Mats root_of(const Block& block) {
    const Vecs moments = moments_of(block), free = xyz(block.free_to_turn);
    return {block.axes.x * free * sqrt(inverse(moments.x)), block.axes.y * free * sqrt(inverse(moments.y)),
            block.axes.z * free * sqrt(inverse(moments.z))};
  }

  static FreeRotation tumbling(const Block& block) {
    return {block.axes, select(block.free_to_turn.w > 0, moments_of(block), every(Vec3(1)))};
  }

  [[nodiscard]] Floats needed_moment(std::uint32_t first) const {
    return each([&](auto i) { return bodies_.tensions[first + i]; }) *
           (inertia_per_stiffness * pose_time_ * pose_time_);
  }

  // Inertia that is added suddenly is added at constant angular momentum, so that it makes no energy.
  void stiffen(Block& block, std::uint32_t first, bool first_substep) {
    const Vecs before = moments_of(block);
    block.least_moment = needed_moment(first);
    for (std::uint32_t i = first; i < first + width; ++i) bodies_.tensions[i] = 0;
    if (first_substep) return;
    const Vecs after = moments_of(block);
    const auto lost = [&](Floats from, Floats to) { return positive(to - 1.25f * from) * inverse(to); };
    const Vecs share{lost(before.x, after.x), lost(before.y, after.y), lost(before.z, after.z)};
    block.angular -= block.axes * (into(block.axes, block.angular) * share) * xyz(block.free_to_turn);
  }

  SolverBodies& bodies_;
  Effort effort_;
  float h_ = 0;
  float pose_time_ = 0;
  std::vector<Block> blocks_;
  std::vector<Change> kicks_;
  std::vector<Change> travels_;  // The moves since `linearize`.
};

}  // namespace tactus::sim::TACTUS_LANES
