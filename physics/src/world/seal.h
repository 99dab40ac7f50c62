#pragma once

#include "physics/src/world/world.h"

// A setup changes seldom, so it keeps a digest for the hash, and for a restore to tell whether it differs.
namespace tactus::sim {

/// Works out the fields that follow from a setup's others.
void complete(BodySetup& setup);
void complete(JointSetup& setup);

/// Ends every edit of a setup.
void seal_body(World& world, std::uint32_t body);
void seal_joint(World& world, std::uint32_t joint);

}  // namespace tactus::sim
