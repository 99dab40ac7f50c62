#pragma once

#include "physics/src/engine/chain_finder.h"
#include "physics/src/step/chunked.h"
#include "physics/src/step/contact_finder.h"
#include "physics/src/step/effort.h"

namespace tactus::sim {

/// Sorts the awake dynamic bodies into islands, which are sets that touch or are joined, by union-find. Then it gives
/// each its effort, and packs them into groups. It holds only scratch memory.
class Islands {
 public:
  struct Island {
    Demand demand;
    Vec3 impulse{0};        ///< Of the step's gravity and forces on all its bodies.
    bool held = false;      ///< Something that is not dynamic bears it, or a lock does.
    bool grounded = false;  ///< Or may, within the step.
    std::uint32_t group = 0;
  };

  /// `bodies` are the awake ones, rising. A body's place in that list is its rank. `workers` may be null.
  void find(World& world, std::span<const std::uint32_t> bodies, const ContactFinder& finder, float dt,
            Workers* workers);

  /// They depend on the islands alone, never on the number of threads.
  [[nodiscard]] std::span<const Group> groups() const { return groups_; }
  [[nodiscard]] std::span<const Island> all() const { return islands_; }
  /// An index into `all`, or `none` for a kinematic body.
  [[nodiscard]] std::uint32_t island_of(std::uint32_t rank) const { return members_[rank].island; }
  /// Those that are solved in this step.
  [[nodiscard]] std::span<const std::uint32_t> joints() const { return joints_; }
  /// Whether the body is deep in a mesh.
  [[nodiscard]] bool pressed(std::uint32_t rank) const { return members_[rank].pressed; }

 private:
  struct Member {
    std::uint32_t parent = none;  // In the union-find.
    std::uint32_t island = none;
    bool supported = false;  // It has a joint, or a contact that is near.
    bool pressed = false;
  };

  struct Found {
    ContactRef ref;
    ContactDemand demand;
    bool pressed;
  };

  // Counts, and then where the next of each goes.
  struct Pack {
    Effort effort;
    std::uint32_t bodies = 0, contacts = 0, joints = 0, chains = 0;
  };

  std::uint32_t root_of(std::uint32_t rank);
  void join(std::uint32_t rank, std::uint32_t other);
  void find_contacts(World& world, const ContactFinder& finder, Workers* workers);
  void find_joints(World& world);
  void add_up_bodies(World& world);
  void add_up_joints(World& world);
  void spread_kicks(World& world);
  void pack(const World& world);
  void fill_groups(const World& world);
  Island& island_at(const World& world, std::uint32_t body) { return islands_[members_[world.slots[body]].island]; }
  Island& island_of_joint(const World& world, std::uint32_t joint);

  float dt_ = 0;
  std::span<const std::uint32_t> bodies_;
  std::vector<Member> members_;  // By rank.
  std::vector<Island> islands_;
  Chunked<Found> contacts_;
  std::vector<std::uint32_t> joints_, exact_chains_;
  ChainFinder chain_finder_;
  std::vector<Pack> packs_;
  std::vector<std::uint32_t> open_packs_;
  std::vector<ContactRef> grouped_contacts_;
  std::vector<std::uint32_t> grouped_bodies_, grouped_joints_, grouped_chains_;
  std::vector<Group> groups_;
};

}  // namespace tactus::sim
