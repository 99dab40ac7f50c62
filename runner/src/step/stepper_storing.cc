// Stepper: its state on the way out of the process, and back in.

#include "core/internal/state_fields.h"
#include "runner/src/step/stepper.h"
#include "scene/internal/stored_assets.h"

namespace tactus {
namespace {

void scene_fields(State& state, KnownAssets& assets, Simulation& simulation, Presentation::Snapshot& staging,
                  bool borrows_looks = false) {
  NamedFields fields(state, assets, ItemNames::none);
  if (borrows_looks) fields.allow_missing_looks();
  simulation.state(fields);
  fields.group("presentation", [&] { staging.state(fields); });
}

}  // namespace

void Stepper::note_setup() {
  presentation().end_setup();
  setup_staging_ = presentation().save();
  simulation_.add_assets(setup_assets_);
  presentation().add_assets(setup_assets_);
  add_parts(setup_assets_);
}

void Stepper::release_setup() {
  released_setup_ = true;
  setup_staging_ = {};
  for (auto& asset : setup_assets_) asset.second.reset();
}

Portrait Stepper::portrait(RunSettings settings, SetupAssets setup_assets) {
  const SimClock& clock = simulation_.clock();
  const PhysicsCounts counts = simulation_.physics().counts();
  Portrait portrait{{std::move(settings), clock.step(), clock.start(), clock.rate(), hash().whole(),
                     simulation_.node_count(), counts.bodies, counts.joints, setup_assets == SetupAssets::held},
                    {},
                    pack_values(app_state_),
                    {}};
  Presentation::Snapshot staging = presentation().save();
  portrait.scene = pack_values([&](State& state) { scene_fields(state, portrait.assets, simulation_, staging); });
  if (setup_assets == SetupAssets::left_out) {
    const auto from_setup = [&](const auto& asset) { return setup_assets_.contains(asset.first); };
    std::erase_if(portrait.assets, from_setup);
    add_parts(portrait.assets);
    std::erase_if(portrait.assets, from_setup);
  } else {
    add_parts(portrait.assets);
  }
  return portrait;
}

void Stepper::adopt(const StoredRun& run, const SaveLimits& limits, Presentation::Restore what) {
  const int version = run.summary.settings.simulation_version;
  std::vector<std::string> skipped;
  try {
    if (version > simulation_version) {
      fail("it is of simulation version ", version, ", and this release has ", simulation_version,
           "; open it with a newer Tactus");
    }
    MemoryBudget budget = budget_of(limits);
    KnownAssets assets = setup_assets_;
    if (released_setup_) {
      // What the scene still has of them must do.
      assets.clear();
      simulation_.add_assets(assets);
      presentation().add_assets(assets);
      add_parts(assets);
    }
    for (const ByteView pack : run.assets) unpack_assets(pack, assets, budget);
    Presentation::Snapshot staging = released_setup_ ? presentation().save() : setup_staging_;
    unpack_values([&](State& state) { scene_fields(state, assets, simulation_, staging, run.borrows_looks); },
                  run.scene, budget);
    if (simulation_.clock().step() != run.summary.step) fail("its clock is not at the step that it says");
    presentation().restore(staging, what);
    if (what != Presentation::Restore::surroundings) {
      skipped = unpack_values([&](State& state) { app_->state(state); }, run.app, budget);
    }
  } catch (const MissingAsset& error) {
    fail(run.name, ": ", error.what(),
         run.summary.holds_setup_assets ? "" : "; the file leaves out what its app's setup made, and this one has not");
  } catch (const std::bad_alloc&) {
    fail(run.name, ": there is not enough memory to load it");
  } catch (const std::exception& error) {
    fail(run.name, ": ", error.what());
  }
  finish_status_.reset();
  for (const std::string& path : skipped) {
    simulation_.log().warn(
        concat(run.name, ": the app no longer has the field ", in_quotes(path), ", which is skipped"));
  }
}

}  // namespace tactus
