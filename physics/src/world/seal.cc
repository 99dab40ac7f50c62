#include "physics/src/world/seal.h"

#include "core/internal/compiler/hints.h"
#include "core/internal/state_fields.h"
#include "physics/src/world/fields.h"

namespace tactus::sim {

// Flattened, so that the visitor stays in a register: an app may set a motor in every step.
TACTUS_FLATTEN void complete(BodySetup& setup) {
  Hasher hasher;
  HashedFields fields(hasher);
  body_setup_fields(fields, setup);
  setup.digest = hasher.finish();
}

TACTUS_FLATTEN void complete(JointSetup& setup) {
  Hasher hasher;
  HashedFields fields(hasher);
  joint_setup_fields(fields, setup);
  setup.digest = hasher.finish();
  setup.form = form_of(setup.def);
}

void seal_body(World& world, std::uint32_t body) {
  complete(world.setups[body]);
  world.changes.setups.mark_item(body);
  world.changes.motions.mark_item(body);
}

void seal_joint(World& world, std::uint32_t joint) {
  JointSetup& setup = world.joints[joint];
  const JointForm form = setup.form;
  complete(setup);
  if (setup.form != form) world.chains.forget();
  world.changes.joints.mark_item(joint);
}

}  // namespace tactus::sim
