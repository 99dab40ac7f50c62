#pragma once

#include "runner/src/step/session.h"

namespace tactus {

class NamedFields;

/// Where an earlier build's run had its meshes, for some seconds around one step. It is drawn wherever it differs from
/// the present run.
class Ghost {
 public:
  /// Runs the steps around the present one again, and comes back.
  static Ghost of(detail::Session& session);

  [[nodiscard]] bool covers(StepIndex step) const { return step >= first_ && step <= last_; }
  /// Those of its meshes that `simulation` does not have in the same place, `blend` of the way through the step before.
  [[nodiscard]] std::vector<GhostPiece> pieces_beside(const Simulation& simulation, float blend) const;
  void state(NamedFields& fields);

 private:
  // One mesh of one node, from when it appears until it is gone.
  struct Track {
    Mesh mesh;
    std::vector<StepIndex> steps;  // At which it is somewhere new.
    std::vector<Mat4> places;
    StepIndex last = 0;

    [[nodiscard]] const Mat4& place_at(StepIndex step) const;
  };

  std::vector<Track> tracks_;
  StepIndex first_ = 0;
  StepIndex last_ = -1;
};

}  // namespace tactus
