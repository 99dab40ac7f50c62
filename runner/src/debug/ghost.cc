#include "runner/src/debug/ghost.h"

#include <unordered_set>

#include "core/internal/state_fields.h"
#include "scene/internal/survey.h"

namespace tactus {
namespace {

constexpr StepIndex seconds_each_way = 10;
// For a large scene the ghost is shorter, so that it takes about a second to make, and under 64 MB.
constexpr StepIndex most_moving_places = 1'000'000;
constexpr StepIndex most_node_visits = 20'000'000;

Hash hash_of_piece(const Mesh& mesh, const Mat4& world) {
  return hash_bytes(std::as_bytes(std::span(&world, 1)), mesh.hash());
}

}  // namespace

Ghost Ghost::of(detail::Session& session) {
  Playhead& playhead = session.playhead();
  const Simulation& simulation = session.stepper().simulation();
  const StepIndex present = session.clock().step();
  const TimelineInfo reach = playhead.reach();
  const auto count = [](std::size_t items) { return static_cast<StepIndex>(items) + 1; };
  const StepIndex each_way = std::min({seconds_each_way * session.clock().rate(),
                                       most_moving_places / 2 / count(simulation.physics().counts().bodies),
                                       most_node_visits / 2 / count(simulation.node_count())});
  Ghost ghost;
  ghost.first_ = std::max(present - each_way, reach.first);
  // It must not go on into a step that fails, nor past where the run can come back from.
  const std::optional<StepFailure>& failure = session.findings().failure();
  const StepIndex end = reach.enabled ? std::min(present + each_way, failure ? failure->step : reach.last) : present;

  std::map<NodeId, std::size_t> open;
  playhead.go_to(ghost.first_);
  for (StepIndex step = ghost.first_; step <= end; ++step) {
    playhead.run_to(step);
    if (session.clock().step() != step) break;
    ghost.last_ = step;
    visit_shown_meshes(simulation, [&](NodeId node, const Mesh& mesh, const Mat4& world) {
      auto [entry, fresh] = open.try_emplace(node);
      if (fresh || ghost.tracks_[entry->second].last + 1 < step || !(ghost.tracks_[entry->second].mesh == mesh)) {
        entry->second = ghost.tracks_.size();
        ghost.tracks_.emplace_back().mesh = mesh;
      }
      Track& track = ghost.tracks_[entry->second];
      track.last = step;
      if (!track.places.empty() && track.places.back() == world) return;
      track.steps.push_back(step);
      track.places.push_back(world);
    });
  }
  playhead.go_to(present);
  return ghost;
}

const Mat4& Ghost::Track::place_at(StepIndex step) const {
  return places[std::max<std::ptrdiff_t>(std::ranges::upper_bound(steps, step) - steps.begin() - 1, 0)];
}

std::vector<GhostPiece> Ghost::pieces_beside(const Simulation& simulation, float blend) const {
  const StepIndex step = simulation.clock().step();
  std::vector<GhostPiece> pieces;
  if (!covers(step)) return pieces;
  std::unordered_set<Hash> present;
  visit_shown_meshes(simulation, [&](NodeId /*node*/, const Mesh& mesh, const Mat4& world) {
    present.insert(hash_of_piece(mesh, world));
  });
  for (const Track& track : tracks_) {
    if (step < track.steps.front() || step > track.last) continue;
    const Mat4& place = track.place_at(step);
    if (present.contains(hash_of_piece(track.mesh, place))) continue;
    pieces.push_back({track.mesh, track.place_at(step - 1) * (1 - blend) + place * blend});
  }
  return pieces;
}

void Ghost::state(NamedFields& fields) {
  fields("first", first_);
  fields("last", last_);
  fields.list("tracks", tracks_, [&](Track& track) {
    fields.asset("mesh", track.mesh);
    fields("steps", track.steps);
    fields("places", track.places);
    fields("last", track.last);
    if (track.steps.empty() || track.steps.size() != track.places.size())
      fail("a ghost's steps do not match its places");
  });
}

}  // namespace tactus
