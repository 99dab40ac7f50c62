#pragma once

#include "scene/src/rigs/ragdoll_data.h"

namespace tactus {

class Simulation;

/// Adds the bodies and joints of a ragdoll for the model under `root`. If it throws it has added none.
RagdollData build_ragdoll(Simulation& simulation, Slot root, const RagdollDef& def);

}  // namespace tactus
