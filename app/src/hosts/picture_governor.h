#pragma once

#include <vector>

#include "render/internal/renderer.h"

namespace tactus {

/// Draws less finely where a GPU does not keep up: while frames are slow and mostly spent on the picture, it goes down
/// a ladder, a step a second. Two steps in a row that do not help are taken back, and are the last. It reads no clock.
class PictureGovernor {
 public:
  /// What the user has not chosen.
  struct Freedom {
    bool quality = false;
    bool scale = false;

    friend bool operator==(const Freedom&, const Freedom&) = default;
  };

  explicit PictureGovernor(Freedom freedom);

  [[nodiscard]] Freedom freedom() const { return freedom_; }
  /// Takes a frame's length, and how much of that went on its picture. Returns whether the finish has changed.
  bool add(Duration length, Duration on_picture);
  /// `wanted`, less what has been given up.
  [[nodiscard]] Finish limited(Finish wanted) const;

 private:
  struct Rung {
    bool low = false;
    float scale = 1;
  };

  Freedom freedom_;
  std::vector<Rung> ladder_;
  std::size_t rung_ = 0;
  std::vector<Duration> lengths_;  // Of the frames of this second.
  Duration total_{};
  Duration on_picture_{};
  std::optional<Duration> before_step_;  // The usual frame, if the last second ended with a step down.
  std::size_t idle_steps_ = 0;           // In a row, that have not helped.
  bool settled_ = false;
};

}  // namespace tactus
