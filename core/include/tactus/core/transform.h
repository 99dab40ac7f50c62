#pragma once

#include <tactus/core/math.h>

namespace tactus {

/// A position and a rotation: where a rigid thing is.
struct Pose {
  Vec3 position{0};           ///< Metres.
  Quat rotation{1, 0, 0, 0};  ///< Unit length.

  /// Takes a point from this pose's space to the space that it sits in.
  [[nodiscard]] Vec3 apply(Vec3 point) const { return position + rotation * point; }
  /// Exact equality.
  friend bool operator==(const Pose&, const Pose&) = default;
};

/// `child`, which is given in `parent`'s space, in the space that `parent` sits in.
inline Pose operator*(const Pose& parent, const Pose& child) {
  return {parent.apply(child.position), parent.rotation * child.rotation};
}

/// The pose that undoes `pose`.
inline Pose inverse(const Pose& pose) {
  const Quat back = glm::conjugate(pose.rotation);
  return {back * -pose.position, back};
}

/// Scales, then rotates, then translates.
struct Transform {
  Vec3 position{0};           ///< Metres.
  Quat rotation{1, 0, 0, 0};  ///< Unit length.
  Vec3 scale{1};              ///< Per axis; a negative one mirrors.

  /// Takes a point from this transform's space to the space that it sits in.
  [[nodiscard]] Vec3 apply(Vec3 point) const { return position + rotation * (scale * point); }
  /// Without the scale.
  [[nodiscard]] Pose pose() const { return {position, rotation}; }
  /// As a matrix.
  [[nodiscard]] Mat4 matrix() const;
  /// The transform of an affine matrix. Shear is dropped, and a mirror goes to the x scale.
  static Transform from_matrix(const Mat4& matrix);
  /// Exact equality.
  friend bool operator==(const Transform&, const Transform&) = default;
};

/// An axis-aligned box. The default one is empty.
struct Bounds {
  Vec3 min{3.0e38f};   ///< The lowest corner.
  Vec3 max{-3.0e38f};  ///< The highest corner.

  /// Whether it holds no point at all.
  [[nodiscard]] bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
  /// Its middle.
  [[nodiscard]] Vec3 center() const { return (min + max) * 0.5f; }
  /// Its full size; zero if empty.
  [[nodiscard]] Vec3 size() const { return empty() ? Vec3(0) : max - min; }
  /// Grows it to hold `point`.
  void include(Vec3 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  /// Grows it to hold `other`.
  void include(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
  /// Whether the two share a point.
  [[nodiscard]] bool overlaps(const Bounds& other) const {
    // One branch, not six that are hard to predict.
    return (static_cast<int>(min.x <= other.max.x) & static_cast<int>(other.min.x <= max.x) &
            static_cast<int>(min.y <= other.max.y) & static_cast<int>(other.min.y <= max.y) &
            static_cast<int>(min.z <= other.max.z) & static_cast<int>(other.min.z <= max.z)) != 0;
  }
  /// The box around this one after `matrix` has moved it.
  [[nodiscard]] Bounds transformed(const Mat4& matrix) const;
  /// Exact equality.
  friend bool operator==(const Bounds&, const Bounds&) = default;
};

}  // namespace tactus
