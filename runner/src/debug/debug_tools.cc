#include "runner/src/debug/debug_tools.h"

#include <tactus/scene/visuals.h>

namespace tactus::detail {
namespace {

void draw_path(const std::map<StepIndex, Vec3>& path, const SimClock& clock, Visuals& visuals) {
  const StepIndex reach = std::min<StepIndex>(StepIndex{8} * clock.rate(), 2000);
  const Vec3 behind(1, 0.45f, 0.03f), ahead(0.45f, 0.3f, 1);
  const auto end = path.upper_bound(clock.step() + reach);
  for (auto from = path.lower_bound(clock.step() - reach); from != end && std::next(from) != end; ++from) {
    const auto& [step, point] = *std::next(from);
    if (step == from->first + 1 && point != from->second)
      visuals.line(from->second, point, step <= clock.step() ? behind : ahead);
  }
}

}  // namespace

void DebugTools::set_ghost(Ghost its_ghost) {
  ghost = std::move(its_ghost);
  ghosts_take = session.playhead().takes();
}

void DebugTools::draw() {
  Stepper& stepper = session.stepper();
  if (examiner.node()) draw_path(examiner.path(), session.clock(), stepper.scene().visuals());
  if (!ghost) return;
  if (ghosts_take != session.playhead().takes()) ghost.reset();
  const std::vector<GhostPiece> pieces =
      ghost ? ghost->pieces_beside(stepper.simulation(), stepper.presentation().blend()) : std::vector<GhostPiece>();
  ghost_pieces = pieces.size();
  stepper.presentation().set_ghost(shows_ghost ? pieces : std::span<const GhostPiece>());
}

}  // namespace tactus::detail
