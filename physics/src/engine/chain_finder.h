#pragma once

#include "physics/src/world/world.h"

namespace tactus::sim {

/// Finds chains, and orders their joints into a narrow band by reverse Cuthill-McKee.
class ChainFinder {
 public:
  /// The index in `world.chains` of the chain of a rigid joint, which has a dynamic body and no disabled one.
  std::uint32_t chain_of(World& world, std::uint32_t joint);

 private:
  struct Mark {
    std::uint64_t seen = 0;  // By which search.
    std::uint32_t depth = 0;
    std::uint32_t first_joint = none;
  };

  void search(const World& world, std::uint32_t start);
  bool is_narrow(const World& world);

  std::vector<Mark> marks_;  // By body.
  std::uint64_t searches_ = 0;
  std::vector<std::uint32_t> bodies_, joints_;  // What the last search found, nearest first.
  bool hangs_ = false;
};

}  // namespace tactus::sim
