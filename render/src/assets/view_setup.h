#pragma once

#include <array>

#include "render/internal/draw_list.h"

namespace tactus {

inline constexpr int max_shadow_spots = 4;

/// What culling and drawing both derive from a draw list's view and lights, so that they agree.
struct ViewSetup {
  ViewSetup(const DrawList& list, PixelSize size);

  /// The world corners of the picture at `depth` in front of the eye, in order around it.
  [[nodiscard]] std::array<Vec3, 4> corners(float depth) const;
  /// From world space with the eye at its origin, which keeps precision far from the world's own, to clip space.
  [[nodiscard]] Mat4 view_projection() const;
  /// Whether a sphere may show.
  [[nodiscard]] bool sees(Vec4 sphere) const;

  Vec3 eye{0};
  Vec3 right{0};
  Vec3 up{0};
  Vec3 forward{0};
  bool perspective = true;
  Vec2 half_extent{1};  ///< Of the picture: in metres, or in metres at a depth of 1 m.
  float near_depth = 0;
  float far_depth = 0;           ///< Infinite for no limit.
  std::array<Vec4, 6> planes{};  ///< In world space with inward unit normals: four sides, near, far.

  Vec3 to_sun{0, 1, 0};
  Vec3 sun_light{0};                      ///< Colour times lux.
  const PlacedLight* sun_node = nullptr;  ///< The light that has taken the sun's place.
  bool sun_casts = false;                 ///< Whether it has shadows, wherever the eye is.
  bool sun_shadow = false;                ///< Whether any of them may show.
  float shadow_begin = 0;                 ///< The depths between which the sun's shadow is drawn.
  float shadow_end = 0;
  float subject_depth = 0;  ///< How far away what the viewer looks at is likely to be.

  int shadow_spot_count = 0;
  std::array<const PlacedLight*, max_shadow_spots> shadow_spots{};

 private:
  void choose_depths(const DrawList& list);
  void make_planes();
  void choose_sun(const DrawList& list);
  void choose_shadow_depths(const DrawList& list);
  void choose_shadow_spots(const DrawList& list);
};

/// The next power of 2^(1/steps) from `value` up. What is rounded so stays put while `value` drifts.
float round_up_in_steps(float value, float steps);

/// Metres at which a point or spot light ends: its range, or where it is too faint to see.
float reach_of(const Light& light, float exposure);

/// A sphere, with its radius in w, around all that a point or spot light reaches.
Vec4 sphere_around(const PlacedLight& placed, float exposure);

}  // namespace tactus
