#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tactus::sim {

/// Rigid joints that share dynamic bodies. It may branch and close loops, and may be one joint.
struct Chain {
  std::uint32_t first = 0;  ///< In the list of joints.
  std::uint32_t size = 0;
  std::uint32_t depth = 0;  ///< The joints between its farthest ends.
  bool closed = false;      ///< It has a loop, perhaps through the fixed world, so its rows may repeat each other.
  bool narrow = false;      ///< Its system is a band narrow enough to factor, which that of a large net is not.
  bool limp = false;        ///< It hangs from nothing, has no loop, and all its joints are limp: a ragdoll.
  float lightest = 0;       ///< Of its bodies; kilograms.
  float mass = 0;
};

/// The chains that steps have asked for since the joints last changed. What it holds follows from the joints alone.
class Chains {
 public:
  /// After any change to which joints there are, to their forms, or to their bodies' kinds or masses.
  void forget() {
    chains_.clear();
    joints_.clear();
    chain_of_.clear();
  }

  [[nodiscard]] bool knows(std::uint32_t joint) const { return joint < chain_of_.size() && chain_of_[joint] != 0; }
  [[nodiscard]] std::uint32_t index_of(std::uint32_t joint) const { return chain_of_[joint] - 1; }
  [[nodiscard]] const Chain& operator[](std::uint32_t index) const { return chains_[index]; }
  /// From one end to the other.
  [[nodiscard]] std::span<const std::uint32_t> joints_of(const Chain& chain) const {
    return std::span(joints_).subspan(chain.first, chain.size);
  }

  void add(Chain chain, std::span<const std::uint32_t> joints) {
    chain.first = static_cast<std::uint32_t>(joints_.size());
    chain.size = static_cast<std::uint32_t>(joints.size());
    chains_.push_back(chain);
    joints_.insert(joints_.end(), joints.begin(), joints.end());
    for (const std::uint32_t joint : joints) {
      if (joint >= chain_of_.size()) chain_of_.resize(joint + 1);
      chain_of_[joint] = static_cast<std::uint32_t>(chains_.size());
    }
  }

 private:
  std::vector<Chain> chains_;
  std::vector<std::uint32_t> joints_;
  std::vector<std::uint32_t> chain_of_;  // By joint: one more than the index, or zero.
};

}  // namespace tactus::sim
