#pragma once

#include "scene/src/rigs/vehicle_set.h"
#include "scene/src/sim/body_sync.h"

namespace tactus {

/// Settles what `def` leaves open, and adds the wheels' nodes under `chassis`, which has a body. If it throws it has
/// added none.
VehicleSetup build_vehicle(SceneGraph& graph, BodySync& bodies, Slot chassis, const VehicleDef& def);

}  // namespace tactus
