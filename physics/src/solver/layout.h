#pragma once

#include "physics/src/solver/group.h"

namespace tactus::sim {

/// From `first` up to `end`.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

/// Sorts constraints into batches by greedy graph colouring: no two of a colour share a body, so they can share lanes.
class Coloring {
 public:
  struct Constraint {
    std::uint32_t item;  ///< Which contact of the group, or which joint of the world.
    std::uint32_t a, b;  ///< Slots.
    std::uint16_t region;
    std::uint16_t kind;
  };

  /// Filled by the caller, in an order that depends on ids alone.
  std::vector<Constraint> unsorted;

  /// Only constraints of one kind share a batch, unless `mix_kinds`; then a batch's lowest kind comes first.
  void sort(std::uint32_t slots, std::uint32_t regions, std::uint32_t kinds, bool mix_kinds, std::uint32_t width);

  [[nodiscard]] std::uint32_t batch_count() const { return count_of(starts_) - 1; }
  [[nodiscard]] Range batches_of(std::uint32_t region) const {
    return {first_batch_[region], first_batch_[region + 1]};
  }
  [[nodiscard]] std::span<const Constraint> batch(std::uint32_t index) const {
    return {&sorted_[starts_[index]], starts_[index + 1] - starts_[index]};
  }

 private:
  std::vector<std::uint64_t> taken_;  // The colours at each slot: inside its region, then across the seam.
  std::vector<std::uint32_t> keys_, places_;
  std::vector<Constraint> sorted_;
  std::vector<std::uint32_t> starts_;       // By batch.
  std::vector<std::uint32_t> first_batch_;  // By region.
};

/// Gives a group's bodies their slots and its constraints their batches. A large group is cut into regions by place,
/// so that each stays in one core's cache and threads can share them; constraints between regions form the seam. None
/// of this depends on the number of threads, and the order in which a body meets its constraints is the same for any
/// width.
class Layout {
 public:
  /// A slot's member when it is the fixed world, or only fills a block.
  static constexpr std::uint32_t nobody = none;

  void arrange(World& world, const Group& group, std::uint32_t width);

  [[nodiscard]] std::uint32_t regions() const { return count_of(region_slots_); }
  /// It comes after the regions, and has constraints but no slots.
  [[nodiscard]] std::uint32_t seam() const { return regions(); }
  /// Whole blocks of `width`.
  [[nodiscard]] Range slots_of(std::uint32_t region) const { return region_slots_[region]; }
  /// A slot that takes what the unused lanes of a region's batches write.
  [[nodiscard]] std::uint32_t sink_of(std::uint32_t region) const { return region_slots_[region % regions()].end - 1; }
  /// The body in each slot. One that is not dynamic has a slot for each joint, and for each contact if it moves.
  [[nodiscard]] std::span<const std::uint32_t> members() const { return members_; }

  [[nodiscard]] const Coloring& contacts() const { return contacts_; }
  [[nodiscard]] const Coloring& joints() const { return joints_; }
  /// By the kind of a joint's Constraint.
  [[nodiscard]] const JointForm& form(std::uint16_t kind) const { return forms_[kind]; }

 private:
  struct Placed {
    Vec3 place;
    std::uint32_t body;
  };

  void cut(const World& world, const Group& group);
  void bisect(std::span<Placed> bodies, int levels);
  void assign_slots(World& world, const Group& group, std::uint32_t width);
  std::uint32_t anchor_slot(std::uint32_t beside, std::uint32_t body);
  [[nodiscard]] std::uint16_t region_of(std::uint32_t a, std::uint32_t b) const;

  std::vector<Placed> placed_, spare_;
  std::vector<std::uint32_t> region_sizes_;  // In bodies.
  std::vector<Range> region_slots_;
  std::vector<std::uint32_t> next_slots_;  // By region.
  std::vector<std::uint32_t> members_;
  std::vector<std::uint16_t> slot_regions_;
  std::vector<JointForm> forms_;
  Coloring contacts_, joints_;
};

}  // namespace tactus::sim
