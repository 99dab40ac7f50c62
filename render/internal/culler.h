#pragma once

#include <array>
#include <cstdint>

#include "render/internal/draw_list.h"

namespace tactus {

enum class Visibility : std::uint8_t { hidden, shadow_only, in_view };

/// Frustum culling. Says which list of a Batch a thing belongs in. It may keep what is just outside; it never drops
/// what shows.
class Culler {
 public:
  /// Reads the list's view, environment, lights, bounds and focus distance. `size` is the picture's.
  Culler(const DrawList& list, PixelSize size);

  [[nodiscard]] Visibility sphere(Vec3 center, float radius) const {
    if (!view_.excludes(center, radius)) return Visibility::in_view;
    return casts(center, radius) ? Visibility::shadow_only : Visibility::hidden;
  }

  /// What is hidden holds nothing that shows, so this can cull a whole group.
  [[nodiscard]] Visibility box(const Bounds& bounds) const;

  /// Whether all of `bounds` is in view, so that nothing in it needs a test of its own.
  [[nodiscard]] bool contains(const Bounds& bounds) const;
  /// Likewise, whether all of it is where the sun's shadows come from.
  [[nodiscard]] bool all_casts(const Bounds& bounds) const;

  /// Planes with inward unit normals, laid out so that compilers test four at a time. Unused ones exclude nothing.
  template <int Count>
  struct Planes {
    alignas(16) std::array<float, Count> x{}, y{}, z{}, w{};

    [[nodiscard]] bool excludes(Vec3 center, float radius) const {
      int outside = 0;
      for (int i = 0; i < Count; ++i) {
        outside |= static_cast<int>(x[i] * center.x + y[i] * center.y + z[i] * center.z + w[i] < -radius);
      }
      return outside != 0;
    }
  };

 private:
  [[nodiscard]] bool casts(Vec3 center, float radius) const {
    return (sun_shadow_ && !sun_.excludes(center, radius)) || (spot_count_ > 0 && near_spot(center, radius));
  }
  [[nodiscard]] bool near_spot(Vec3 center, float radius) const;

  Planes<8> view_;
  Planes<12> sun_;  // The shadowed part of the view, swept towards the sun.
  bool sun_shadow_ = false;
  int spot_count_ = 0;
  std::array<Vec4, 4> spots_{};  // Spheres around the cones of the spots that have shadows.
};

}  // namespace tactus
