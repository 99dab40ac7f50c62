#include "runner/src/debug/handover.h"

#include "core/internal/state_fields.h"
#include "scene/internal/stored_assets.h"
#include "scene/internal/survey.h"

namespace tactus {
namespace {

constexpr std::size_t last_take = std::numeric_limits<std::size_t>::max();

struct PlaceInRun {
  std::size_t take = last_take;
  StepIndex step = 0;
  NodeId chosen;
  std::string chosen_name;

  void state(State& state) {
    state("take", take);
    state("step", step);
    state("chosen", chosen);
    state("chosen_name", chosen_name);
  }
};

StateFunction ghost_fields(Ghost& ghost, KnownAssets& meshes) {
  return [&](State& state) {
    NamedFields fields(state, meshes, ItemNames::none);
    ghost.state(fields);
  };
}

}  // namespace

Bytes write_handover(detail::DebugTools& tools) {
  detail::Session& session = tools.session;
  session.arrive();
  Stepper& stepper = session.stepper();
  const Replay* replay = session.feed().replay();
  const NodeId chosen = tools.examiner.node();
  PlaceInRun place{replay != nullptr ? replay->take_number() : last_take, session.clock().step(), chosen,
                   std::string(name_of(stepper.simulation(), chosen))};
  Bytes bytes;
  append_part(bytes, pack_values([&](State& state) { place.state(state); }));
  append_part(bytes, pack_values([&](State& state) { stepper.presentation().viewpoint(state); }));
  Ghost ghost = Ghost::of(session);
  KnownAssets meshes;
  const Bytes tracks = pack_values(ghost_fields(ghost, meshes));
  append_part(bytes, pack_assets(meshes));
  append_part(bytes, tracks);
  return bytes;
}

void read_handover(ByteView bytes, detail::DebugTools& tools, bool skips) {
  detail::Session& session = tools.session;
  if (bytes.empty())
    return session.catch_up(last_take, session.feed().replay()->recording().takes().back().end - 1, skips);
  MemoryBudget budget = budget_of({});
  PlaceInRun place;
  unpack_values([&](State& state) { place.state(state); }, take_part(bytes), budget);
  session.catch_up(place.take, place.step, skips);

  Stepper& stepper = session.stepper();
  unpack_values([&](State& state) { stepper.presentation().viewpoint(state); }, take_part(bytes), budget);
  // The edit may have added nodes before it.
  const bool renumbered =
      !place.chosen_name.empty() && name_of(stepper.simulation(), place.chosen) != place.chosen_name;
  if (place.chosen) tools.examiner.choose(renumbered ? stepper.scene().find(place.chosen_name) : place.chosen);
  KnownAssets meshes;
  unpack_assets(take_part(bytes), meshes, budget);
  Ghost ghost;
  unpack_values(ghost_fields(ghost, meshes), take_part(bytes), budget);
  tools.set_ghost(std::move(ghost));
}

}  // namespace tactus
