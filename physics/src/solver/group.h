#pragma once

#include <span>

#include "physics/src/world/world.h"

namespace tactus::sim {

/// Overlap that is left alone, so that resting contacts stay closed, as a share of the smaller body's inner radius.
inline constexpr float contact_slop_share = 0.0008f;

/// A manifold to solve. Body `a` is dynamic.
struct ContactRef {
  std::uint32_t manifold;
  std::uint32_t a;
  std::uint32_t b;
  std::uint8_t points;
  bool dynamic_b : 1;
  bool moving_b : 1;  ///< B is kinematic and on its way.
  bool near : 1;      ///< It bears a load, or has no gap to speak of.
  bool rolls : 1;     ///< It has rolling or spinning friction.
  bool conveys : 1;   ///< One of the two may be a conveyor.
};

/// How an island is solved. It follows from that island alone, and islands are only packed with others of the same
/// effort, so no body's motion depends on what else is in the world.
struct Effort {
  std::uint16_t substeps = 1;
  std::uint16_t poses = 1;           ///< How often the bodies are moved and the rows linearised. It divides `substeps`.
  std::uint16_t sweeps = 0;          ///< In each substep: a pass forwards and one back. Exact chains alone need none.
  std::uint16_t landing_sweeps = 0;  ///< After the last substep, to finish the blows that it began.
  std::uint16_t rebound_rounds = 0;  ///< In each substep, at most.
  /// If not zero, its contact points join its joints in one exact system, with this many substeps, provided that the
  /// band of that is narrow.
  std::uint16_t exact_substeps = 0;
  /// If not zero it is towering: a stack that its substeps alone might not keep from buckling. This is the lean that
  /// the give of its contacts may cause; radians.
  float towering_lean = 0;
  bool braces = false;  ///< A substep is solved again if it jerks light links.
  bool alone = false;   ///< It is one body with no joint.
  bool jointed = false;
  bool touching = false;  ///< It has contacts.

  [[nodiscard]] float substep(float dt) const { return dt / static_cast<float>(substeps); }
  [[nodiscard]] float pose_time(float dt) const { return dt / static_cast<float>(poses); }
  /// The solver looks at the whole group to decide about these.
  [[nodiscard]] bool can_be_packed() const { return rebound_rounds == 0 && exact_substeps == 0 && !braces; }
  bool operator==(const Effort&) const = default;
};

/// Whole islands that are solved together. Small ones are packed so that they fill the lanes.
struct Group {
  Effort effort;
  std::span<const std::uint32_t> bodies;
  std::span<const ContactRef> contacts;
  std::span<const std::uint32_t> joints;
  std::span<const std::uint32_t> chains;  ///< Those to solve exactly, by their index in World::chains.
};

/// A group with this many contacts and joints is cut into regions, which threads can share.
inline constexpr std::size_t large_group = 1024;

}  // namespace tactus::sim
