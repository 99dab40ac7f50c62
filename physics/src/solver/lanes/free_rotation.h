#pragma once

#include "physics/src/lanes/vectors.h"

namespace tactus::sim::TACTUS_LANES {

/// The turn about `vector` by its length.
inline Quats rotation_about(const Vecs& vector) {
  const Floats angle = length(vector);
  const auto [sine, cosine] = sine_cosine(angle * 0.5f);
  return with_w(vector * (angle > 1e-10f ? sine * inverse(angle) : every(0.5f)), cosine);
}

/// Euler's free rigid body, by symplectic splitting (McLachlan 1993): a turn about the angular momentum as if every
/// moment were the middle one, and turns about the other two principal axes for the difference. The angular momentum
/// keeps its direction in the world exactly, and a symmetric top is exact at any speed.
class FreeRotation {
 public:
  /// `moments` go with the columns of `axes`, the middle one second. Where they are equal, `spin` does not change.
  FreeRotation(const Mats& axes, const Vecs& moments) : axes_(axes), moments_(moments) {}

  /// Returns the turn that `spin` makes in `time`, and changes `final_spin` as tumbling changes `spin`, keeping the
  /// energy. The two differ where the solver has changed the velocity along the way.
  Quats turn(const Vecs& spin, float time, Vecs& final_spin) const {
    const Mask uneven = (moments_.x != moments_.y) | (moments_.z != moments_.y);
    const Quats even_turn = rotation_about(spin * time);
    if (!any(uneven)) return even_turn;

    const Floats middle = 1 / moments_.y;
    const Floats extra_x = 1 / moments_.x - middle, extra_z = 1 / moments_.z - middle;
    Vecs momentum = into(axes_, spin) * moments_;
    const Vecs about_momentum = axes_ * momentum * middle;
    // Each of these turns the body one way, and so its momentum the other way in the body's axes.
    const auto about = [&](Floats angle, Floats& p, Floats& q) {
      const SineCosine half = sine_cosine(angle * 0.5f);
      const Floats sine = 2 * half.sine * half.cosine, cosine = 1 - 2 * half.sine * half.sine;
      const Floats old_p = p;
      p = cosine * old_p + sine * q;
      q = cosine * q - sine * old_p;
      return half;
    };
    const SineCosine first = about(momentum.z * extra_z * (time / 2), momentum.x, momentum.y);
    const SineCosine second = about(momentum.x * extra_x * time, momentum.y, momentum.z);
    const SineCosine third = about(momentum.z * extra_z * (time / 2), momentum.x, momentum.y);
    const Quats own = Quats{{}, {}, first.sine, first.cosine} * Quats{second.sine, {}, {}, second.cosine} *
                      Quats{{}, {}, third.sine, third.cosine};
    const Quats whole = rotation_about(about_momentum * time) * with_w(axes_ * xyz(own), own.w);

    const Vecs own_spin{momentum.x / moments_.x, momentum.y * middle, momentum.z / moments_.z};
    const Vecs after = own_spin + into(axes_, conjugate(whole) * (final_spin - spin));
    const Vecs before = into(axes_, final_spin);
    const Floats scale = sqrt(dot(before, before * moments_) * inverse(dot(after, after * moments_)));
    final_spin = select(uneven, whole * (axes_ * after) * scale, final_spin);
    return with_w(select(uneven, xyz(whole), xyz(even_turn)), uneven ? whole.w : even_turn.w);
  }

  /// The angular acceleration of the tumbling, in world axes.
  [[nodiscard]] Vecs precession(const Vecs& spin) const {
    const Vecs w = into(axes_, spin);
    const Vecs& m = moments_;
    return axes_ * Vecs{(m.y - m.z) / m.x * w.y * w.z, (m.z - m.x) / m.y * w.z * w.x, (m.x - m.y) / m.z * w.x * w.y};
  }

 private:
  const Mats& axes_;
  Vecs moments_;
};

}  // namespace tactus::sim::TACTUS_LANES
